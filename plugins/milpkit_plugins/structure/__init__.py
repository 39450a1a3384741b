"""What can be read from an instance's matrix, with no help from names."""

PATTERN = "the pattern of nonzeros"
"""Among the parts that a formulation draws or holds: which variables are in which rows."""
