"""What can be read from an instance's matrix, with no help from names."""
