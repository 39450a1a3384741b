"""Finds a quantity as a short sum of features, whose weights may depend on the file or on a few indices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from milpkit_plugins.algebra import Frame, Index, Value
from milpkit_plugins.recovery.numbers import close, shortened
from milpkit_plugins.recovery.tidying import is_negative, negated, shifted

from .sample import Sample

MOST_TERMS = 4
MOST_FACTORS = 10
LEAST_GAIN = 0.2
"""The search stops at a term that explains a smaller share of what is left."""
MOST_FEATURES = 400


@dataclass(eq=False)
class LinearFit:
    """`None` among the terms is a constant. The weights are the same for all files if `by` is None."""

    terms: list[Value | None]
    by: Sequence[Index] | None
    factor: Value | None = None
    """What the whole sum is multiplied by."""

    def assembled(self, weights: Sequence[Value]) -> Value:
        total: Value | None = None
        for term, weight in sorted(
            zip(self.terms, weights, strict=True), key=lambda pair: is_negative(pair[1])
        ):
            sign, size = (-1, negated(weight)) if is_negative(weight) else (1, weight)
            if str(size) != "0":
                part = size if term is None else term if str(size) == "1" else size * term
                total = (part if sign > 0 else -part) if total is None else shifted(total, part, sign)
        assert total is not None
        return total if self.factor is None else self.factor * total


def sums(sample: Sample, indices: Sequence[Index], pooled_only: bool = False) -> Iterator[LinearFit]:
    """The sums of features that fit the sample, with the fewest weights first."""
    values, direct = sample.values, min(sample.direct, MOST_FACTORS)
    pairs = list(combinations(range(direct), 2))
    features = [
        *sample.features[:MOST_FEATURES],
        *(sample.features[a] * sample.features[b] for a, b in pairs),
    ]
    products = np.array([sample.columns[a] * sample.columns[b] for a, b in pairs]).reshape(-1, len(values))
    columns = np.vstack([sample.columns[:MOST_FEATURES], products])
    subsets = [some for count in range(max(len(indices), 1)) for some in combinations(indices, count)]
    factors = [k for k in range(direct) if sample.columns[k].all() and np.ptp(sample.columns[k])]
    groupings = [None, *([] if pooled_only else subsets)]
    plans: list[tuple[Sequence[Index] | None, Sequence[int | None]]] = [(by, [None]) for by in groupings]
    for by, choices in plans + [(by, factors) for by in groupings[:2]]:
        group = np.zeros(len(values), int) if by is None else sample.frame.keys(by).distinct()[1]
        order, count = np.argsort(group, kind="stable"), group.max() + 1
        # What is the same throughout each group could only stand in for its constant.
        leaders = np.unique(group, return_index=True)[1][group]
        usable = columns * (by is None or (columns != columns[:, leaders]).any(axis=1, keepdims=True))
        for factor in choices:
            target = values if factor is None else values / sample.columns[factor]
            offered = len(columns) if factor is None else min(len(sample.features), 60)
            most = min(MOST_TERMS if not by else 2, (len(values) - 1) // count)
            given = target[order], usable[:offered, order], group[order], sample.tolerance
            fits = [(_select(*given, constant, most - constant), constant) for constant in (False, True)]
            if factor is None and not by and not any(picks for picks, _ in fits):
                # A greedy choice may stray to a likeness of the sum, so try the plain tables on their own.
                plain = target[order], usable[:direct, order], group[order], sample.tolerance
                fits = [(_select(*plain, True, min(direct, len(values) // count - 2), least_gain=0), True)]
            for picks, constant in sorted(fits, key=lambda fit: len(fit[0]) + fit[1] / 2):
                # Entries that the terms do not tell apart are one piece of evidence.
                repeats = (
                    len(values) - len(np.unique(np.vstack([group, columns[picks]]), axis=1).T) if picks else 0
                )
                fitted = count * (len(picks) + constant) + repeats
                if picks and sample.affords(sum(sample.price(features[k]) for k in picks), fitted):
                    terms = [*(features[k] for k in picks), *[None] * constant]
                    yield LinearFit(terms, by, None if factor is None else sample.features[factor])


def _select(
    target: np.ndarray,
    columns: np.ndarray,
    group: np.ndarray,
    tolerance: float,
    constant: bool,
    most: int,
    least_gain: float = LEAST_GAIN,
) -> list[int]:
    """Forward selection, with a separate weight in each group. Nothing unless the fit becomes exact."""
    starts = np.flatnonzero(np.diff(group, prepend=-1))

    def totals(rows: np.ndarray) -> np.ndarray:
        return np.add.reduceat(rows, starts, axis=-1)

    def without(rows: np.ndarray, basis: np.ndarray, scale: np.ndarray) -> np.ndarray:
        length = totals(basis**2)
        return (
            rows
            - (totals(rows * basis) / np.where(length > 1e-18 * scale, length, np.inf))[..., group] * basis
        )

    if not len(columns) or not np.isfinite(target).all():
        return []
    sizes, picks, rest = totals(columns**2), [], target
    if constant:
        ones = np.ones(len(target))
        rest, columns = without(rest, ones, totals(ones)), without(columns, ones, totals(ones))
    for _ in range(most):
        lengths = totals(columns**2)
        gains = (totals(columns * rest) ** 2 / np.where(lengths > 1e-18 * sizes, lengths, np.inf)).sum(axis=1)
        best = int(np.argmax(gains >= gains.max() * (1 - 1e-9)))
        if gains[best] <= least_gain * (rest**2).sum():
            break
        picks.append(best)
        rest, columns = (
            without(rest, columns[best], sizes[best]),
            without(columns, columns[best], sizes[best]),
        )
        if (abs(rest) <= tolerance * abs(target).max()).all():
            return picks
    return []


def weights(
    found: LinearFit, frame: Frame, values: np.ndarray, tolerance: float, tidy: bool = True
) -> np.ndarray | None:
    """Each term's weight at each entry, if there are weights that give all the values."""
    columns = np.array([np.ones(len(values)) if t is None else t.evaluate(frame) for t in found.terms], float)
    with np.errstate(all="ignore"):
        target = values if found.factor is None else values / found.factor.evaluate(frame)
    if not (np.isfinite(columns).all() and np.isfinite(target).all()):
        return None
    group = np.zeros(len(values), int) if found.by is None else frame.keys(found.by).distinct()[1]
    gram = np.array([[np.bincount(group, a * b) for b in columns] for a in columns]).T
    inverse, fitted = np.linalg.pinv(gram, 1e-13, hermitian=True), np.zeros((group.max() + 1, len(columns)))
    for _ in range(3):  # The normal equations lose digits, which fitting what is left wins back.
        rest = target - (fitted[group].T * columns).sum(axis=0)
        fitted += np.einsum("gab,bg->ga", inverse, np.array([np.bincount(group, rest * c) for c in columns]))
    reach = np.sqrt(np.einsum("gaa->ga", gram) / np.bincount(group)[:, None])
    fitted = np.where(abs(fitted) * reach < tolerance / 10 * abs(target).max(), 0, fitted)
    fitted = (shortened(fitted, tolerance) if tidy else fitted)[group].T
    return fitted if close((fitted * columns).sum(axis=0), target, tolerance).all() else None
