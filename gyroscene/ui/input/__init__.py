"""The keyboard and the pointer."""
