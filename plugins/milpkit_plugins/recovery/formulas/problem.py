"""A table for which a formula is wanted, as those who propose one see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from milpkit_plugins.algebra import Frame, Value, maximum, minimum
from milpkit_plugins.algebra.values import Number
from milpkit_plugins.recovery.findings import SIDE, Findings, Quantity
from milpkit_plugins.recovery.lengths import subset_bits
from milpkit_plugins.recovery.numbers import close
from milpkit_plugins.recovery.tables import sketch

from .sample import Sample

Clip = Callable[..., Value]
MOST_LIMITS = 2


class Problem:
    """`frame` and `values` have all the entries, and `sample` some of those that are not held out."""

    def __init__(self, quantity: Quantity, findings: Findings, sample: Sample) -> None:
        self.quantity, self.findings, self.sample, self.indices = quantity, findings, sample, quantity.indices
        self.frame, self.values = findings.entries(quantity)

    def least_saving(self, formula: Value) -> float:
        """Authors often set a limit to one total or size, so there an even chance is enough for a guess."""
        is_single = self.sample.is_single(formula) and (self.quantity.is_limit or self.quantity.rank == SIDE)
        return 0.0 if is_single else self.sample.least_saving

    def table(self, word: str, values: np.ndarray, frame: Frame | None = None) -> Value:
        """A new table that a formula needs. It joins the model if the formula does."""
        names = [f"{self.quantity.name}_{word}"]
        return sketch(names, self.indices, frame or self.frame, values, self.findings, like=self.quantity)

    def clippings(self) -> Iterator[tuple[Clip, Value, Sample]]:
        """Features that the values reach too often for chance and never pass, with the other entries."""
        sample = self.sample
        limits, columns = [Number(0), *sample.features], np.vstack([0 * sample.values, sample.columns])
        reached = close(columns, sample.values, sample.tolerance)
        counts = reached.sum(axis=1)
        for clip, side in ((minimum, columns > sample.values), (maximum, columns < sample.values)):
            savings = {
                k: counts[k] * sample.rate
                - subset_bits(len(sample.values), counts[k]) / 2
                - sample.price(limits[k])
                for k in np.flatnonzero((counts > 0) & ~reached.all(axis=1) & (reached | side).all(axis=1))
            }
            for k in sorted(savings, key=lambda k: -savings[k])[:MOST_LIMITS]:
                if savings[k] > 0:
                    yield clip, limits[k], sample.take(np.flatnonzero(~reached[k]))
