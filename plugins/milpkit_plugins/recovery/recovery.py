"""Asks the labellers for their proposals, and keeps the one whose model is shortest."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from milpkit import Instance, MilpkitError

from .decisions import UNDECIDED, Decisions
from .decisions.sets import unfollowed, with_decided_sets
from .inference import Recovery, infer
from .labellers.matrix import from_matrix, has_unnamed_variables, with_doubts_about_lists
from .labellers.names import from_names
from .stack import Labelling, Refused, Stack

OWN_NAMES = 1.1
"""A model under inferred names must be so many times shorter than one under the targets' own."""


def recover_model(
    targets: Sequence[Instance],
    least: float = 0.0,
    decisions: Decisions = UNDECIDED,
    wording: Callable[[Stack, Labelling], Labelling] | None = None,
) -> Recovery:
    """Gives up early if less than the share `least` of the nonzeros could be drawn afresh.

    `wording` may give better names to a labelling whose names are inferred.
    """
    if len({target.sense for target in targets}) > 1:
        raise MilpkitError("Some targets minimise and others maximise, so they are not of one model.")
    if not all(target.size.nonzeros for target in targets):
        raise MilpkitError("A target has no constraints.")
    stack = Stack(targets)
    labellings = _proposals(stack, least, decisions)
    following = [each for each in labellings if not unfollowed(each, decisions)]
    labelling = shortest(stack, following or labellings, least)
    if wording and labelling.inferred:
        labelling = wording(stack, labelling)
    if patterns := unfollowed(labelling, decisions):
        raise Refused(f"No family of names has the pattern {patterns[0]}.")
    recovery = infer(stack, with_decided_sets(stack, labelling, decisions), least, decisions=decisions)
    return with_doubts_about_lists(recovery) if labelling.inferred else recovery


def _proposals(stack: Stack, least: float, decisions: Decisions) -> list[Labelling]:
    """The matrix is asked only where names fail, or some of them only count."""
    labellings: list[Labelling] = []
    refusals = []
    try:
        labellings += from_names(stack, decisions)
    except Refused:
        raise
    except MilpkitError as error:
        refusals.append(str(error))
    if refusals or has_unnamed_variables(stack.targets[0]):
        try:
            inferred = from_matrix(stack, only_regular=least > 0)
            if all(_detail(inferred) > _detail(each) for each in labellings):
                labellings.append(inferred)
        except MilpkitError as error:
            refusals.append(str(error))
    if not labellings:
        raise MilpkitError(" ".join(refusals))
    return labellings


def _detail(labelling: Labelling) -> int:
    """Its families of variables and their labels. Without more of these, inferred names gain nothing."""
    return sum(1 + len(family) * len(family.labels) for family in labelling.variables)


def shortest(stack: Stack, labellings: Sequence[Labelling], least: float = 0.0) -> Labelling:
    """The labelling whose structure takes the fewest bits."""
    if len(labellings) == 1:
        return labellings[0]
    outlines, errors = {}, []
    for labelling in labellings:
        try:
            bits = infer(stack, labelling, least, formulas=False).bits
            outlines[labelling] = bits * OWN_NAMES if labelling.inferred else bits
        except MilpkitError as error:
            errors.append(error)
    if not outlines:
        raise errors[0]
    return min(outlines, key=outlines.__getitem__)
