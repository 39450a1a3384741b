"""Chooses the features of a kind among which ties are worth looking for."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from .evidence import Evidence
from .exceptions import unequal
from .features import COLUMNS, OWN, SHORT, Feature

SEEN_FROM_ROWS = ("coefficient", "cost", "upper")
SEEN_FROM_COLUMNS = ("coefficient", "rhs")
OF_SHORT_ROWS = ("tightest", "weight", "switched")
"""A variable sees these too, since a short row is about that variable, as its big-M row is."""


def varying_features(evidence: Evidence, side: str, kind: int) -> Iterator[Feature]:
    """The kind's own numbers first, and then summaries of its neighbours'."""
    features = [table for table in evidence.tables(side, kind) if table.label == OWN]
    for label in evidence.labels(side, kind):
        features += _summaries(evidence, Feature(side, kind, label, "", "count"))
    return (feature for feature in features if varies(evidence.pooled(feature)))


def varies(values: np.ndarray) -> bool:
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))


def is_same_number(first: Feature, second: Feature) -> bool:
    """Whether both are worked out from the same numbers, so that a tie between them may say nothing."""
    if first.label != second.label:
        return False
    numbers = {first.number, second.number}
    return len(numbers) == 1 or "" in numbers or numbers <= {"rhs", "tightest", "weight"}


def _summaries(evidence: Evidence, count: Feature) -> Iterator[Feature]:
    yield count
    is_single = evidence.pooled(count).max() == 1
    for number in _numbers_seen(evidence, count):
        each = count._replace(number=number, summary="each")
        if not varies(evidence.pooled(each)):
            continue
        if is_single:
            yield each._replace(summary="only")
            continue
        extremes = each._replace(summary="most"), each._replace(summary="least")
        yield from extremes
        if number not in OF_SHORT_ROWS and not evidence.holds(unequal, *extremes):
            yield each._replace(summary="sum")


def _numbers_seen(evidence: Evidence, count: Feature) -> tuple[str, ...]:
    if count.side != COLUMNS:
        return SEEN_FROM_ROWS
    first = evidence.targets[0]
    rows = first.graph.columns.neighbour[first.nodes[COLUMNS].entries(count.kind, count.label)]
    if first.graph.rows.degree[rows].max() > SHORT:
        return SEEN_FROM_COLUMNS
    shifts = first.rhs[rows] - first.tightest[rows]
    has_big_m = np.ptp(shifts) > 0 or shifts[0] > SHORT
    is_balance = first.graph.equal[rows].all()
    return (*SEEN_FROM_COLUMNS, *["tightest"] * bool(has_big_m), "weight", *["switched"] * bool(is_balance))
