"""Says in words what varies in a series."""

from __future__ import annotations

from collections import Counter

import numpy as np

from .data import SeriesData, SeriesTable
from .history import COEFFICIENT, COST, LOWER, OFFSET, ROW_LOWER, ROW_UPPER, UPPER

MOST_FINDINGS = 5
ALIKE = 1.6  # Tables whose variations differ by less than this factor are told as one.
NOUNS = {
    ROW_LOWER: "right-hand side",
    ROW_UPPER: "right-hand side",
    LOWER: "lower bound",
    UPPER: "upper bound",
    COST: "cost",
    COEFFICIENT: "coefficient",
    OFFSET: "objective constant",
}


def findings(data: SeriesData) -> str:
    """Such as "120 costs vary, by about 20%; all else is fixed"."""
    nouns = np.array([NOUNS[kind] for kind in sorted(NOUNS)])[data.kinds]
    counted = np.ones(len(nouns), dtype=bool)
    counted[data.ends[1, data.kinds[data.ends[1]] == ROW_UPPER]] = False  # An equation has one side.
    akin = nouns == nouns[data.ties.leader]
    led = np.bincount(data.ties.leader[counted & akin], minlength=len(nouns))
    groups: list[tuple[SeriesTable, int]] = []
    for table in sorted(data.tables, key=lambda table: -len(table.members)):
        count = int(led[table.members[table.model.varies]].sum())
        like = next((n for n, (other, _) in enumerate(groups) if _alike(table, other)), None)
        if like is None:
            groups.append((table, count))
        else:
            groups[like] = groups[like][0], groups[like][1] + count
    groups.sort(key=lambda group: -group[1])
    parts = [
        f"{_counted(count, NOUNS[table.kind])} {'varies' if count == 1 else 'vary'}, {table.model.describe()}"
        for table, count in groups[:MOST_FINDINGS]
    ]
    if rest := sum(count for _, count in groups[MOST_FINDINGS:]):
        parts.append(f"so {'does' if rest == 1 else 'do'} {_counted(rest, 'more number')}")
    if tied := Counter(nouns[counted & ~akin].tolist()):
        *others, last = (_counted(count, noun) for noun, count in tied.most_common())
        listed = f"{', '.join(others)} and {last}" if others else last
        parts.append(f"{listed} {'follows' if tied.total() == 1 else 'follow'} from those")
    return "; ".join([*parts, "all else is fixed"])


def table_names(data: SeriesData) -> list[str]:
    """Such as "the costs from variable 121 on". Stored scripts hold tables by these names."""
    names = []
    for table in data.tables:
        row, column = data.rows[table.members[0]] + 1, data.columns[table.members[0]] + 1
        start = " and ".join([f"row {row}"] * bool(row) + [f"variable {column}"] * bool(column))
        names.append(f"the {NOUNS[table.kind]}s from {start} on" if start else f"the {NOUNS[table.kind]}")
    return [name + " again" * names[:k].count(name) for k, name in enumerate(names)]


def _alike(table: SeriesTable, other: SeriesTable) -> bool:
    if (NOUNS[table.kind], table.model.kind) != (NOUNS[other.kind], other.model.kind):
        return False
    ours, theirs = table.model.describe(), other.model.describe()
    if table.model.kind == "pooled" or ours.endswith("together") != theirs.endswith("together"):
        return ours == theirs
    less, more = sorted([table.model.variation, other.model.variation])
    return more <= ALIKE * less


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
