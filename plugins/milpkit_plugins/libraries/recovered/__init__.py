"""The algebraic model behind the targets, recovered from their names and numbers."""
