"""Draws the text, plots and cards that lie over the stage."""
