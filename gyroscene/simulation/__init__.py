"""Steps the lanes on one clock, keeps their history and measures them."""
