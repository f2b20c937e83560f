"""This package has rigid-body rotation as pure functions on plain floats. Units are SI, and +Z is up."""
