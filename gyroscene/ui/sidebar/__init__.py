"""Draws the sidebar's sections, its Equations and Talk tabs, and the file dialog."""
