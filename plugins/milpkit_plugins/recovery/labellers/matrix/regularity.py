"""Declines a matrix whose pattern follows no indices, as early as that shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.inference import Recovery
from milpkit_plugins.recovery.labellers.counted import MOST_APART
from milpkit_plugins.structure.hashing import colour, components, group_sizes, grouped, varies

from .incidence import Term, Wiring
from .partitions import Partition
from .rows import DENSE

LEAST_REGULAR, LEAST_PLACED = 0.5, 0.9
"""Shares of the nonzeros: those that indices could account for, and those that they then do."""
FEW_LISTS, MOST_LISTS = 2, 6
"""Wrong indices are made up for by sparse sets, of which people's models have a few."""
FEWEST_FILES = 3
RUNS_BEYOND_CHANCE = 0.15
"""A share of a list's tuples. For a short list, four standard deviations of chance are more."""


class Irregular(MilpkitError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The matrix has no regular structure: {cause}.")


def doubts_about(wiring: Wiring, only_regular: bool) -> list[str]:
    """A pattern that follows no index may be data, as a set cover's is. Only several plain files show so."""
    if (share := _regular_share(wiring)) >= LEAST_REGULAR:
        return []
    is_plain = wiring.row_class.max() < FEW_LISTS and wiring.incidence.stack.files >= FEWEST_FILES
    if only_regular and not is_plain:
        raise Irregular(f"{1 - share:.0%} of its nonzeros follow no index")
    return [f"{1 - share:.0%} of the nonzeros follow no index, so they are taken for data."]


def check_outline(outline: Recovery) -> None:
    # A list or two may yet prove to be the zeros of a table.
    if len(outline.model.relations) > FEW_LISTS and (share := outline.explained()) < LEAST_PLACED:
        raise Irregular(f"{1 - share:.0%} of its nonzeros follow no index")


def _regular_share(wiring: Wiring) -> float:
    """The share of the nonzeros in terms that are dense, even, in blocks, sliding, or as short as an edge.

    The rest connect their rows and variables at random, as a set cover does.
    """
    stack, regular = wiring.incidence.stack, 0
    for rows in wiring.classes:
        for term in rows.terms:
            if np.bincount(term.rows).max() <= MOST_APART or _has_windows(term):
                regular += len(term.rows)
                continue
            file = wiring.file(term.family)
            if _is_a_design(term, stack.row_file[rows.rows], file):
                regular += len(term.rows)
                continue
            block = components(term.columns, len(file) + term.rows, len(file) + len(rows))[: len(file)]
            blocks = Partition(np.where(np.bincount(term.columns, minlength=len(file)), block, -1))
            widths = np.bincount(file[blocks.covered], minlength=stack.files)
            is_dense = len(term.rows) >= DENSE * widths[stack.row_file[rows.rows]].sum()
            regular += len(term.rows) * (is_dense or blocks.tells_something(file))
    return regular / len(stack.values)


def _is_a_design(term: Term, row_file: np.ndarray, file: np.ndarray) -> bool:
    """Whether a file's rows are of one length and its variables of one degree, as with all subsets."""
    sides = ((row_file, term.rows), (file, term.columns))
    return not any(varies(files, np.bincount(places, minlength=len(files))).any() for files, places in sides)


def _has_windows(term: Term) -> bool:
    """Whether the variables of a row are mostly in the next row too."""
    cell = term.columns * (term.rows.max() + 2) + term.rows
    repeated = 2 * len(cell) - 1 - grouped(np.append(cell, cell + 1)).max()
    return bool(2 * repeated > len(cell))


def with_doubts_about_lists(recovery: Recovery) -> Recovery:
    """Lists stand for data, such as which sites cover which towns. Those that do not may hide an index."""
    relations, data = recovery.model.relations, recovery.data
    doubts = [
        f"The list {name} has a pattern that no rule gives, so an index may be missing."
        for name, relation in relations.items()
        if _has_runs(data.relations[name], [data.sets[index.set.name].size for index in relation.indices])
    ]
    return replace(recovery, notes=[*doubts, *recovery.notes], is_sure=recovery.is_sure and not doubts)


def _has_runs(keys: Keys, sizes: Sequence[np.ndarray]) -> bool:
    """Whether a tuple's successor along some axis is listed far more often than chance has it.

    A map, such as from towns to regions, has runs if it is sorted, and a dense list if its gaps are.
    """
    file, *labels = keys.columns
    lines = [group_sizes(colour(file, *labels[:axis], *labels[axis + 1 :])) for axis in range(len(labels))]
    if len(labels) < 2 or any(line.max() == 1 for line in lines):
        return False
    for axis, (line, size) in enumerate(zip(lines, sizes, strict=True)):
        chance = ((line - 1) / size[file]).mean()
        successors = [file, *(each + (k == axis) for k, each in enumerate(labels))]
        excess = (keys.find(successors) >= 0).mean() - chance
        if chance < 1 / 2 and excess > max(RUNS_BEYOND_CHANCE, 2 / np.sqrt(len(keys))):
            return True
    return False
