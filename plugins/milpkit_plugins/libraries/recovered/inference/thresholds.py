"""Finds the sparse sets that follow from the tables: the jobs that fit a machine, the towns in reach."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
from scipy.special import gammaln

from ..algebra import Frame, Keys, Relation, Value
from ..algebra.symbols import Has, Partner
from ..algebra.values import Number
from .findings import Findings
from .rules import holds
from .stack import spread_sample
from .tables import tabulate

SAMPLE, MOST_FEATURES = 600, 20


def derive_relations(findings: Findings) -> None:
    read = [part for quantity in findings.quantities for part in quantity.walk()]
    for relation in findings.relations:
        refuted, keys = findings.refuted.get(relation.name), relation.keys(findings.data)
        if (
            refuted is None
            or not len(refuted)
            or any(isinstance(p, Partner) and p.listing is relation for p in read)
        ):
            continue
        both = Keys([np.append(*pair) for pair in zip(keys.columns, refuted.columns, strict=True)])
        frame, inside = Frame.of(findings.data, relation.indices, both), np.arange(len(both)) < len(keys)
        for condition in _comparisons(relation, frame, inside, findings):
            if (holds(condition, frame) == inside).all():
                findings.derived[relation.name] = condition
                break


def _comparisons(relation: Relation, frame: Frame, inside: np.ndarray, findings: Findings) -> Iterator[Value]:
    rows = spread_sample(len(frame), SAMPLE)
    sample, wanted = frame.take(rows), inside[rows]
    ways = gammaln(len(rows) + 1) - gammaln(wanted.sum() + 1) - gammaln((~wanted).sum() + 1)
    features = [(entry, entry.evaluate(sample)) for entry in _entries(relation, findings)]
    features = [(entry, column) for entry, column in features if np.isfinite(column).all()][:MOST_FEATURES]
    if ways < np.log(1e3 * (len(features) + 1) ** 3):
        return
    sums = [(a + b, x + y) for (a, x), (b, y) in combinations(features, 2)]
    for (left, x), (right, y) in product([*features, *sums], [(Number(0), 0), *features]):
        for found, condition in ((x <= y, left <= right), (x < y, left < right)):
            if (found == wanted).all():
                yield condition
            elif (found != wanted).all():
                yield left > right if condition.symbol == "<=" else left >= right  # type: ignore[attr-defined]
    for entry, _ in features:
        yield from _below_a_level(relation, entry, frame, inside, findings)


def _entries(relation: Relation, findings: Findings) -> Iterator[Value]:
    """Of the tables that do not themselves rest on a sparse set."""
    for table in sorted(findings.quantities, key=lambda each: -len(each.indices)):
        if not table.is_copy and not any(isinstance(part, Has | Partner) for part in table.walk()):
            yield from (table[chosen] for chosen in findings.assignments(table.indices, relation.indices))


def _below_a_level(
    relation: Relation, entry: Value, frame: Frame, inside: np.ndarray, findings: Findings
) -> Iterator[Value]:
    """A table within a limit that no file shows, such as a radius. The last value in is taken for it."""
    values, files = entry.evaluate(frame), Frame.of(findings.data)
    for sign in (1, -1):
        last, next_one = np.full(len(files), -np.inf), np.full(len(files), np.inf)
        np.maximum.at(last, frame.file[inside], sign * values[inside])
        np.minimum.at(next_one, frame.file[~inside], sign * values[~inside])
        if np.isfinite(values).all() and np.isfinite(last).all() and (last < next_one).all():
            levels = np.full(len(files), last.max()) if last.max() < next_one.min() else last
            level = tabulate([f"{relation.name}_limit"], (), files, sign * levels, findings)
            yield entry <= level if sign > 0 else entry >= level
