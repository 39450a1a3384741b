"""What recovery has found so far, with the targets' data for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product

import numpy as np

from milpkit_plugins.algebra import Data, Frame, Index, Keys, Members, Relation, Set, Table, Value, Variable
from milpkit_plugins.algebra.data import unknown
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.symbols import Entry, relations_in
from milpkit_plugins.algebra.values import Number, all_of, conjuncts

from .identifiers import Identifiers
from .lengths import by_label, mirror_pairs, table_bits
from .numbers import RELATIVE, is_constant, written_digits
from .sets import Sets, Terms
from .stack import Family, Labelling, Stack, spread_sample

SIDE, COST, COEFFICIENT, BOUND, NAMELESS = range(5)
"""A table's rank. One that is in several places takes its name from the first of these."""


class Quantity(Table):
    """A table as the targets show it. It stays data unless a `formula` is found for it.

    One that `shapes` the model decides which variables or terms exist.
    """

    def __init__(self, name: str, indices: Sequence[Index], shapes: bool = False) -> None:
        super().__init__(name, indices)
        self.shapes = shapes
        self.formula: Value | None = None
        self.context: set[Set] = set()
        """The sets whose size it might be."""
        self.is_limit = shapes
        """Whether it only plays parts that authors often compute: a big-M, a bound or the end of a window."""
        self.implied: list[Value] = []
        """What the other terms of its rows can reach."""
        self.domain: Value | None = None
        """For a coefficient, the condition outside which it is zero and has no entries."""
        self.end_of: Set | None = None
        """The set whose last member it is."""
        self.is_data = False
        """Whether it is to have no formula."""
        self.held = False
        """Whether each instance is to have one target's values."""
        self.choices: Sequence[str] = ()
        """While it is only proposed, the names that it would take."""
        self.namesake: Quantity | None = None
        """Its one case with data, which has taken its name."""
        self.is_summary = False
        self.uses = 1
        self.rank = NAMELESS

    @property
    def is_open(self) -> bool:
        """Whether a formula may still be sought for it."""
        return self.formula is None and not (self.is_data or self.held)

    @property
    def is_copy(self) -> bool:
        return isinstance(self.formula, Entry) and all(isinstance(part, Index) for part in self.formula.parts)

    def walk(self) -> Iterator[Value]:
        yield self
        if self.formula is not None:
            yield from self.formula.walk()


@dataclass(eq=False)
class Declaration:
    family: Family
    keys: Keys
    variable: Variable
    cost: Value


@dataclass(eq=False)
class Statement:
    family: Family
    name: str
    pattern: str
    indices: list[Index]
    keys: Keys
    terms: list[Term]
    counts: list[int]
    """The nonzeros of each term."""
    sense: str
    sides: list[Value]
    conditions: list[Value]
    keep_empty: bool
    switches: list[int]
    """The terms whose variable stands as `y - 1`."""


class MissingMember(Exception):
    """A set has one more member, before its first or after its last, than any name shows.

    Rows that put step `k - 1` of a route before step `k` are named from the second step on.
    """

    def __init__(self, over: str, side: int) -> None:
        self.over, self.side = over, side


