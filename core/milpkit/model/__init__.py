"""Instances, and the formulations and builder that make them."""
