"""All the targets as one set of arrays, and the families that their rows and columns fall into."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from milpkit import Instance, MilpkitError
from milpkit_plugins.algebra.keys import Keys, spans
from milpkit_plugins.structure.hashing import groups
from milpkit_plugins.structure.names.parsing import PYOMO_PREFIX

SCHEME = 2**32
"""A label's code is its scheme, such as `t#`, times this, plus its number. So `t3` and `t4` differ by one."""
BARE = ("", "c", "r", "e", "ct", "row", "con", "cons", "constraint", "p_lin", "auto_c")
"""What tools call rows that have no name."""
CONSTRUCTOR = re.compile(r"(?<=[(\[,])[\w.]+\(")
"""How Python spells a label's type, as in `datetime.date(`."""
COUNTER = "\x1e"
"""Marks the place of a family's counter in its `pieces`."""


class Refused(MilpkitError):
    """A decision of the model's owner does not fit the targets."""

    @classmethod
    def unknown(cls, kind: str, name: str, known: Iterable[str]) -> Refused:
        return cls(f"The decisions name the {kind} {name}, which the model lacks. It has {', '.join(known)}.")


class Order(dict[int, str]):
    """The spelling of an axis whose codes count each file's `labels`, which are listed in their order."""

    labels: Sequence[Sequence[str]]


class Stack:
    def __init__(self, targets: Sequence[Instance]) -> None:
        def joined(name: str) -> np.ndarray:
            return np.concatenate([getattr(target, name) for target in targets])

        self.targets, self.files = targets, len(targets)
        self.lower, self.upper, self.cost = joined("lower"), joined("upper"), joined("cost")
        self.integral, self.row_lower, self.row_upper = map(joined, ("integral", "row_lower", "row_upper"))
        widths, heights, _ = np.array([target.size for target in targets]).T
        self.column_file, self.row_file = (np.repeat(np.arange(self.files), n) for n in (widths, heights))
        starts = widths.cumsum() - widths
        self.columns = np.concatenate([t.matrix.indices + k for t, k in zip(targets, starts, strict=True)])
        self.values = np.concatenate([target.matrix.data for target in targets])
        self.lengths = np.concatenate([np.diff(target.matrix.indptr) for target in targets])
        self.starts = self.lengths.cumsum() - self.lengths
        kinds = [self.row_lower == self.row_upper, np.isinf(self.row_lower), np.isinf(self.row_upper)]
        self.senses = np.select(kinds, range(3), 3)
        """0 for `==`, 1 for `<=`, 2 for `>=` and 3 for a range."""


