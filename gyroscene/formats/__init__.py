"""Reads and writes files, and tells the user what is wrong with a file."""
