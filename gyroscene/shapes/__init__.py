"""Turns part lists and mesh files into triangles and mass properties."""
