"""The default tuners."""
