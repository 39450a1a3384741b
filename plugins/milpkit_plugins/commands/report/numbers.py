"""Gives every number of several instances a place and a table, so that the files can be compared.

Each instance is seen as one matrix with three more rows, for the costs and bounds, and two more columns, for
the rows' limits. A table is the block where a family of rows meets a family of variables.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import Instance
from milpkit_plugins.structure.names.parsing import families

ROW_HEADS = ("costs", "lower bounds", "upper bounds")
COLUMN_HEADS = 2
HUGE = 1e30
SHARED_NAMES, SHARED_FAMILIES, MOST_FAMILIES = 0.3, 0.5, 200


@dataclass(frozen=True)
class Numbers:
    """One instance's numbers, by ascending place. An infinite one is HUGE."""

    places: np.ndarray
    values: np.ndarray
    tables: np.ndarray
    """-1 for a number that no table shows."""
    shape: tuple[bytes, bytes]
    """Equal for two instances with the same rows and variables."""

    def at(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The numbers at these places, with 0 for a missing one; and which are there."""
        if not len(self.places):
            return np.zeros(len(places)), np.zeros(len(places), bool)
        position = np.searchsorted(self.places, places).clip(max=len(self.places) - 1)
        present = self.places[position] == places
        return np.where(present, self.values[position], 0), present


class Axis:
    """The rows, or the variables, of all instances: matched by name where they share names, else by order."""

    def __init__(self, names: list[Sequence[str] | None], sizes: list[int], targets: int) -> None:
        self.members = [np.arange(size) for size in sizes]
        self.family = [np.zeros(size, int) for size in sizes]
        self.families = [""]
        if any(own is None for own in names):
            return
        lists = [list(own or ()) for own in names]
        sets = list(map(set, lists))
        if all(_shares_names(position, sets, targets) for position in range(len(sets))):
            number = {name: k for k, name in enumerate(dict.fromkeys(n for own in lists for n in own))}
            self.members = [np.array([number[name] for name in own], int) for own in lists]
        family = families(set().union(*sets))
        real, made = (
            {family[name] for own in part for name in own} for part in (sets[:targets], sets[targets:])
        )
        if 1 < len(real | made) <= MOST_FAMILIES and len(real & made) > SHARED_FAMILIES * len(real):
            self.families = sorted(real | made)
            number = {name: k for k, name in enumerate(self.families)}
            self.family = [np.array([number[family[name]] for name in own], int) for own in lists]


def _shares_names(position: int, names: list[set[str]], targets: int) -> bool:
    own, others = names[position], [names[k] for k in range(targets) if k != position]
    return not others or any(len(own & other) >= SHARED_NAMES * min(len(own), len(other)) for other in others)


class Alignment:
    def __init__(self, targets: Sequence[Instance], generated: Sequence[Instance]) -> None:
        both, count = [*targets, *generated], len(targets)
        self.rows = Axis([i.row_names for i in both], [i.size.constraints for i in both], count)
        self.columns = Axis([i.column_names for i in both], [i.size.variables for i in both], count)
        self.by_family = len(self.rows.families) > 1 or len(self.columns.families) > 1
        numbers = [self._numbers(instance, position) for position, instance in enumerate(both)]
        self.targets, self.generated = numbers[:count], numbers[count:]

    def title(self, table: int) -> str:
        row, column = divmod(table, COLUMN_HEADS + len(self.columns.families))
        variables = "" if column < COLUMN_HEADS else self.columns.families[column - COLUMN_HEADS]
        of_variables = variables and f" of {variables}"
        if row < len(ROW_HEADS):
            return ROW_HEADS[row] + of_variables
        rows = self.rows.families[row - len(ROW_HEADS)]
        if column < COLUMN_HEADS:
            return "right-hand sides" + (rows and f" of {rows}")
        return f"coefficients{of_variables}" + (rows and f" in {rows}")

    def _numbers(self, instance: Instance, position: int) -> Numbers:
        (height, width), entries = instance.matrix.shape, instance.matrix.tocoo()
        heads = len(ROW_HEADS)
        rows, columns = heads + np.arange(height), COLUMN_HEADS + np.arange(width)
        row = np.concatenate([np.repeat(np.arange(heads), width), rows, rows, heads + entries.row])
        column = np.concatenate(
            [np.tile(columns, heads), np.repeat([0, 1], height), COLUMN_HEADS + entries.col]
        )
        limits = [instance.row_lower, instance.row_upper]
        values = np.concatenate([instance.cost, instance.lower, instance.upper, *limits, entries.data])

        def extended(
            of_rows: np.ndarray, of_columns: np.ndarray, first_columns: list[int], step: int
        ) -> np.ndarray:
            down = np.append(np.arange(heads), heads + of_rows)
            across = np.append(first_columns, COLUMN_HEADS + of_columns)
            return down[row].astype(np.int64) * step + across[column]

        members = self.rows.members[position], self.columns.members[position]
        places = extended(*members, [0, 1], 1 << 32)
        step = COLUMN_HEADS + len(self.columns.families)
        tables = extended(self.rows.family[position], self.columns.family[position], [0, 0], step)
        tables[~np.isfinite(values)] = -1
        tables[heads * width + np.flatnonzero(instance.row_lower == instance.row_upper)] = -1
        order = np.argsort(places)
        shape = np.sort(members[0]).tobytes(), np.sort(members[1]).tobytes()
        return Numbers(places[order], values.clip(-HUGE, HUGE)[order], tables[order], shape)


def change(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The difference over the larger magnitude: 0 for equal numbers, and 1 at most."""
    relative = abs(first - second) / np.maximum(np.maximum(abs(first), abs(second)), 1e-9)
    return np.where(relative > 1e-9, relative.clip(max=1), 0)


def is_data(values: np.ndarray) -> np.ndarray:
    return ~np.isin(abs(values), (0, 1, HUGE))
