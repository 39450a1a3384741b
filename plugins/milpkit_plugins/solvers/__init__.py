"""The default solvers."""
