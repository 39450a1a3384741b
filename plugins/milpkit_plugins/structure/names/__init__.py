"""Reads the names of rows and variables, whichever tool spelt them."""
