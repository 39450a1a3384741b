"""Checks generated instances against the targets. Nothing here knows of any library."""
