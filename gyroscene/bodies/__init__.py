"""Reads the tables that every lane has, whatever its kind: its body, its start and its torques."""
