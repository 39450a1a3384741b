"""What `generate` and `tune` share: the run folder, and building, checking and writing its instances."""
