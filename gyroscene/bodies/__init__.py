"""Reads the tables that a lane of any kind may have: the body, the start and the torques."""
