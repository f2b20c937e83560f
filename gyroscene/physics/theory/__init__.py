"""Closed forms: what the motion must be, with no stepping."""
