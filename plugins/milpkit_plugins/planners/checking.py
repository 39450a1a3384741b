"""Settles a vetted offer at what the user asks for, and checks that it is sound there too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from milpkit import Formulation, MilpkitError, Plan, PlanRequest, Values

from .claims import with_claim
from .fitting.selection import Fit
from .oversize import Oversized
from .settling import settle
from .vetting import FEASIBLE, Vetted, Vetter

Check: TypeAlias = Callable[[Plan, Vetted, Fit | None, PlanRequest, Vetter], Plan]


class Unsound(MilpkitError):
    """The offer could do what is asked only by breaking the targets' facts."""


def checked_plan(plan: Plan, vetted: Vetted, fit: Fit | None, request: PlanRequest, vetter: Vetter) -> Plan:
    """`plan` has the formulation as it was offered, and no settings yet.

    Facts that only the user's own data values break give way to them, and the claim then says so.
    """
    if broken := vetted.examination.broken:
        raise Unsound(f"Its samples break the fact that {broken[0]}.")
    if request.scale == 1 and not request.parameters and not fit:
        plan = replace(plan, formulation=vetted.formulation, settings=tuple(vetted.settings))
        return with_claim(plan, vetted, vetted.examination, vetter)
    try:
        formulation, settings, _ = settle(vetted.formulation, request, fit)
    except MilpkitError as error:
        if isinstance(error, Oversized) or vetted.formulation is plan.formulation:
            raise
        raise Unsound(str(error)) from None
    examination = vetter.examined(formulation, settings, vetted.settings, solve=False)
    if examination.broken:
        data = {p.name: p.default for p in formulation.parameters if p.role == "data"}
        unset = {name: data[name] for name in request.parameters if name in data}
        without = [{**values, **unset} for values in settings]
        if broken := vetter.examined(formulation, without, vetted.settings, solve=False).broken:
            raise Unsound(
                f"{_asked(formulation, settings, vetted.settings)}, it is no longer so that {broken[0]}."
            )
    return with_claim(replace(plan, formulation=formulation, settings=settings), vetted, examination, vetter)


def unsound_plan(plan: Plan, vetted: Vetted, fit: Fit | None, request: PlanRequest, vetter: Vetter) -> Plan:
    """For a library that the user has named: with nothing held, and with whatever claim that earns."""
    formulation, settings, _ = settle(plan.formulation, request, fit)
    own = [{name: values[name] for name in settings[0] if name in values} for values in vetted.settings]
    examination = vetter.examined(formulation, settings, own, solve=False)
    # What failed at the targets' size is not mended by a size at which fewer facts are asked.
    broken = examination.broken or vetted.broken_if_drawn
    examination = replace(examination, broken=[fact for fact in broken if fact != FEASIBLE])
    vetted = Vetted(formulation, own, examination)
    return with_claim(replace(plan, formulation=formulation, settings=settings), vetted, examination, vetter)


def _asked(formulation: Formulation, settings: Sequence[Values], own: Sequence[Values]) -> str:
    usual = list(map(formulation.resolve, own))
    sizes = [p.name for p in formulation.parameters if p.role == "size"]
    moved = [n for n in sizes if any(all(v[n] != known[n] for known in usual) for v in settings)]
    if not moved:
        return "With those settings"
    return (
        f"{' and '.join(moved)} cannot change soundly: at {', '.join(f'{n}={settings[0][n]}' for n in moved)}"
    )
