"""The default embedders."""
