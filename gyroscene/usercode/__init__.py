"""A user's own Python as a model, and the process that it runs in."""
