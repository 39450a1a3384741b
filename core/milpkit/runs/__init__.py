"""A run from its job to its folder: planning, tuning, and building, checking and writing instances."""
