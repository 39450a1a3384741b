"""Declines files whose names show no model."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from milpkit import Instance, MilpkitError
from milpkit_plugins.recovery.stack import BARE, Family, Labelling, Stack, spread_sample

from .reading import Reading

SERIAL = re.compile(r"(_?[^\W\d_]{0,3}_?|X_INTRODUCED_|p_lin_)\d+_?")
"""Names that only count. The two long ones are MiniZinc's."""
CUT = re.compile(r"@[0-9a-f]+$")
MOST_FAMILIES = 250


def check_names(targets: Sequence[Instance]) -> None:
    """Refuses files whose names only count or are cut short, from a glance at a few."""
    for target in targets:
        if target.column_names is None or target.row_names is None:
            raise MilpkitError("The variables and rows have no names.")
    stems = []
    for names in (targets[0].column_names, targets[0].row_names):
        assert names is not None
        found = [SERIAL.fullmatch(names[k]) for k in spread_sample(len(names), 300).tolist()]
        [(stem, count)] = Counter(match and match[1] for match in found).most_common(1)
        stems.append(stem if count >= 0.97 * len(found) else None)
    if stems[0] is not None and (stems[1] or "?").strip("_").lower() in BARE:
        raise MilpkitError(f"The names only count the variables and rows ({stems[0]}1, {stems[1]}1, ...).")
    names = targets[0].column_names or ()
    if np.mean([bool(CUT.search(names[k])) for k in spread_sample(len(names), 300).tolist()]) > 0.5:
        raise MilpkitError(
            "The names of the variables seem to be cut short or coded, so their labels are lost."
        )


def check_labels(reading: Reading) -> None:
    """Leaves the reading as it is, if it has few families."""
    if (count := len(reading.variables) + len(reading.rows)) > MOST_FAMILIES:
        raise MilpkitError(f"The names fall into {count} families, too many for one model.")


def is_cut(family: Family) -> bool:
    return "@" in "".join(family.pieces)  # How ZIMPL marks a name that it has cut short.


def check_one_model(stack: Stack, labelling: Labelling) -> None:
    """Refuses targets of which one has most of its variables, or nonzeros, in families that others lack."""
    for kind, families, weights in (
        ("variables", labelling.variables, np.ones(len(stack.cost))),
        ("rows", labelling.rows, stack.lengths),
    ):
        names = np.unique([family.name for family in families], return_inverse=True)[1]
        counts = np.array([np.bincount(f.file, weights[f.members] + 1e-9, stack.files) for f in families])
        odd = np.array([(counts[names == name].sum(axis=0) == 0).any() for name in names])
        if (counts[odd].sum(axis=0) > counts.sum(axis=0) / 2).any():
            family = families[int(np.argmax(counts.sum(axis=1) * odd))]
            raise MilpkitError(f"The targets are not of one model: only some have the {kind} {family.name}.")
