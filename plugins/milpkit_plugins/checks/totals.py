"""Facts about whole tables: equal totals, and one number that is the total or the largest of others."""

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
from .features import FINE_ROWS, OWN, Feature

SUMMARIES: dict[str, Callable[[np.ndarray], float]] = {
    "the total of ": lambda values: np.nansum(abs(values)),
    "the largest of ": lambda values: np.fmax.reduce(abs(values), initial=0),
    "how many there are of ": len,
    "": lambda values: np.fmax.reduce(abs(values), initial=0),
}
TOTAL, LARGEST, COUNT, SINGLE = SUMMARIES
"""A single number is one that all members of a kind have, such as a big-M."""


class Figure(NamedTuple):
    feature: Feature
    summary: str
    values: np.ndarray
    """One for each target."""


def total_facts(evidence: Evidence) -> Iterator[Fact]:
    figures = [figure for figure in _figures(evidence) if _is_telling(figure.values)]
    singles = [figure for figure in figures if figure.summary == SINGLE]
    totals = [figure for figure in figures if figure.summary == TOTAL]
    # Chains of equal figures need only one fact for each link.
    tied: set[tuple[Feature, str]] = set()
    for first, second in itertools.chain(
        itertools.product(singles, figures), itertools.combinations(totals, 2)
    ):
        is_fine = [figure.feature.side == FINE_ROWS for figure in (first, second)]
        if first.feature == second.feature or second[:2] in tied or is_fine[0] != is_fine[1]:
            continue
        if not unequal(first.values, second.values).any():
            tied |= {first[:2], second[:2]}
            words = " equals ".join(f.summary + evidence.words.table(f.feature) for f in (first, second))
            test = partial(_differ, first.summary, second.summary)
            gives_way_to: tuple[Change, ...] = ("size",) if is_fine[0] else ()
            yield Fact("dependence", words, (first.feature, second.feature), test, gives_way_to=gives_way_to)


def _figures(evidence: Evidence) -> Iterator[Figure]:
    def figure(feature: Feature, summary: str) -> Figure:
        return Figure(feature, summary, np.array(list(map(SUMMARIES[summary], evidence.by_file(feature)))))

    for side, kind in evidence.kinds():
        for table in evidence.tables(side, kind):
            if evidence.holds(unlike_the_rest, table):
                yield figure(table, SINGLE)
                continue
            yield from (figure(table, summary) for summary in (TOTAL, LARGEST, COUNT))
            if table.label != OWN and evidence.holds(unlike_the_rest, sums := table._replace(summary="sum")):
                yield figure(sums, SINGLE)
        evidence.forget()


def _is_telling(values: np.ndarray) -> bool:
    """Whether the targets differ in it so much that another figure would not follow it by chance."""
    distinct = np.unique(values)
    steps = np.ptp(distinct) * (100 if (distinct % 1).any() else 1)
    return len(distinct) > 2 and len(distinct) * math.log(1 + steps) > UNLIKELY


def _differ(first: str, second: str, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    figures = np.array([[SUMMARIES[first](a)], [SUMMARIES[second](b)]], float)
    return unequal(*figures) & bool(len(a) and len(b))
