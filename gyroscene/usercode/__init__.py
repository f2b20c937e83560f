"""Runs a user's own Python as a model, in a separate process."""
