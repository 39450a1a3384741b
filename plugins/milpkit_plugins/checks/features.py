"""The numbers that facts speak of: those of a row or variable itself, and summaries of its neighbours'."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from milpkit import Instance
from milpkit_plugins.structure.graph import BINARY, Graph, Side
from milpkit_plugins.structure.hashing import components, group_sizes
from milpkit_plugins.structure.kinds import MOST_KINDS, Kinds, Sorting

ROWS, COLUMNS, FINE_ROWS = SIDES = "rows", "variables", "fine rows"
"""The rounds of `Kinds`. Fine rows tell apart a first period or a depot, so the size can change them."""
LABELS = 2 * MOST_KINDS
SHORT = 4
"""Rows of up to this many terms join variables into blocks, such as a plant over all hours."""
OWN, STRANGE = -1, "strange"
REDUCTIONS = {"sum": np.add, "least": np.minimum, "most": np.maximum}
Span = tuple[float, float]
UNKNOWN = (-np.inf, np.inf)
Summary = Literal["each", "count", "only", "sum", "least", "most", "block"]


class Feature(NamedTuple):
    """A number for each row or variable of a kind, which is NaN where it does not apply.

    The `label` picks some of their nonzeros, or is OWN. The summary `each` gives a number for each of those
    nonzeros instead, and `block` the block that each lies in.
    """

    side: str
    kind: int
    label: int
    number: str
    summary: Summary = "each"


class Group(NamedTuple):
    """The nonzeros of one label in the nodes of one kind."""

    entries: np.ndarray
    starts: np.ndarray | None
    """Where each node's begin; None if no node has two."""
    places: np.ndarray | None
    """The nodes that have any, by their places in the kind; None if all do."""


class Buckets:
    """The places of each key, in their order. Short integers sort in linear time."""

    def __init__(self, keys: np.ndarray, count: int) -> None:
        self.order, self.sizes = (
            np.argsort(keys.astype(np.uint16), kind="stable"),
            np.bincount(keys, None, count),
        )
        self.keys = self.sizes.nonzero()[0]
        ends = self.sizes[self.keys].cumsum()
        self.starts = ends - self.sizes[self.keys]
        self._slices = dict(
            zip(self.keys.tolist(), map(slice, self.starts.tolist(), ends.tolist()), strict=True)
        )

    def __getitem__(self, key: int) -> np.ndarray:
        return self.order[self._slices.get(key, slice(0))]


