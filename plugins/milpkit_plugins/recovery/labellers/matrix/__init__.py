"""The labeller that reads the matrix, for targets whose names hold no labels.

It finds the families of the variables, then their indices, and then the sets and their members. The rows take
their labels from their variables. Where the evidence is divided, each reading is tried on a few files.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.recovery.inference import Recovery, infer
from milpkit_plugins.recovery.stack import Labelling, Stack

from .clocks import dated_by_departure
from .families import by_type, refinements
from .hints import has_unnamed_variables, stems_and_positions
from .incidence import Incidence, Wiring
from .indices import IndexSearch
from .members import numbered_indices
from .regularity import (
    FEW_LISTS,
    LEAST_PLACED,
    MOST_LISTS,
    Irregular,
    check_outline,
    doubts_about,
    with_doubts_about_lists,
)
from .spelling import labelling_of

__all__ = ["from_matrix", "has_unnamed_variables", "with_doubts_about_lists"]

SAMPLE = 15_000
"""Readings are compared on files with about so many nonzeros."""
LIST_HANDICAP = 1.05
"""Each list, or sparse set, costs this factor. Formulas come later, and shorten whole tables more."""
LESS_LIKELY = 1.1
"""Later proposals cost this factor. They tend to mix families, which does more harm than to split one."""
MOST_TRIALS, MOST_FAILURES = 6, 2
MOST_CLASSES = 40
"""Of rows. People's models have fewer, so more are a sign of wrong families."""


@dataclass(frozen=True)
class Trial:
    """A reading of all the targets, and what it makes of the sample."""

    wiring: Wiring
    bold: bool
    labelling: Labelling
    outline: Recovery

    @property
    def lists(self) -> int:
        return len(self.outline.model.relations)

    @property
    def bits(self) -> float:
        return self.outline.bits * LIST_HANDICAP**self.lists


def from_matrix(stack: Stack, only_regular: bool = False) -> Labelling:
    """Raises MilpkitError, with the reason, if there is no labelling.

    A matrix whose pattern is mostly data can be labelled too; with `only_regular`, only a plain one.
    """
    coarsest = by_type(Incidence(stack), *stems_and_positions(stack))
    doubts = doubts_about(coarsest, only_regular)
    if not coarsest.is_shared:
        raise MilpkitError("The targets have different kinds of row, so their matrices are not of one model.")
    if coarsest.row_class.max() >= MOST_CLASSES:
        raise Irregular(f"its rows are of over {MOST_CLASSES} kinds")
    files = _sample(stack)
    trials = list(islice(_trials(coarsest, files, MOST_LISTS), MOST_TRIALS))
    if not (trials or only_regular):
        trials = list(islice(_trials(coarsest, files, None), 1))
    if not trials:
        raise Irregular(f"no indices that it suggests give a model with at most {MOST_LISTS} lists")
    best = min(trials, key=lambda each: each.bits * (1 if each.wiring is trials[0].wiring else LESS_LIKELY))
    if only_regular:
        check_outline(best.outline)
    found = best.labelling if len(files) == stack.files else _labelled(IndexSearch(best.wiring, best.bold))
    if best.lists > FEW_LISTS:
        doubts.append(f"It takes {best.lists} lists to place the nonzeros, so an index may be wrong.")
    found.is_sure &= not doubts
    found.doubts += doubts
    return found


def _sample(stack: Stack) -> np.ndarray:
    """The smallest files that reach the sample's size between them."""
    sizes = np.array([target.size.nonzeros for target in stack.targets])
    order = np.argsort(sizes, kind="stable")
    return np.sort(order[: 1 + np.searchsorted(np.cumsum(sizes[order]), SAMPLE)])


def _trials(coarsest: Wiring, files: np.ndarray, most_lists: int | None) -> Iterator[Trial]:
    """Stops at families that need hardly a list, or once failures show that none are likely to."""
    sample = Incidence(Stack([coarsest.incidence.stack.targets[file] for file in files]))
    failures, is_settled = 0, False
    for rivals in refinements(coarsest):
        for wiring in rivals:
            if wiring.row_class.max() >= MOST_CLASSES or not wiring.is_shared:
                continue
            for bold, labelling in _readings(wiring.within(files, sample)):
                if outline := _outline(sample.stack, replace(labelling, most_lists=most_lists)):
                    yield (trial := Trial(wiring, bold, labelling, outline))
                    is_settled |= trial.lists <= FEW_LISTS and outline.explained() >= LEAST_PLACED
                elif (failures := failures + 1) == MOST_FAILURES:
                    return
        if is_settled:
            return


def _readings(wiring: Wiring) -> Iterator[tuple[bool, Labelling]]:
    """The cautious labelling, and the bold one if there is one."""
    yield False, _labelled(search := IndexSearch(wiring))
    if search.has_bolder_reading:
        yield True, _labelled(IndexSearch(wiring, bold=True))


def _outline(stack: Stack, labelling: Labelling) -> Recovery | None:
    if len(labelling.rows) <= MOST_CLASSES:
        with suppress(MilpkitError):
            return infer(stack, labelling, formulas=False)
    return None


def _labelled(search: IndexSearch) -> Labelling:
    wiring, indices = search.wiring, search.indices()
    labelling = labelling_of(wiring, dated_by_departure(wiring, numbered_indices(wiring, indices)))
    if search.leaves_groups(indices):
        labelling.is_sure = False
        labelling.doubts.append(
            "The members of a set fall into groups of unequal sizes, so an index may be missing."
        )
    return labelling
