"""Defines scenes and talks, and reads, checks and writes them."""
