"""Checks a request for a plan, and hands it to the chosen planner."""

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Inspector, Plan, PlanRequest
from milpkit.extension.registry import command_attribute
from milpkit.extension.toolkit import Toolkit
from milpkit.io import Target
from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Values
from milpkit.runs.job import Choice, Job

log = logging.getLogger("milpkit")


def plan(
    targets: Sequence[Target],
    toolkit: Toolkit,
    *,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    scale: float = 1.0,
    probes: bool = True,
) -> Plan:
    """Choose a formulation unless one is given, and fit whatever `parameters` leaves open to the targets."""
    return make_plan(Choice(targets, formulation, parameters, scale), toolkit, probes=probes)


def new_plan(job: Job) -> Plan:
    return make_plan(job.choice, job.toolkit, memory_limit=job.gigabytes, resizing=job.resizes)


def make_plan(choice: Choice, toolkit: Toolkit, **more: Any) -> Plan:
    """`more` has those fields of the `PlanRequest` that a choice lacks."""
    return _resolved(toolkit.load_planner().plan(replace(_request(choice, toolkit), **more)), toolkit)


def rescale(plan: Plan, choice: Choice, toolkit: Toolkit, scale: float) -> Plan:
    """The plan that was made for `choice`, at another multiple of the targets' nonzeros."""
    if scale == choice.scale:
        return plan
    request = _request(replace(choice, formulation=plan.formulation, scale=scale), toolkit)
    planner = toolkit.load_planner()
    if hasattr(planner, "rescale"):
        made = planner.rescale(plan, request, choice.scale)
    else:
        made = planner.plan(request)
    return _resolved(replace(plan, settings=made.settings), toolkit)


def _request(choice: Choice, toolkit: Toolkit) -> PlanRequest:
    if not (math.isfinite(choice.scale) and choice.scale > 0):
        raise MilpkitError(f"The scale must be a positive number, not {choice.scale}.")
    instances = [target.instance for target in choice.targets]
    if choice.formulation is None and not instances:
        raise MilpkitError("Name some target files, or a formulation; `milpkit library list` shows them.")
    find_formulation = command_attribute("find_formulation")
    return PlanRequest(
        instances,
        toolkit,
        None if choice.formulation is None else find_formulation(choice.formulation, toolkit, instances),
        dict(choice.parameters or {}),
        choice.scale,
        [target.name for target in choice.targets],
        choice.max_nonzeros,
        given_up=choice.given_up,
    )


def _resolved(made: Plan, toolkit: Toolkit) -> Plan:
    if not made.settings:
        raise MilpkitError(f"The planner {toolkit.planner!r} gave no settings for {made.formulation.name}.")
    return replace(made, settings=tuple(map(made.formulation.resolve, made.settings)))


def inspector_of(plan: Plan, targets: Sequence[Target], toolkit: Toolkit) -> Inspector | None:
    make = plan.checks and getattr(toolkit.load_planner(), "inspector", None)
    return make([target.instance for target in targets], plan) if make else None


def held_by(toolkit: Toolkit) -> list[tuple[str, Formulation]]:
    """Each library's formulations. A library that fails hides no other."""
    held = []
    for choice, library in toolkit.load_libraries().items():
        try:
            held += [(choice, formulation) for formulation in library.formulations()]
        except Exception as error:
            log.warning("Not using %s: %s", choice, error)
    return held
