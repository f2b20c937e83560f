"""What every lane has, whatever its kind: a body, a start and torques, from their keys in a file."""