@dataclass(eq=False)
class Family:
    """Rows or columns whose names are `pieces` with labels between them.

    The labels of those that are only `counted`, such as R12, come from the matrix and not their names.
    """

    pieces: list[str]
    members: np.ndarray
    file: np.ndarray
    labels: list[np.ndarray]
    spellings: list[dict[int, str]]
    counted: str = ""
    """The name's pattern, such as `R{#0}`."""
    numbers: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    """The value of the counter in each name."""
    counter: str = ""
    """A counter beside the labels, such as `{##0}`."""
    pattern_of_owner: Sequence[str] | None = None
    """If the model's owner said how the names split, what stood in the braces."""
    sets: list[str] = field(default_factory=list)
    """The name of each axis's set, if the owner decided it."""

    def __len__(self) -> int:
        return len(self.members)

    @property
    def name(self) -> str:
        text = CONSTRUCTOR.sub("", PYOMO_PREFIX.sub("", " ".join(self.pieces)))
        return "_".join(re.findall(r"[^\W_]+", text))

    @property
    def is_bare(self) -> bool:
        return self.name.lower() in BARE

    def has_repeats(self) -> bool:
        """Whether two members of one file have the same labels."""
        return Keys([self.file, *self.labels]).has_repeats()

    def example(self) -> str:
        """The name of the first member."""
        number = str(self.numbers[0]) if len(self.numbers) else ""
        labels = [spelling[int(c[0])] for spelling, c in zip(self.spellings, self.labels, strict=True)]
        fields = [number] if self.counted else labels
        name = "".join(piece + text for piece, text in zip(self.pieces, [*fields, ""], strict=True))
        return name.replace(COUNTER, number)

    def take(self, rows: np.ndarray) -> Family:
        labels = [column[rows] for column in self.labels]
        numbers = self.numbers[rows] if len(self.numbers) else self.numbers
        return replace(self, members=self.members[rows], file=self.file[rows], labels=labels, numbers=numbers)

    def pattern(self, fields: Sequence[str]) -> str:
        """The names, with these fields in braces for the labels."""
        pieces = [piece.replace("{", "{{").replace("}", "}}") for piece in self.pieces]
        rest = (f"{{{each}}}{piece}" for each, piece in zip(fields, pieces[1:], strict=True))
        return "".join([pieces[0], *rest]).replace(COUNTER, self.counter)

    def split(self, axis: int) -> list[Family]:
        """A family for each label of the axis, which becomes part of its name."""
        parts = []
        for rows in groups(self.labels[axis]):
            part, pieces = self.take(rows), list(self.pieces)
            word = self.spellings[axis][int(part.labels.pop(axis)[0])]
            pieces[axis : axis + 2] = [pieces[axis] + word + pieces[axis + 1]]
            spellings = self.spellings[:axis] + self.spellings[axis + 1 :]
            parts.append(replace(part, pieces=pieces, spellings=spellings))
        return parts

    @cached_property
    def ends(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each axis, its least and greatest label in each file."""
        starts = np.flatnonzero(np.diff(self.file, prepend=-1))
        place = np.cumsum(np.bincount(self.file, minlength=self.file[-1] + 1) > 0) - 1
        return [
            (np.minimum.reduceat(c, starts)[place], np.maximum.reduceat(c, starts)[place])
            for c in self.labels
        ]

    def is_numeric(self, axis: int) -> bool:
        return are_of_one_scheme(np.concatenate(self.ends[axis]))


@dataclass(eq=False)
class Labelling:
    """A family for each column and each row. With `inferred` names, the targets' own only count."""

    variables: list[Family]
    rows: list[Family]
    inferred: bool = False
    is_sure: bool = True
    """False if it may lack an index, so that its model cannot be claimed as the user's own."""
    most_lists: int | None = None
    """If its model needs more lists than this, it is not wanted."""
    doubts: list[str] = field(default_factory=list)
    """Where the labeller had to guess, or another reading came close."""
    joins_twins: bool = False
    """Whether axes side by side with the same numbers are of one set, even if no row shows that."""
    sequences: dict[str, bool] = field(default_factory=dict)
    """For the sets of which the owner said so, whether the model steps through them."""

    @property
    def sides(self) -> dict[str, list[Family]]:
        return {"variables": self.variables, "rows": self.rows}


@dataclass(eq=False)
class Block:
    """The entries that a family of rows has in a family of variables, by place in each."""

    variables: Family
    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, kept: np.ndarray) -> Block:
        return Block(self.variables, self.rows[kept], self.columns[kept], self.values[kept])


class Matrix:
    """The targets' entries, by family of variables."""

    def __init__(self, stack: Stack, variables: Sequence[Family]) -> None:
        self.stack, self.variables = stack, variables
        self.family, self._place = np.zeros((2, len(stack.cost)), np.int32)
        for number, family in enumerate(variables):
            self.family[family.members], self._place[family.members] = number, np.arange(len(family))

    def blocks(self, rows: Family) -> list[Block]:
        row, entry = spans(self.stack.starts[rows.members], self.stack.lengths[rows.members])
        columns = self.stack.columns[entry]
        family = self.family[columns]
        return [
            Block(
                self.variables[family[at[0]]], row[at], self._place[columns[at]], self.stack.values[entry[at]]
            )
            for at in groups(family)
        ]

    def signed_blocks(self, rows: Family) -> list[Block]:
        """The same, with the positive and the negative entries apart."""
        sides = (
            (block, side) for block in self.blocks(rows) for side in (block.values > 0, block.values < 0)
        )
        return [block.take(side) for block, side in sides if side.any()]


def are_of_one_scheme(codes: np.ndarray) -> bool:
    """Whether the labels differ only in their numbers."""
    return bool(np.ptp(codes) < SCHEME // 2)


def are_plain_numbers(codes: np.ndarray) -> bool:
    return bool(codes.max() < SCHEME // 2)


def spread_sample(count: int, most: int) -> np.ndarray:
    """At most so many of the places below `count`, the same each time."""
    if count <= most:
        return np.arange(count)
    return np.unique(np.random.default_rng(0).integers(count, size=most))
