"""Keeps limits in step with the loads on them when sets change size.

Each family of variables and each table gets an unknown log scale. A small LP asks that in each family of rows
no load grows faster than a limit, and if it can, no slower; it moves what is cheapest to move.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import optimize

from milpkit_plugins.algebra import Data, Variable

from .loads import RowTerms, TermSize, is_binary, is_whole, measure
from .table_profile import TableProfile
from .tables import Tables

# What it costs to leave a row out of step, for each unit of log scale.
OVERLOAD, OVERLOAD_OF_A_DIFFERENCE, OVERLOAD_OF_A_BOUND, SLACK = 100.0, 20.0, 15.0, 1.0
ITEM_TOO_LARGE = 2.0
# What it costs to move things instead. A constant may well be part of the model, so slack never moves one.
VARIABLE, LIMIT, DEMAND, OWN_LIMIT, BINARY, OWN_LOAD = 0.01, 0.3, 0.35, 0.45, 0.5, 0.8
CONSTANT, RATE, AGAINST_THE_GROWTH = 8.0, 20.0, 30.0
NOISE = 0.05
Terms = dict[Any, float]


@dataclass(frozen=True)
class Scaling:
    factors: dict[str, float]
    overload: float
    """How far some load still outgrows its limit, in log scale."""


class Rescaler:
    """Finds factors for the `movable` tables, such as a larger capacity for more customers."""

    def __init__(self, tables: Tables, movable: Collection[str]) -> None:
        self.tables, self.examples, self.movable = tables, tables.examples, movable
        self._measured: dict[int, list[RowTerms]] = {}

    def before(self, template: int) -> list[RowTerms]:
        """The terms of a target's rows, at its own size."""
        if template not in self._measured:
            self._measured[template] = measure(self.examples.model, self.examples.data.file(template), True)
        return self._measured[template]

    @cached_property
    def loosening(self) -> dict[str, int]:
        """For each table in the constraints, 1 if larger values leave more room, or else -1."""
        votes: dict[str, float] = defaultdict(float)
        for family in self.before(0)[1:]:
            for part in family.parts.values():
                for name, power in part.elasticities.items():
                    votes[name] -= 2 if family.kind == "equation" else part.sign * np.sign(power)
        return {name: 1 if vote > 0 else -1 for name, vote in votes.items()}

    @cached_property
    def _coefficients(self) -> dict[str, bool]:
        """The tables that multiply variables, and whether any of those is continuous."""
        parts = [part for family in self.before(0)[1:] for part in family.parts.values() if part.variable]
        parts.sort(key=lambda part: not is_whole(part.variable))
        return {name: not is_whole(part.variable) for part in parts for name in part.elasticities}

    def scaling(self, template: int, data: Data, growths: Mapping[str, float]) -> Scaling:
        """For data that were drawn at the template's scale, with sets grown by these factors."""
        program, before, after = Program(), self.before(template), measure(self.examples.model, data)
        logs = {name: math.log(growth) for name, growth in growths.items() if growth not in (0, 1)}
        for name in self.movable:
            if name in self.loosening:
                up, down = self._costs(self.tables.profiles[name], logs)
                program.unknown(name, up, down, sum(map(abs, logs.values())))
        for variable in self.examples.model.variables:
            cost = BINARY if is_binary(variable) else VARIABLE
            program.unknown(_scale_of(variable), cost, cost, math.inf)
        for number, (old, new) in enumerate(zip(before, after, strict=True)):
            if old.kind != "objective":
                _keep_in_step(program, number, old, new)
        scales, overload = program.solve()
        scales |= self._fixed_charges(before[0], after[0], scales)
        factors = {name: math.exp(scales[name]) for name in self.movable if abs(scales.get(name, 0)) > NOISE}
        return Scaling(factors, overload)

    def _costs(self, table: TableProfile, logs: Mapping[str, float]) -> tuple[float, float]:
        """What it costs to scale the table up, and down. `logs` has the resized sets' log growth."""
        resized = any(name in logs for name in table.sets)
        if self._coefficients.get(table.name):
            up = down = RATE
        elif self.loosening[table.name] > 0:
            up = down = OWN_LIMIT if resized else LIMIT
        else:
            up = OWN_LOAD if resized else DEMAND
            down = AGAINST_THE_GROWTH if resized or sum(logs.values()) > 0 else DEMAND
        # More trucks are likelier than larger ones, and a larger demand than a larger margin on it.
        extra = 0.03 * (table.name in self._coefficients) + 0.01 * (not table.sets)
        extra += CONSTANT * table.constant + 0.04 * table.stays
        return up + extra, down + extra

    def _fixed_charges(self, old: RowTerms, new: RowTerms, scales: Terms) -> Terms:
        """Costs of yes-or-no choices keep their share of the objective, on which the LP gap depends."""
        growths = {}
        for key in old.parts.keys() & new.parts.keys():
            shift, terms = _growth(old.parts[key], new.parts[key])
            if old.parts[key].variable:
                growths[key] = shift + sum(power * scales.get(name, 0) for name, power in terms.items())
        level, charges = max(sorted(growths.values()), key=abs, default=0.0), defaultdict(list)
        for key, growth in sorted(growths.items()):
            part = old.parts[key]
            free = [name for name in part.elasticities if name in self.movable and name not in self.loosening]
            for name in free:
                varies = not self.tables.profiles[name].constant
                moves = is_binary(part.variable) and name == free[0] and varies
                charges[name].append((level - growth) / part.elasticities[name] if moves else 0.0)
        least = {name: min(each, key=abs) for name, each in charges.items()}
        return {name: scale for name, scale in least.items() if abs(scale) > 5 * NOISE}


