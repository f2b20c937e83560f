"""Handles the keyboard, the pointer and the pen."""
