"""Looks at what a solver meets in the targets and in samples, within a budget of work."""
