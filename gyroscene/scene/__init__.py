"""Scenes and talks: what they hold, and how they are read, checked and written."""
