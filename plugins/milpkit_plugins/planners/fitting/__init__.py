"""Chooses a formulation's parameters so that its instances resemble the targets. No solver is involved."""
