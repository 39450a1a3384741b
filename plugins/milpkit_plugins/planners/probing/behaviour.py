"""What the probes of several instances add up to, and how far two such groups are apart."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from .probe import Probe

FIGURES = ("effort", "gap", "presolved")
EFFORT_FACTOR, LEAST_GAP, GAP_SHARE, PRESOLVED = 2.0, 0.02, 0.25, 0.12
"""Differences up to these hardly matter."""
STANDARD_ERRORS = 2.0


class Behaviour:
    def __init__(self, probes: Sequence[Probe]) -> None:
        values = np.ma.masked_invalid([(math.log(p.effort), p.gap, p.presolved) for p in probes])
        self.means = values.mean(axis=0).filled(math.nan)
        self.variances = values.var(axis=0, ddof=1).filled(math.nan)
        self.counts = np.maximum(values.count(axis=0), 1)
        self.is_known = bool(values[:, 0].count() >= len(probes) / 5)
        """A run skips infeasible draws, so some do no harm."""

    def distance(self, wanted: Behaviour) -> float:
        """Up to 1, the figures differ by little, or by no more than chance explains."""
        if not self.is_known:
            return math.inf
        matters = [math.log(EFFORT_FACTOR), LEAST_GAP + GAP_SHARE * wanted.means[1], PRESOLVED]
        # One target shows no spread of its own.
        theirs = np.where(np.isnan(wanted.variances), self.variances, wanted.variances)
        chance = STANDARD_ERRORS * np.sqrt(
            np.nan_to_num(self.variances / self.counts + theirs / wanted.counts)
        )
        return float(np.nanmax(abs(self.means - wanted.means) / np.maximum(matters, chance)))

    def figures(self) -> dict[str, float]:
        found = zip(FIGURES, (math.exp(self.means[0]), *self.means[1:]), strict=True)
        return {name: float(f"{value:.3g}") for name, value in found if not math.isnan(value)}

    def beside(self, wanted: Behaviour) -> str:
        if not self.is_known:
            return "mostly infeasible, or too hard to probe"
        (effort, gap, left), (their_effort, their_gap, their_left) = self.means, wanted.means
        parts = [f"{math.exp(effort - their_effort):.2g}x the targets' effort"]
        parts += [] if math.isnan(gap + their_gap) else [f"an LP gap of {gap:.1%} (theirs {their_gap:.1%})"]
        return ", ".join([*parts, f"{left:.0%} left by presolve (theirs {their_left:.0%})"])
