"""These closed-form results predict a motion without stepping it."""
