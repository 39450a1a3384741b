"""Moves a formulation's data parameters until a solver meets the same problem as in the targets."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from milpkit import Formulation, Inspector, Plan, PlanRequest, Values

from .behaviour import Behaviour
from .prober import Prober

log = logging.getLogger("milpkit")
STEPS = (1.12, 1.6)
"""A capacity tells at the first, and a cost only at the second."""
NEARER = 0.8
RESERVE = 0.15
"""The share of the budget that is kept for the confirmation."""


class Calibration(NamedTuple):
    settings: tuple[Values, ...]
    behaviour: Behaviour
    factors: Mapping[str, float | str]
    """A factor on a number, or another of a parameter's choices."""


def asks_for_the_same(request: PlanRequest) -> bool:
    return request.scale == 1 and not request.parameters and not request.resizing


def as_hard(
    plan: Plan,
    request: PlanRequest,
    prober: Prober,
    known: Behaviour | None = None,
    inspector: Inspector | None = None,
) -> tuple[Plan, Behaviour | None]:
    """The plan, calibrated unless the request is for something else than the targets. Tells the user."""
    if not asks_for_the_same(request):
        return plan, known
    found, wanted = known or prober.sample(plan.formulation, plan.settings), prober.wanted
    if found is None or wanted is None:
        return plan, None
    settings, found, factors = calibrate(
        plan.formulation, Calibration(plan.settings, found, {}), prober, wanted, inspector
    )
    moves = " and ".join(
        f"{name}={how}" if isinstance(how, str) else f"{name} times {how:.2g}"
        for name, how in factors.items()
    )
    seen = f"In short solves{f', with {moves}' if moves else ''}, samples show {found.beside(wanted)}."
    if found.distance(wanted) > 1:
        log.warning(
            "%s A solver will find them unlike yours. `--solve-time same` measures each instance.", seen
        )
    else:
        log.info("%s", seen)
    if factors and plan.checks:
        plan = replace(plan, checks={**plan.checks, "changes": sorted({*plan.checks["changes"], "data"})})
    return replace(plan, settings=settings), found


def calibrate(
    formulation: Formulation,
    start: Calibration,
    prober: Prober,
    wanted: Behaviour,
    inspector: Inspector | None = None,
) -> Calibration:
    """One parameter at a time, for as long as that helps. What it finds must hold on fresh seeds too."""

    def moved(known: Calibration, name: str, factor: float | str) -> Calibration | None:
        factors = {**known.factors, name: factor}
        settings = tuple(_moved(formulation, values, factors) for values in start.settings)
        if settings == known.settings or prober.left < RESERVE * prober.seconds:
            return None
        found = prober.sample(formulation, settings)
        is_nearer = found and found.distance(wanted) < NEARER * known.behaviour.distance(wanted)
        return Calibration(settings, found, factors) if found and is_nearer else None

    if start.behaviour.distance(wanted) <= 1:
        return start
    best, by_name = start, {parameter.name: parameter for parameter in formulation.parameters}
    names = []
    for parameter in (by_name[name] for name in levers(formulation)):
        for choice in parameter.choices:
            if best.behaviour.distance(wanted) > 1 and _is_sound(
                formulation, {**best.settings[0], parameter.name: choice}, inspector
            ):
                best = moved(best, parameter.name, choice) or best
        if not parameter.choices and (not inspector or inspector.may_move(parameter, start.settings[0])):
            names.append(parameter.name)
    for step, name in itertools.product(STEPS, names):
        for way in (1 / step, step):
            before = best
            while best.behaviour.distance(wanted) > 1:
                if not (nearer := moved(best, name, way * float(best.factors.get(name, 1)))):
                    break
                best = nearer
            if best is not before:
                break
    again = None if best is start else prober.sample(formulation, best.settings, fresh=True)
    holds = again and again.distance(wanted) < start.behaviour.distance(wanted)
    return best._replace(behaviour=again) if again and holds else start


def levers(formulation: Formulation) -> Sequence[str]:
    data = [parameter.name for parameter in formulation.parameters if parameter.role == "data"]
    return data if formulation.levers is None else formulation.levers


def _is_sound(formulation: Formulation, values: Values, inspector: Inspector | None) -> bool:
    return not (inspector and inspector.faults(formulation.build(values), values))


def _moved(formulation: Formulation, values: Values, factors: Mapping[str, float | str]) -> Values:
    moved = dict(values)
    for parameter in formulation.parameters:
        if how := factors.get(parameter.name):
            is_choice = isinstance(how, str)
            moved[parameter.name] = (
                how if is_choice else parameter.nearest(np.multiply(values[parameter.name], how))
            )
    return moved
