"""The checks that every formulation should pass, whoever wrote it."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

import numpy as np

from milpkit import Formulation, Instance, Solver, Values, find_point
from milpkit_plugins.coordinates import random_value
from milpkit_plugins.structure.signatures import row_codes

FEASIBILITY_SECONDS = 20


def problems(formulation: Formulation, solver: Solver, draws: int = 2, seed: int = 0) -> list[str]:
    """What is wrong with a formulation; nothing if it is repeatable, feasible, bounded and varied."""
    rng = np.random.default_rng(seed)
    found = []
    for number, values in enumerate(_cases(formulation, rng, draws), seed):
        try:
            fault = _fault(formulation.build(values, number), solver)
        except Exception as error:
            fault = f"fails with {type(error).__name__}: {error}"
        if fault:
            found.append(f"{fault} (seed {number}, {values})")
    return found or [*_seed_problems(formulation), *_variant_problems(formulation)]


def _cases(formulation: Formulation, rng: np.random.Generator, draws: int) -> Iterator[Values]:
    """Random values for every variant, then each bound that is cheap to build."""
    numeric = [p for p in formulation.parameters if p.role != "structure"]
    variants = formulation.variants()
    yield {}
    for variant in variants:
        for _ in range(draws):
            yield variant | {p.name: random_value(p, rng) for p in numeric}
    for parameter in numeric:
        top = (
            parameter.high if parameter.role == "data" else min(parameter.high, 3 * np.max(parameter.default))
        )
        for bound in filter(np.isfinite, (parameter.low, top)):
            others = {p.name: random_value(p, rng) for p in numeric}
            value = parameter.nearest((bound, bound) if parameter.is_interval else bound)
            yield variants[rng.integers(len(variants))] | others | {parameter.name: value}


def _fault(instance: Instance, solver: Solver) -> str | None:
    if instance.point is not None and not instance.is_feasible(instance.point):
        return f"has a point that is infeasible by {instance.violation(instance.point):.3g}"
    if (found := find_point(instance, solver, FEASIBILITY_SECONDS)).solution is None:
        return f"has no point, and the solver found none ({found.status})"
    if not instance.has_bounded_objective and solver.relax(instance) is None:
        return "is unbounded"
    return None


def _seed_problems(formulation: Formulation) -> Iterator[str]:
    first, again, other = (formulation.build({}, seed).digest() for seed in (1, 1, 2))
    if first != again:
        yield "gives different instances for one seed; draw only from the generator it is given"
    if first == other:
        yield "gives the same instance for different seeds"


def _variant_problems(formulation: Formulation) -> Iterator[str]:
    seen: dict[bytes, Values] = {}
    for variant in formulation.variants():
        instance = formulation.build(variant, 1)
        if instance.point is not None and not instance.is_feasible(instance.point):
            yield f"has a point that is infeasible (seed 1, {variant})"
        shape = (
            np.sort(row_codes(instance)),
            np.sort(np.diff(instance.matrix.indptr)),
            np.sort(instance.integral),
        )
        key = hashlib.sha256(b"".join(part.tobytes() for part in shape)).digest()
        if key in seen:
            yield f"has the same constraint structure for {seen[key]} and {variant}"
        seen[key] = variant
