"""Rigid-body rotation as pure functions on plain floats. SI units, +Z up."""
