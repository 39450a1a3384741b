"""Each check sets a figure of the generated instances beside the targets' own."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

LEAST_STRUCTURE, SIZE_FACTOR, LEAST_DISTANCE = 0.75, 1.5, 0.5
EFFORT_FACTOR, TIME_FACTOR, PRESOLVE_POINTS = 2.5, 3.0, 0.15
INSTANT = 0.1
"""CPU seconds below which effort is noise."""
LONGER = "Give the solver longer, with --solve and --time-limit."
Figures = dict[str, Any]
Range = tuple[float, float]


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool | None
    """None if it was not run, or could not decide."""
    generated: str = ""
    targets: str = ""
    note: str = ""
    """What to do about a failure, or why there is no result."""
    needed: bool = True
    """False if the verdict can do without a result."""


def checks_of(figures: Figures) -> list[Check]:
    intent, size = figures["intent"], _size(figures)
    asked = f"--scale {intent['scale']:g}" if intent["scale"] != 1 else ""
    if not size.passed and (intent["tuned"] or intent["set"]):
        asked = "a difficulty" if intent["tuned"] else f"--set {intent['set'][0]}"
        size = _excused(size, asked)
    if intent["tuned"]:
        asked = "" if intent["as_hard"] else "a difficulty"
    behaviour = [
        _excused(check, asked) if asked and check.name in ("effort", "solve time") else check
        for check in _behaviour(figures)
    ]
    return [*behaviour, _fixed(figures), _varying(figures), _novelty(figures), _structure(figures), size]


def _excused(check: Check, asked: str) -> Check:
    return replace(check, passed=None, note=f"The run asked for {asked}.", needed=False)


def _behaviour(figures: Figures) -> Iterator[Check]:
    if not figures["solver"]:
        for name in ("feasibility", "LP gap", "presolve", "effort"):
            yield Check(name, None, note="No solver was run; leave out --no-probe.")
        return
    real, made = (
        [f["solve"] for f in figures["files"][group] if "solve" in f] for group in ("targets", "generated")
    )

    def compared(
        name: str, bounds: Callable[[Figures], Range], band: Callable[[float], Range], form: str
    ) -> Check:
        return _compared(name, list(map(bounds, real)), list(map(bounds, made)), band, form)

    def spent(key: str) -> Callable[[Figures], Range]:
        return lambda r: _known(
            r[key], r[key] if r["status"] in ("optimal", "infeasible", "unbounded") else None
        )

    yield _feasibility(real, made)
    gap = compared(
        "LP gap",
        lambda r: _known(r["least_root_gap"], r["root_gap"]),
        lambda usual: (0.67 * usual - 0.02, 1.33 * usual + 0.02),
        ".1%",
    )
    yield _advised(gap, "The solver meets another problem. Try another --library.")
    presolve = compared(
        "presolve",
        lambda r: _known(r["presolved"], r["presolved"]),
        lambda usual: (usual - PRESOLVE_POINTS, usual + PRESOLVE_POINTS),
        ".0%",
    )
    if all(result["presolved"] is None for result in real + made):
        presolve = Check("presolve", None, note="The solver does not report it.", needed=False)
    yield _advised(presolve, "The models differ in what is redundant. Try another --library.")
    instant = all(np.median([spent("seconds")(r)[1] for r in group]) < INSTANT for group in (real, made))
    for name, key, factor, form in (
        ("effort", "work", EFFORT_FACTOR, ",.5g"),
        ("solve time", "seconds", TIME_FACTOR, ".2f"),
    ):
        if name == "effort" or figures["solved"]:
            check = compared(name, spent(key), partial(_within, factor), form)
            if instant and not check.passed:
                check = replace(check, passed=True, note=f"Both solve in under {INSTANT} s.")
            yield _advised(check, "Generate with --solve-time same.")


def _within(factor: float, usual: float) -> Range:
    return usual / factor, usual * factor


def _known(low: float | None, high: float | None) -> Range:
    return low or 0.0, math.inf if high is None else high


def _compared(
    name: str, real: list[Range], made: list[Range], band: Callable[[float], Range], form: str
) -> Check:
    """The generated median must lie among the targets, or in the band about their median.

    A solve that was cut short gives only a range, and the check decides only if all of it agrees.
    """
    (lows, highs), (low, high) = np.transpose(real), np.median(made, axis=0).tolist()

    def allowed(values: np.ndarray) -> Range:
        middle = float(np.median(values))
        below, above = band(middle) if middle < math.inf else (middle, middle)
        return min(below, values.min()), max(above, values.max())

    passed = None
    if high < math.inf and allowed(highs)[0] <= low and high <= allowed(lows)[1]:
        passed = True
    elif high < allowed(lows)[0] or low > allowed(highs)[1]:
        passed = False
    middle = _span(low, high, form)
    targets = _span(lows.min(), highs.max(), form).replace("unknown", "not all known")
    if len(real) > 2 and lows.min() < highs.max() and np.median(highs) < math.inf:
        targets += f", median {_span(np.median(lows), np.median(highs), form)}"
    return Check(name, passed, middle if middle == "unknown" else f"median {middle}", targets)


def _span(low: float, high: float, form: str) -> str:
    if high == math.inf:
        return f"{low:{form}} or more" if low else "unknown"
    return " to ".join(dict.fromkeys(format(value, form) for value in (low, high)))


def _advised(check: Check, remedy: str) -> Check:
    return replace(check, note=check.note or {True: "", False: remedy, None: LONGER}[check.passed])


def _feasibility(real: list[Figures], made: list[Figures]) -> Check:
    def counts(results: list[Figures]) -> tuple[int, int, str]:
        faulty = sum(result["status"] in ("infeasible", "unbounded") for result in results)
        solved = sum(result["feasible"] for result in results)
        return (
            faulty,
            solved,
            f"{solved} of {len(results)} have a solution"
            + (f"; {faulty} infeasible or unbounded" if faulty else ""),
        )

    faulty, solved, words = counts(made)
    passed = False if faulty else True if solved == len(made) else None
    return _advised(Check("feasibility", passed, words, counts(real)[2]), "See the list of files.")


def _fixed(figures: Figures) -> Check:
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
        return _advised(Check(name, passed, f"each changes {strays:,.0f} of them", held), remedy)
    if not fixed["tables"] or len(figures["files"]["targets"]) < 2:
        return Check(name, None, note="The targets show no table that is fixed.", needed=False)
    words = f"{len(fixed['changed'])} changed{_listed(fixed['changed'])}"
    held = f"{fixed['tables']} tables are constant"
    return _advised(Check(name, not fixed["changed"], words, held), "Try another --library.")


def _varying(figures: Figures) -> Check:
    tables = figures["variation"]["tables"]
    if not tables:
        return Check("varying numbers", None, note="The targets have no table that varies.", needed=False)
    off = [table["name"] for table in tables if not table["passed"]]
    words = f"{len(off)} unlike the targets'{_listed(off)}"
    targets = "1 table varies" if len(tables) == 1 else f"{len(tables)} tables vary"
    return _advised(Check("varying numbers", not off, words, targets), "See their pictures in the page.")


def _listed(names: Sequence[str]) -> str:
    return f": {', '.join(names[:3])}{' and others' if names[3:] else ''}" if names else ""


def _novelty(figures: Figures) -> Check:
    distance = figures["distance"]
    middle, count = float(np.median(distance["generated"])), len(distance["generated"])
    words = f"median distance {middle:.2f} to the nearest target"
    for key, what in (("copies", "a target"), ("repeats", "another")):
        if distance[key]:
            words += f"; {distance[key]} of {count} copy {what}, or nearly"
    own = distance["targets"]
    targets = f"{_span(min(own), max(own), '.2f')} to the nearest other" if own else "too few to compare"
    if distance["copies"] or distance["repeats"]:
        return Check(
            "novelty", False, words, targets, "A model that is trained on these sees its targets again."
        )
    if middle >= min([LEAST_DISTANCE, *own]):
        return Check("novelty", True, words, targets)
    if not own:
        return Check(
            "novelty", None, words, targets, "Give a second target, to show how far real files differ."
        )
    return Check(
        "novelty", False, words, targets, "They stay too near the targets. Raise the variation with --set."
    )


def _structure(figures: Figures) -> Check:
    files, matrix = figures["files"], np.array(figures["similarity"]["structure"])
    count = len(files["targets"])
    nearest = matrix[count:, :count].max(axis=1).mean()
    own = (matrix[:count, :count] - 2 * np.eye(count)).max(axis=1)
    words = f"likeness {nearest:.2f} to the nearest target"
    targets = (
        f"{_span(own.min(), own.max(), '.2f')} to the nearest other" if count > 1 else "too few to compare"
    )
    real, made = ({facts["sense"] for facts in files[group]} for group in ("targets", "generated"))
    if made - real:
        words, targets = f"{words}, but they {min(made - real)}imise", f"{targets}; they {min(real)}imise"
    passed = nearest >= LEAST_STRUCTURE and made <= real
    return _advised(
        Check("structure", bool(passed), words, targets), "This is another model. Try --library derived."
    )


def _size(figures: Figures) -> Check:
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
    targets = _span(np.exp(real[:, 2].min()), np.exp(real[:, 2].max()), ",.0f")
    targets += f", times the {scale:g} asked for" if scale != 1 else ""
    check = Check("size", bool(factor <= SIZE_FACTOR), words, targets)
    return _advised(check, "If that is intended, give the report --scale.")
