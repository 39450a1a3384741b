"""Decides what may be claimed of a plan, and says it in plain words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from milpkit import Claim, Formulation, Plan
from milpkit_plugins.checks.novelty import Shared
from milpkit_plugins.structure import PATTERN

from .inspection import changes_among
from .vetting import Examination, Vetted, Vetter

EXPLAINED_ENOUGH = 0.9
FEW_BROKEN, FEWEST_TARGETS = 3, 3
"""A model whose free draws break the wiring, and more facts than this, is misread. With fewer targets, so
may any be that needs a part held."""
MOST_LISTED = 5


def is_offered_as_the_model(formulation: Formulation) -> bool:
    return formulation.models_targets or formulation.explained >= EXPLAINED_ENOUGH


def claim_of(vetted: Vetted, examination: Examination, targets: int) -> Claim:
    """`examination` is that at the settings that the run will use."""
    if examination.broken:
        return "none"
    drawn, is_read_right = vetted.if_drawn, True
    if drawn is not None:
        is_read_right = targets >= FEWEST_TARGETS and (
            drawn.is_wired_alike or len(drawn.broken) <= FEW_BROKEN
        )
    if vetted.formulation.has_inferred_names:
        is_read_right = drawn is None  # Indices that were only inferred must need nothing held.
    is_read_right = is_read_right and not vetted.formulation.is_in_doubt
    is_model = is_offered_as_the_model(vetted.formulation) and is_read_right
    return "own-model" if is_model and not examination.shared.is_near_copy else "variation"


def with_claim(plan: Plan, vetted: Vetted, examination: Examination, vetter: Vetter) -> Plan:
    formulation, shared, targets = plan.formulation, examination.shared, len(vetter.targets)
    changes = changes_among(formulation, plan.settings, vetted.settings)
    claim, facts = claim_of(vetted, examination, targets), len(vetter.checker.asked(changes))
    files = f"your {targets} files" if targets > 1 else "your file"
    variation = "near-copies" if shared.is_near_copy else "careful variations"
    broken = _listed(examination.broken, "; ")
    sentences = {
        "own-model": ["These are your own model, with new data."],
        "variation": [f"These are {variation} of {files}."],
        "none": [f"These are not your model. Unlike in {files}, it is not so that {broken}."],
    }[claim]
    is_reordered = bool(formulation.held) and shared.generated == 1
    drawn = [part for part in formulation.drawn if part != PATTERN or examination.has_new_pattern]
    drawn = [] if is_reordered else drawn
    if drawn:
        sentences.append(f"Drawn anew: {_listed(drawn)}.")
    if is_reordered:
        sentences.append("Nothing could be drawn anew; only the order of the rows and variables changes.")
    elif formulation.held:
        sentences.append(
            f"Kept from one of your files: {_listed(formulation.held)}, beside all that they share."
        )
    elif is_offered_as_the_model(formulation):
        sentences.append("Kept: all that your files share.")
    if claim != "own-model":
        sentences.append(_overlap(shared))
    checked = "" if claim == "none" else f"checked against {facts} facts of {files}, and "
    sentences.append(f"Each instance is {checked}shown feasible.")
    checks: dict[str, Any] = {
        "facts": facts,
        "changes": sorted(changes),
        "broken": list(examination.broken),
        "drawn": drawn,
        "held": list(formulation.held),
        "broken_if_drawn": list(vetted.broken_if_drawn[:MOST_LISTED]),
        "shared": round(shared.generated, 3),
        "shared_among_targets": shared.targets and round(shared.targets, 3),
        "own_settings": list(map(dict, vetted.settings)),
    }
    return replace(plan, claim=claim, account=" ".join(sentences), checks=checks)


def as_a_library_model(plan: Plan, is_fitted: bool) -> Plan:
    what = f"These are the library's model {plan.formulation.name}, under its own names"
    if is_fitted:
        what += ", and not your own model. It is fitted to the sizes and statistics of your files"
        what += "" if plan.verdict == "given" else f", with the verdict {plan.verdict}"
    account = f"{what}. All data are drawn anew, and each instance is shown feasible."
    return replace(plan, claim="library-model", account=account)


def _overlap(shared: Shared) -> str:
    among = "" if shared.targets is None else f", where your files share {shared.targets:.0%} with each other"
    return f"An instance shares about {shared.generated:.0%} of its data with one of your files{among}."


def _listed(items: Sequence[str], separator: str = ", ") -> str:
    more = len(items) - MOST_LISTED
    return separator.join(items[:MOST_LISTED]) + (f"{separator}and {more} more" if more > 0 else "")
