"""Closed-form results, which predict a motion without stepping it."""
