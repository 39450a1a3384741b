"""Facts about whole tables: equal totals, and one number that is the total or the largest of a table."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from .evidence import Evidence
from .exceptions import unequal, unlike_the_rest
from .facts import UNLIKELY, Change, Fact
from .features import FINE_ROWS, Feature

SUMMARIES: dict[str, Callable[[np.ndarray], float]] = {
    "the total of": lambda values: np.nansum(abs(values)),
    "the largest of": lambda values: np.fmax.reduce(abs(values), initial=0),
    "how many there are of": len,
}
TOTAL, LARGEST, COUNT = SUMMARIES


class Figure(NamedTuple):
    table: Feature
    summary: str
    values: np.ndarray
    """One for each target."""


def total_facts(evidence: Evidence) -> Iterator[Fact]:
    singles, summaries = list[Figure](), list[Figure]()
    for side, kind in evidence.kinds():
        for table in evidence.tables(side, kind):
            is_single = evidence.holds(unlike_the_rest, table)
            for summary in [LARGEST] if is_single else SUMMARIES:
                figure = Figure(
                    table, summary, np.array(list(map(SUMMARIES[summary], evidence.by_file(table))))
                )
                if _is_telling(figure.values):
                    (singles if is_single else summaries).append(figure)
        evidence.forget()
    totals = [figure for figure in summaries if figure.summary == TOTAL]
    pairs = itertools.chain(
        itertools.product(singles, summaries + singles), itertools.combinations(totals, 2)
    )
    explained = set[object]()
    for first, second in pairs:
        is_apart = (first.table.side == FINE_ROWS) == (second.table.side == FINE_ROWS)
        is_new = first.table != second.table and explained.isdisjoint(
            [first.table, (second.table, first.table)]
        )
        if is_apart and is_new and not unequal(first.values, second.values).any():
            explained |= {first.table, (first.table, second.table)}
            words = " equals ".join(f"{f.summary} {evidence.words.table(f.table)}" for f in (first, second))
            test = partial(_differ, first.summary, second.summary)
            gives_way_to: tuple[Change, ...] = ("size",) if first.table.side == FINE_ROWS else ()
            yield Fact("dependence", words, (first.table, second.table), test, gives_way_to=gives_way_to)


def _is_telling(values: np.ndarray) -> bool:
    """Whether the targets differ in it so much that another figure would not follow it by chance."""
    distinct = np.unique(values)
    steps = np.ptp(distinct) * (100 if (distinct % 1).any() else 1)
    return len(distinct) > 2 and len(distinct) * math.log(1 + steps) > UNLIKELY


def _differ(first: str, second: str, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    figures = np.array([[SUMMARIES[first](a)], [SUMMARIES[second](b)]], float)
    return unequal(*figures) & bool(len(a) and len(b))
