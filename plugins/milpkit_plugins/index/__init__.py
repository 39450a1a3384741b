"""Embedded samples of each library formulation: stored, built on demand, and ranked against targets."""
