"""Part lists and mesh files, turned into triangles and mass properties."""
