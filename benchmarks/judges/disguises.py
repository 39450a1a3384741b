#!/usr/bin/env python3
"""Does retrieval see one model through the ways in which tools write it?

  disguises.py data/families [milpkit's arguments]

The first file of each family is rewritten, keeping its optimum. For each rewriting, the last line gives
the share of files whose first match is of the same family as before, or its twin.
"""

from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path

import highspy
import numpy as np
from behaviour import loaded
from score import TWINS, milpkit

INF = highspy.kHighsInf


def plain(highs: highspy.Highs) -> None:
    """Only passed through the same writer."""


def objective_variable(highs: highspy.Highs) -> None:
    """As GAMS writes it: one free variable, defined by an equation, is the objective."""
    cost = np.array(highs.getLp().col_cost_)
    used = np.flatnonzero(cost)
    highs.changeColsCost(len(used), used, np.zeros(len(used)))
    highs.addCol(1, -INF, INF, 0, [], [])
    highs.addRow(0, 0, len(used) + 1, np.append(used, len(cost)), np.append(-cost[used], 1))


def opposite_sense(highs: highspy.Highs) -> None:
    lp = highs.getLp()
    highs.changeColsCost(lp.num_col_, np.arange(lp.num_col_), -np.array(lp.col_cost_))
    highs.changeObjectiveSense(highspy.ObjSense(-int(lp.sense_)))


def slack_variables(highs: highspy.Highs) -> None:
    """Standard form: every inequality is an equation with its own slack."""
    lp = highs.getLp()
    for row, (lower, upper) in enumerate(zip(lp.row_lower_, lp.row_upper_, strict=True)):
        if lower != upper and min(-lower, upper) < INF:
            side, sign = (upper, 1) if upper < INF else (lower, -1)
            highs.changeRowBounds(row, side, side)
            highs.addCol(0, 0, upper - lower, 1, [row], [sign])


def bounds_as_rows(highs: highspy.Highs) -> None:
    """Every finite upper bound is said again in a row of its own."""
    for column, upper in enumerate(highs.getLp().col_upper_):
        if upper < INF:
            highs.addRow(-INF, upper, 1, [column], [1])


def split_equations(highs: highspy.Highs) -> None:
    """Every equation is two inequalities."""
    lp = highs.getLp()
    for row, (lower, upper) in enumerate(zip(lp.row_lower_, lp.row_upper_, strict=True)):
        if lower == upper:
            _, columns, values = highs.getRowEntries(row)
            highs.changeRowBounds(row, -INF, upper)
            highs.addRow(lower, INF, len(columns), columns, values)


DISGUISES = (objective_variable, opposite_sense, slack_variables, bounds_as_rows, split_equations)

if __name__ == "__main__":
    originals = [min(folder.glob("*.gz")) for folder in sorted(Path(sys.argv[1]).iterdir())]
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        for number, disguise in enumerate((plain, *DISGUISES)):
            paths = [Path(scratch, f"{number}-{i}.mps") for i in range(len(originals))]
            for original, path in zip(originals, paths, strict=True):
                highs = loaded(original)
                disguise(highs)
                highs.writeModel(str(path))
            results = json.loads(milpkit("retrieve", *paths, "--each", "--json", *sys.argv[2:]).stdout)
            found[disguise] = [result["matches"][0]["family"] for result in results["results"]]
    figures = {
        disguise.__name__: np.mean(
            [
                before == after or any({before, after} <= twins for twins in TWINS)
                for before, after in zip(found[plain], found[disguise], strict=True)
            ]
        )
        for disguise in DISGUISES
    }
    figures["mean"] = np.mean(list(figures.values()))
    print(json.dumps({name: round(float(share), 2) for name, share in figures.items()}))
