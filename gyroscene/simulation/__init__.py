"""Lanes stepped on one clock, with their history and what is measured of them."""
