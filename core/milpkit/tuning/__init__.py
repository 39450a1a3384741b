"""Tuning a formulation's parameters to a difficulty."""

from milpkit.tuning.command import tune
from milpkit.tuning.protocol import Goal, Trial, Tuner

__all__ = ["Goal", "Trial", "Tuner", "tune"]
