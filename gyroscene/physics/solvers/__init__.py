"""The ways to take a step: exact solvers, hand-written schemes and real engines."""
