"""A member whose names break the pattern, as with `x9` for `make_Käse_1`, belongs where its rows say."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family
from milpkit_plugins.structure.hashing import colour, grouped, ranks, set_colour, varies

from .reading import Reading, merged, present
from .refusals import SERIAL, is_cut

LABEL = "unnamed{}"
ROUNDS = 4


def place_misnamed(reading: Reading) -> None:
    """Leaves no oddly named variables that are built just like the members of a set. They become members."""
    sets = {frozenset(present(column).tolist()) for family in reading.variables for column in family.labels}
    # Only a label that is no plain number can trouble a tool.
    words = (each for each in sets if len(each) > 1 and not reading.words[min(each)].isdecimal())
    for members in sorted(map(sorted, words), key=lambda each: (-len(each), each)):
        axes = {
            f: axis for f in reading.variables for axis, c in enumerate(f.labels) if np.isin(c, members).any()
        }
        odd = [family for family in reading.variables if family not in axes and _is_odd(family, axes)]
        if not (odd and axes):
            continue
        misnamed = np.sort(np.concatenate([family.members for family in odd]))
        peers = _peers(misnamed, axes, reading)
        if peers is not None and reading.assume(f"{odd[0].example()} is of another family", True):
            others = [family for family in reading.variables if family not in odd]
            reading.variables, reading.misnamed = (
                _with_misnamed(misnamed, peers, others, axes, reading),
                misnamed,
            )
            return


def _is_odd(family: Family, regular: Iterable[Family]) -> bool:
    """Whether its names only count, are cut short, or begin as those of a regular family do."""
    name = family.example()
    starts = tuple(each.pieces[0] for each in regular if each.pieces[0] and not each.pieces[0][-1].isalpha())
    return bool(SERIAL.fullmatch(name)) or is_cut(family) or name.startswith(starts)


def _peers(misnamed: np.ndarray, axes: dict[Family, int], reading: Reading) -> np.ndarray | None:
    """For each misnamed variable, a variable whose name differs from its true one only on these axes.

    Colours spread from the variables and rows that all members share, until they tell the other labels apart.
    """
    stack, rows = reading.stack, reading.parsed.entry_rows
    named = np.concatenate([family.members for family in axes])
    member, place = np.full(len(stack.cost), -1), np.zeros(len(stack.cost), np.uint64)
    for family, axis in axes.items():
        rest = [column for k, column in enumerate(family.labels) if k != axis]
        member[family.members], place[family.members] = (
            family.labels[axis],
            colour(family.file, family.members[0], *rest),
        )
    is_shared = member < 0
    is_shared[misnamed] = False
    known = member[stack.columns] >= 0
    row_colours = np.zeros(len(stack.lengths), int)
    shared_rows = rows[known][varies(rows[known], member[stack.columns[known]])]
    row_colours[shared_rows] = shared_rows + 1
    colours = colour(stack.column_file, stack.integral, is_shared * np.arange(1, len(member) + 1))
    signs = stack.values > 0
    for _ in range(ROUNDS):
        row_colours = colour(
            row_colours,
            stack.senses,
            set_colour(rows, colour(colours[stack.columns], signs), len(row_colours)),
        )
        colours = colour(colours, set_colour(stack.columns, colour(row_colours[rows], signs), len(colours)))
        numbers = grouped(colours)
        found = Keys([numbers[named]]).find([numbers[misnamed]])
        if (found < 0).any():
            return None
        if not varies(numbers[named], place[named])[found].any():
            return named[found]
    return None


def _with_misnamed(
    misnamed: np.ndarray,
    peers: np.ndarray,
    others: Sequence[Family],
    axes: dict[Family, int],
    reading: Reading,
) -> list[Family]:
    """Misnamed variables with the same peer are different members, in their order."""
    rank = ranks(peers)
    names = [name for target in reading.stack.targets for name in target.column_names or ()]
    parts = {}
    for family in (each for each in axes if np.isin(peers, each.members).any()):
        mine = np.flatnonzero(np.isin(peers, family.members))
        parts[family] = mine, family.take(np.searchsorted(family.members, peers[mine]))
    texts = np.empty(len(misnamed), object)
    for family, (mine, new) in parts.items():
        for k, label in zip(mine.tolist(), new.labels[axes[family]].tolist(), strict=True):
            texts[k] = _in_place_of(reading.words[label], names[peers[k]], names[misnamed[k]])
    file = reading.stack.column_file[misnamed]
    labels = reading.words.numbers(texts)
    if not all(texts) or Keys([file, labels]).count_unique() > Keys([file, rank]).count_unique():
        labels = reading.words.numbers(LABEL.format(k + 1) for k in range(rank.max() + 1))[rank]
    whole = {}
    for family, (mine, new) in parts.items():
        new.members, new.labels[axes[family]] = misnamed[mine], labels[mine]
        whole[family] = merged([family, new])
    return [whole.get(family, family) for family in others]


def _in_place_of(label: str, peer: str, odd: str) -> str:
    """What the odd name has where its peer's has the label, if the two are otherwise the same."""
    before, _, after = peer.rpartition(label)
    fits = odd.startswith(before) and odd.endswith(after)
    return odd[len(before) : len(odd) - len(after)] * fits
