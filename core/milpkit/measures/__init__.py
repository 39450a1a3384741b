"""What can be told from an instance without a solver."""
