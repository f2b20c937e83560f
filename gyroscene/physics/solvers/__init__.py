"""This package has the ways to take a step: exact solvers, hand-written schemes and renditions of real engines."""
