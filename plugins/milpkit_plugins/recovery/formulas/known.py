"""Proposes formulas that need no new data."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice, starmap

import numpy as np

from milpkit_plugins.algebra import Value, maximum, minimum
from milpkit_plugins.algebra.values import Number
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.numbers import ABSOLUTE, close
from milpkit_plugins.recovery.stack import spread_sample

from .expressions import one_operation, scaled, single_features, two_operations
from .problem import Problem
from .regression import sums, weights

EXPRESSIONS = (single_features, one_operation, scaled, two_operations)
MOST_INNER = 4


def proposals(problem: Problem) -> list[Iterator[Value]]:
    """Formulas of each kind, the shortest kind first. None is worked out until it is asked for."""
    return [*(kind(problem.sample) for kind in EXPRESSIONS), _clipped(problem)]


def _clipped(problem: Problem) -> Iterator[Value]:
    """The smaller, or the larger, of a feature and a formula."""
    for clip, limit, rest in problem.clippings():
        for kind in EXPRESSIONS:
            yield from (clip(limit, inner) for inner in islice(kind(rest), MOST_INNER))
        for found in sums(rest, problem.indices, pooled_only=True):
            if (fitted := weights(found, rest.frame, rest.values, rest.tolerance)) is not None:
                yield clip(limit, found.assembled([Number(weight) for weight in fitted[:, 0]]))


def own_index(quantity: Quantity, findings: Findings) -> Value | None:
    """Sought first of all, so that no other formula reads this table in place of the index."""
    frame, values = findings.entries(quantity)
    indices = [index for index in quantity.indices if index.set.numbered]
    return next((index for index in indices if np.array_equal(index.evaluate(frame), values)), None)


def extreme_of_smaller(quantity: Quantity, findings: Findings) -> Value | None:
    """Sought before any cases, since the few members for which one side wins would pass for one."""
    frame, values = findings.entries(quantity)
    rows = spread_sample(len(values), 200)
    some, indices = frame.take(rows), quantity.indices
    smaller = [other for other in findings.usable_for(quantity) if len(other.indices) < len(indices)]
    entries = [other[chosen] for other in smaller for chosen in findings.assignments(other.indices, indices)]
    columns = {entry: entry.evaluate(some) - values[rows] for entry in entries}
    for clip, sign in ((minimum, 1), (maximum, -1)):
        sides = [entry for entry, gaps in columns.items() if np.all(sign * gaps >= -ABSOLUTE)]
        for formula in starmap(clip, combinations(sides, 2)):
            if all(close(formula.evaluate(f), v).all() for f, v in ((some, values[rows]), (frame, values))):
                return formula
    return None