class Findings:
    """A `cautious` model lists what a bolder one would infer from rows and entries that are not there.

    Inference gives up if less than the share `least` of the nonzeros could be drawn afresh.
    """

    def __init__(
        self, stack: Stack, labelling: Labelling, placed: Terms, least: float, cautious: bool
    ) -> None:
        self.stack, self.labelling, self.placed = stack, labelling, placed
        self.least, self.cautious = least, cautious
        self.data, self.names = Data(stack.files, supply=unknown), Identifiers()
        self.sets = Sets(labelling, placed, self.data, self.names)
        self.columns: list[Declaration] = []
        self.statements: list[Statement] = []
        self.offset: Value = Number(0)
        self.variables: list[Variable] = []
        self.relations: list[Relation] = []
        self.quantities: list[Quantity] = []
        self.refuted: dict[str, Keys | None] = {}
        """For each relation, the tuples that it must not have; None if they are too many to list."""
        self.derived: dict[str, Value] = {}
        """The relations that a condition on the tables gives."""
        self.ends: dict[Set, Value] = {}
        """The sets whose last member a formula gives."""
        self.gap_sets: list[Set] = []
        self.guesses: list[str] = []
        self.lacks_an_index = not labelling.is_sure
        self.stand_ins: set[Value] = set()
        """Formulas that give a table's values, but are probably not the author's."""
        self.tolerance = RELATIVE
        """The relative error within which the model rebuilds the targets."""
        self._scratch = count()

    @cached_property
    def digits(self) -> int | None:
        """The significant digits to which the targets' numbers may have been cut."""
        stack = self.stack
        parts = (stack.values, stack.cost, stack.row_lower, stack.row_upper, stack.upper)
        return written_digits(np.concatenate([part[spread_sample(len(part), 5000)] for part in parts]))

    @property
    def is_sure(self) -> bool:
        has_stand_in = any(quantity.formula in self.stand_ins for quantity in self.quantities)
        return not (self.lacks_an_index or has_stand_in)

    def table_bits(self, quantity: Quantity) -> float:
        """Of its entries as data."""
        frame, values = self.entries(quantity)
        bits = table_bits(by_label(self.data, quantity.indices, self.data.tables[quantity.name].keys), values)
        return bits / (1 + any(mirror_pairs(quantity.indices, frame, values)))

    def adopt(self, formula: Value) -> list[Quantity]:
        """Makes the tables that were proposed with the formula part of the model, and returns them."""
        new = list({part: None for part in formula.walk() if isinstance(part, Quantity) and part.choices})
        for quantity in new[::-1]:
            self.add_quantity(quantity, *quantity.choices)
            quantity.choices = ()
            sets = (index.set for index in quantity.indices)
            self.gap_sets += [s for s in sets if s.name not in self.sets.found and s not in self.gap_sets]
        return new

    def guess(self, quantity: Quantity, formula: Value) -> None:
        values = self.data.tables[quantity.name].values
        what = f"The constant {values[0]:g}" if is_constant(values) else f"The table {quantity.name}"
        what = f"The last member of {quantity.end_of}" if quantity.end_of else what
        self.guesses.append(f"{what} is taken to be {formula}, though the files show too little to be sure.")

    @property
    def found_sets(self) -> list[Set]:
        """Those that the families range over."""
        return [found.set for found in self.sets.found.values()]

    def data_tables(self) -> list[Quantity]:
        return [quantity for quantity in self.quantities if quantity.formula is None]

    def lengthen(self, missing: MissingMember) -> None:
        members = self.data.sets[missing.over]
        ends = members.first if missing.side < 0 else members.last
        labels = members.labels_by_file()
        longer = [[*own, str(end + missing.side)] for own, end in zip(labels, ends, strict=True)]
        self.data.sets[missing.over] = Members.of(longer, numbered=True)
        self.sets.found[missing.over].is_sequence = True

    def scratch_name(self) -> str:
        return f"#{next(self._scratch)}"

    def is_sequence(self, over: Set) -> bool:
        return over.name in self.sets.found and self.sets.found[over.name].is_sequence

    def add_relation(self, relation: Relation, name: str) -> None:
        keys, relation.name = self.data.relations.pop(relation.name), self.names.claim(name)
        self.data.relations[relation.name] = keys
        self.relations.append(relation)

    def rests_on(self, relation: Relation, other: Relation) -> bool:
        """Whether it is the other, or lies within it or follows from it, at whatever remove."""
        formulas = [relation.within, self.derived.get(relation.name)]
        read = {each for formula in formulas if formula is not None for each in relations_in(formula)}
        return relation is other or any(self.rests_on(each, other) for each in read)

    def add_quantity(self, quantity: Quantity, *choices: str) -> None:
        entries, quantity.name = self.data.tables.pop(quantity.name), self.names.claim(*choices)
        self.data.tables[quantity.name] = entries
        self.quantities.append(quantity)

    def swap_names(self, first: Quantity, second: Quantity) -> None:
        tables = self.data.tables
        tables[first.name], tables[second.name] = tables[second.name], tables[first.name]
        first.name, second.name = second.name, first.name

    def widen(self, relation: Relation, keys: Keys) -> None:
        for index, column in zip(relation.indices, keys.columns[1:], strict=True):
            members = self.data.sets[index.set.name]
            if (beyond := members.keys.find([keys.columns[0], column]) < 0).any():
                raise MissingMember(index.set.name, -1 if column[beyond].min() < members.first.max() else 1)
        self.data.relations[relation.name] = keys
        frame = Frame.of(self.data, relation.indices, keys)
        relation.within = all_of([c for c in conjuncts(relation.within) if c.evaluate(frame).all()])

    def refute(self, relation: Relation, tuples: Frame | None, indices: Sequence[Value]) -> None:
        known = self.refuted.get(relation.name, Keys([[]] * (1 + len(indices))))  # type: ignore[list-item]
        if known is None or tuples is None:
            self.refuted[relation.name] = None
            return
        self.refuted[relation.name] = known.followed_by(tuples.locate(indices)).unique()

    def drop_scratch(self) -> None:
        for store in (self.data.relations, self.data.tables):
            for name in [name for name in store if name.startswith("#")]:
                del store[name]

    @staticmethod
    def assignments(formal: Sequence[Index], actual: Sequence[Index]) -> Iterator[tuple[Index, ...]]:
        """The ways to give each formal index another of the actual ones, of its set."""
        for chosen in product(*([index for index in actual if index.set is each.set] for each in formal)):
            if len(set(chosen)) == len(chosen):
                yield chosen

    def entries(self, quantity: Quantity) -> tuple[Frame, np.ndarray]:
        entries = self.data.tables[quantity.name]
        return Frame.of(self.data, quantity.indices, entries.keys), entries.values

    def usable_for(self, quantity: Quantity) -> list[Quantity]:
        """The others that a formula for the quantity may read: no copies, and none that rest on it."""
        return [other for other in self.quantities if not other.is_copy and not other.contains(quantity)]
