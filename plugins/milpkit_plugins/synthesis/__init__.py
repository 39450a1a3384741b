"""Draws new data like the targets': members, relations and tables. docs/recovery.md has the method."""
