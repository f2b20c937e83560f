"""Wires the parts into one frame loop, for a window or a file alike."""