class Nodes:
    """The rows or the variables of an instance, by kind."""

    def __init__(self, side: Side, sorting: Sorting) -> None:
        self.side, self.sorting = side, sorting
        self._groups: dict[tuple[int, int], Group] = {}

    @cached_property
    def _nodes(self) -> Buckets:
        return Buckets(self.sorting.kind, MOST_KINDS)

    @cached_property
    def _entries(self) -> Buckets:
        return Buckets((LABELS * self.sorting.kind)[self.side.node] + self.sorting.label, MOST_KINDS * LABELS)

    def members(self, kind: int) -> np.ndarray:
        return self._nodes[kind]

    def labels(self, kind: int) -> list[int]:
        return np.flatnonzero(self._entries.sizes[kind * LABELS : (kind + 1) * LABELS]).tolist()

    def entries(self, kind: int, label: int) -> np.ndarray:
        return self._entries[kind * LABELS + label]

    def own_spans(self, values: np.ndarray) -> dict[int, Span]:
        return _spans(self._nodes.keys, values[self._nodes.order], self._nodes.starts)

    def spans(self, number: str) -> dict[int, Span]:
        """Of the coefficients, or else the counts, of each kind and label."""
        entries = self._entries
        if number == "coefficient":
            return _spans(entries.keys, abs(self.side.value[entries.order]), entries.starts)
        is_first = _changes(self.side.node[entries.order])
        is_first[entries.starts] = True
        runs = is_first.nonzero()[0]
        starts = runs.searchsorted(entries.starts)
        spans = _spans(entries.keys, np.diff(runs, append=len(is_first)), starts)
        some_lack = np.diff(starts, append=len(runs)) < self._nodes.sizes[entries.keys // LABELS]
        return spans | {key: (0, spans[key][1]) for key in entries.keys[some_lack].tolist()}

    def group(self, kind: int, label: int) -> Group:
        if (kind, label) not in self._groups:
            entries, members = self.entries(kind, label), self.members(kind)
            nodes = self.side.node[entries]
            starts = _changes(nodes).nonzero()[0]
            places = None if len(starts) == len(members) else members.searchsorted(nodes[starts])
            self._groups[kind, label] = Group(entries, None if len(starts) == len(nodes) else starts, places)
        return self._groups[kind, label]


class Features:
    """Of one instance. Each is worked out when it is first asked for."""

    def __init__(self, instance: Instance, kinds: Kinds) -> None:
        self.graph = graph = Graph(instance)
        sides = zip(SIDES, (graph.rows, graph.columns, graph.rows), kinds.sort(graph), strict=True)
        self.nodes = {name: Nodes(side, sorting) for name, side, sorting in sides}
        self._kinds = kinds
        self._spans: dict[tuple[str, str], dict[int, Span]] = {}
        self.known: dict[Feature, np.ndarray] = {}

    def __getitem__(self, feature: Feature) -> np.ndarray:
        if (found := self.known.get(feature)) is None:
            found = self.known[feature] = self._worked_out(feature)
        return found

    def span(self, feature: Feature) -> Span:
        """The least and the greatest of a table or a count. All kinds' are found at once, which is quick."""
        side, kind, label, number, _ = feature
        if (spans := self._spans.get((side, number))) is None:
            nodes = self.nodes[side]
            spans = nodes.own_spans(getattr(self, number)) if label == OWN else nodes.spans(number)
            self._spans[side, number] = spans
        return spans.get(kind if label == OWN else kind * LABELS + label, UNKNOWN)

    def _worked_out(self, feature: Feature) -> np.ndarray:
        side, kind, label, number, summary = feature
        nodes = self.nodes[side]
        if summary == "block":
            return self._blocks_of(feature)
        if number == STRANGE:
            return nodes.sorting.is_strange
        if label == OWN:
            return getattr(self, number)[nodes.members(kind)]
        if summary == "each":
            entries = nodes.entries(kind, label)
            if number == "coefficient":
                return abs(nodes.side.value[entries])
            values = getattr(self, number)[nodes.side.neighbour[entries]]
            return values - self[feature._replace(number="coefficient")] if number == "weight" else values
        entries, starts, places = nodes.group(kind, label)
        values = np.ones(len(entries)) if summary == "count" else self[Feature(side, kind, label, number)]
        if starts is not None:
            values = REDUCTIONS.get(summary, np.add).reduceat(values, starts)
        if places is None:
            return values
        spread = np.full(len(nodes.members(kind)), 0 if summary == "count" else np.nan, float)
        spread[places] = values
        return spread

    def _blocks_of(self, feature: Feature) -> np.ndarray:
        """For a table: an OWN number, or the coefficients of a label in rows."""
        nodes, rows = self.nodes[feature.side], self.graph.rows
        if feature.label != OWN:
            return self.block[rows.neighbour[nodes.entries(feature.kind, feature.label)]]
        members = nodes.members(feature.kind)
        if feature.side != COLUMNS:
            members = rows.neighbour.take((rows.degree.cumsum() - 1)[members], mode="clip")
        return self.block[members]

    @property
    def cost(self) -> np.ndarray:
        return self.graph.cost

    @property
    def rhs(self) -> np.ndarray:
        return self.graph.rhs

    @cached_property
    def lower(self) -> np.ndarray:
        return _finite(self.graph.lower)

    @cached_property
    def upper(self) -> np.ndarray:
        return _finite(self.graph.upper)

    @cached_property
    def weight(self) -> np.ndarray:
        """The sum of a row's coefficients' sizes. A variable sees that of the others, such as its M."""
        return self._per_row(abs(self.graph.rows.value))

    @cached_property
    def tightest(self) -> np.ndarray:
        """A row's right-hand side when its binaries leave the least room, which takes the M out of M - p."""
        return self.rhs - self._per_row(self._of_binaries.clip(min=0))

    @cached_property
    def excess(self) -> np.ndarray:
        """By how much a row could be broken when its weightiest binary relieves it. 0 for a tight big-M."""
        rows, graph = self.graph.rows, self.graph
        bounds = np.where(rows.value > 0, graph.upper[rows.neighbour], graph.lower[rows.neighbour])
        switch = rows.reduced(np.maximum, abs(self._of_binaries))
        excess = self._per_row(rows.value * bounds) - switch - self.rhs
        return _finite(np.where((switch > 1) & ~graph.equal, excess, np.nan))

    @cached_property
    def switched(self) -> np.ndarray:
        """The sum of the M over a row's variables that have a row `x <= M y`. NaN if none has.

        A variable that joins two rows sees both sums, which shows an M that adds up along a chain of periods.
        """
        rows, graph = self.graph.rows, self.graph
        is_link = (rows.degree == 2) & ~graph.equal & (self.rhs == 0)
        big_m = -self._per_row(self._of_binaries.clip(max=0)) * is_link
        own = np.flatnonzero((big_m > 0)[rows.node] & (rows.value > 0))
        limit = np.bincount(rows.neighbour[own], big_m[rows.node[own]] / rows.value[own], len(self.cost))
        total = self._per_row(limit[rows.neighbour])
        return np.where((total > 0) & ~is_link, total, np.nan)

    @cached_property
    def row_pairs(self) -> np.ndarray:
        """For a short row, whether another short row has two of its variables too."""
        return _shares_a_pair(self.graph.rows)

    @cached_property
    def column_pairs(self) -> np.ndarray:
        return _shares_a_pair(self.graph.columns)

    @cached_property
    def block(self) -> np.ndarray:
        rows = self.graph.rows
        # In a small instance, even a sum over all members has few terms.
        is_short = np.maximum(rows.degree, self._kinds.fewest_terms[self.nodes[ROWS].sorting.kind]) <= SHORT
        joins = np.flatnonzero((rows.node[1:] == rows.node[:-1]) & is_short[rows.node[1:]])
        return components(rows.neighbour[joins], rows.neighbour[joins + 1], len(self.cost))

    @cached_property
    def block_share(self) -> np.ndarray:
        """The share of all variables that are in a variable's block."""
        return np.bincount(self.block)[self.block] / len(self.block)

    @cached_property
    def block_mates(self) -> np.ndarray:
        """How many variables of its kind a variable's block has."""
        return group_sizes(self.block.astype(int) * MOST_KINDS + self.nodes[COLUMNS].sorting.kind) + 0.0

    @cached_property
    def _of_binaries(self) -> np.ndarray:
        rows = self.graph.rows
        return rows.value * (self.graph.type == BINARY)[rows.neighbour]

    def _per_row(self, entries: np.ndarray) -> np.ndarray:
        return np.bincount(self.graph.rows.node, entries, len(self.rhs)).astype(float)


def _spans(keys: np.ndarray, values: np.ndarray, starts: np.ndarray) -> dict[int, Span]:
    ends = (extreme.reduceat(values, starts).tolist() for extreme in (np.fmin, np.fmax))
    return dict(zip(keys.tolist(), zip(*ends, strict=True), strict=True))


def _changes(values: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    is_first = np.ones(len(values), bool)
    is_first[1:] = values[1:] != values[:-1]
    return is_first


def _finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, np.nan)


def _shares_a_pair(side: Side) -> np.ndarray:
    is_short = (side.degree >= 2) & (side.degree <= SHORT)
    entries = np.flatnonzero(is_short[side.node])
    node, neighbour = side.node[entries], side.neighbour[entries]
    owners, pairs = [], []
    for gap in range(1, SHORT):
        first = np.flatnonzero(node[gap:] == node[:-gap])
        owners.append(node[first])
        pairs.append(neighbour[first] << 32 | neighbour[first + gap])
    shares = np.where(is_short, 0, np.nan)
    shares[np.concatenate(owners)[group_sizes(np.concatenate(pairs)) > 1]] = 1
    return shares
