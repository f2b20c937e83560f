"""Draws the 3D picture with Panda3D."""
