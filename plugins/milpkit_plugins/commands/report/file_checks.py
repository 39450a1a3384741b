"""The checks that need no solver: fixed and varying numbers, novelty, structure and size."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from .check import Check, Figures, advised, span

LEAST_STRUCTURE, SIZE_FACTOR, LEAST_DISTANCE = 0.75, 1.5, 0.5


def fixed_numbers(figures: Figures) -> Check:
    name, variation = "fixed numbers", figures["variation"]
    fixed, count = variation["fixed"], len(figures["files"]["generated"])
    remedy = "Try --library series."
    if variation["reshaped"]:
        words = f"{variation['reshaped']} of {count} have other rows or variables"
        return Check(name, False, words, "all have the same rows and variables", remedy)
    if variation["by_place"]:
        strays, own = float(np.mean(fixed["generated"])), float(np.mean(fixed["targets"] or 0))
        held = f"{fixed['numbers']:,} are fixed" + (
            f"; one changes {own:,.0f} that the rest share" if fixed["targets"] else ""
        )
        # Two targets show only some of what varies.
        passed = strays <= (2 * own if fixed["targets"] else fixed["varying"]) + 0.01 * fixed["varying"]
        return advised(Check(name, passed, f"each changes {strays:,.0f} of them", held), remedy)
    if not fixed["tables"] or len(figures["files"]["targets"]) < 2:
        return Check(name, None, note="The targets show no table that is fixed.", needed=False)
    words = f"{len(fixed['changed'])} changed{_listed(fixed['changed'])}"
    held = f"{fixed['tables']} tables are constant"
    return advised(Check(name, not fixed["changed"], words, held), "Try another --library.")


def varying_numbers(figures: Figures) -> Check:
    tables = figures["variation"]["tables"]
    if not tables:
        return Check("varying numbers", None, note="The targets have no table that varies.", needed=False)
    off = [table["name"] for table in tables if not table["passed"]]
    words = f"{len(off)} unlike the targets'{_listed(off)}"
    targets = "1 table varies" if len(tables) == 1 else f"{len(tables)} tables vary"
    return advised(Check("varying numbers", not off, words, targets), "See their pictures in the page.")


def _listed(names: Sequence[str]) -> str:
    return f": {', '.join(names[:3])}{' and others' if names[3:] else ''}" if names else ""


def novelty(figures: Figures) -> Check:
    distance = figures["distance"]
    middle, count = float(np.median(distance["generated"])), len(distance["generated"])
    words = f"median distance {middle:.2f} to the nearest target"
    for key, what in (("copies", "a target"), ("repeats", "another")):
        if distance[key]:
            words += f"; {distance[key]} of {count} copy {what}, or nearly"
    own = distance["targets"]
    targets = f"{span(min(own), max(own), '.2f')} to the nearest other" if own else "too few to compare"
    check = partial(Check, "novelty", generated=words, targets=targets)
    if distance["copies"] or distance["repeats"]:
        return check(False, note="A model that is trained on these sees its targets again.")
    if middle >= min([LEAST_DISTANCE, *own]):
        return check(True)
    if not own:
        return check(None, note="Give a second target, to show how far real files differ.")
    return check(False, note="They stay too near the targets. Raise the variation with --set.")


def structure(figures: Figures) -> Check:
    files, matrix = figures["files"], np.array(figures["similarity"]["structure"])
    count = len(files["targets"])
    nearest = matrix[count:, :count].max(axis=1).mean()
    own = (matrix[:count, :count] - 2 * np.eye(count)).max(axis=1)
    words = f"likeness {nearest:.2f} to the nearest target"
    targets = (
        f"{span(own.min(), own.max(), '.2f')} to the nearest other" if count > 1 else "too few to compare"
    )
    real, made = ({facts["sense"] for facts in files[group]} for group in ("targets", "generated"))
    if made - real:
        words, targets = f"{words}, but they {min(made - real)}imise", f"{targets}; they {min(real)}imise"
    passed = nearest >= LEAST_STRUCTURE and made <= real
    # A variation copies a target, so it is no remedy for files that must be anonymous.
    remedy = "" if figures["intent"]["anonymous"] else " Try --library derived."
    return advised(Check("structure", bool(passed), words, targets), f"This is another model.{remedy}")


def size_check(figures: Figures) -> Check:
    real, made = (
        np.log([[max(1, facts[key]) for key in ("variables", "constraints", "nonzeros")] for facts in group])
        for group in figures["files"].values()
    )
    scale = figures["intent"]["scale"]
    # Scaling multiplies the nonzeros; rows and variables may each take any part of that.
    ends = real + np.log([1, 1, scale]), real + np.log(scale)
    low, high = np.minimum(*ends).min(axis=0), np.maximum(*ends).max(axis=0)
    factor = np.exp(np.median(np.maximum(low - made, made - high).max(axis=1).clip(0)))
    words = f"median {np.exp(np.median(made[:, 2])):,.0f} nonzeros"
    if factor > SIZE_FACTOR:
        words += f"; {factor:.1f}x off in rows, variables or nonzeros"
    targets = span(np.exp(real[:, 2].min()), np.exp(real[:, 2].max()), ",.0f")
    targets += f", times the {scale:g} asked for" if scale != 1 else ""
    check = Check("size", bool(factor <= SIZE_FACTOR), words, targets)
    return advised(check, "If that is intended, give the report --scale.")
