"""The public functions, one for each built-in command."""