def _scale_of(variable: Variable) -> Hashable:
    return "variable", variable.pattern


def _growth(old: TermSize, new: TermSize) -> tuple[float, Terms]:
    """The log of a part's growth, as a number and a sum of unknowns."""
    shift = math.log(new.size / old.size)
    terms: Terms = {**old.elasticities}
    if old.variable is not None and not old.hub:
        terms[_scale_of(old.variable)] = 1.0
    return shift * (abs(shift) > NOISE), terms


def _keep_in_step(program: Program, number: int, old: RowTerms, new: RowTerms) -> None:
    pairs = [(part, new.parts[key]) for key, part in old.parts.items() if key in new.parts]
    if len({part.sign for part, _ in pairs}) < 2:
        return
    level = ("level", number)
    program.unknown(level, 0, 0, math.inf)
    # A row with no sum only links its variables, and may as well be slack.
    slack = SLACK * any(part.summed or later.summed for part, later in pairs)
    sides = [(part.variable, part.sign) for part, _ in pairs if part.variable is not None]
    for part, later in pairs:
        shift, terms = _growth(part, later)
        is_difference = any(variable is part.variable and sign != part.sign for variable, sign in sides)
        overload = OVERLOAD_OF_A_DIFFERENCE if is_difference else OVERLOAD
        # Variables mostly lie well below their bounds, so an equation may push them up.
        overload = OVERLOAD_OF_A_BOUND if old.kind == "bound" else overload
        other = overload if old.kind == "equation" else slack
        program.penalise(shift, terms | {level: -1.0}, *((overload, other)[:: part.sign]))
    # However few the items, the largest must still fit.
    limits = [part for part, _ in pairs if part.sign < 0]
    room = sum(part.size for part in limits if part.variable is None or is_binary(part.variable))
    if room and old.kind == "limit":
        for part, _ in pairs:
            if part.sign > 0 and part.summed and is_whole(part.variable):
                excess = min(math.log(part.largest / room), 0)
                program.penalise(excess, {**part.elasticities, level: -1.0}, ITEM_TOO_LARGE, 0)


class Program:
    """Minimises a weighted sum of how far unknowns, and sums of them, lie above and below zero."""

    def __init__(self) -> None:
        self._places: dict[Hashable, int] = {}
        self._costs: list[tuple[float, float]] = []
        self._reaches: list[float] = []
        self._sums: list[tuple[float, Terms]] = []

    def unknown(self, name: Hashable, up: float, down: float, reach: float) -> None:
        self._places[name] = len(self._costs)
        self._costs.append((up, down))
        self._reaches.append(reach)

    def penalise(self, shift: float, terms: Terms, above: float, below: float) -> None:
        excess = ("excess", len(self._sums))
        self.unknown(excess, above, below, math.inf)
        self._sums.append((shift, terms | {excess: -1.0}))

    def solve(self) -> tuple[Terms, float]:
        matrix = np.zeros((len(self._sums), len(self._costs)))
        for row, (_, terms) in enumerate(self._sums):
            for name, weight in terms.items():
                if name in self._places:
                    matrix[row, self._places[name]] = weight
        costs, bounds = np.array(self._costs).T.ravel(), [(0, reach) for reach in self._reaches] * 2
        sides = [-shift for shift, _ in self._sums]
        moves = optimize.linprog(costs, A_eq=np.hstack([matrix, -matrix]), b_eq=sides, bounds=bounds).x
        up, down = moves.reshape(2, -1)
        scales = {name: float(up[place] - down[place]) for name, place in self._places.items()}
        return scales, float(moves[np.isin(costs, (OVERLOAD, OVERLOAD_OF_A_BOUND))].sum())
