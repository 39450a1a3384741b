"""What can be read from an instance itself: kinds of row and variable, names, and equivalent forms."""

PATTERN = "the pattern of nonzeros"
"""Among the parts that a formulation draws or holds: which variables are in which rows."""
