"""What is fixed among the targets and what varies, and whether the generated instances follow that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .numbers import Alignment, Numbers, change, is_data

POINTS = 40
SHARED_PLACES = 0.9
MOVEMENT_FACTOR = 2.0
SLACK = 0.1
SMALL_TABLE = 10


def variation(alignment: Alignment, resized: bool, anonymous: bool) -> dict[str, Any]:
    """Place by place if all files are one model with the same rows and variables, and else table by table.

    A run that was resized keeps no places. Nor does an anonymous one, which draws every table afresh.
    """
    first, *others = alignment.targets
    series = bool(others) and not (resized or anonymous) and all(_same_shape(first, each) for each in others)
    reshaped = sum(numbers.shape != first.shape for numbers in alignment.generated) if series else 0
    found = _by_place(alignment) if series and not reshaped else _by_table(alignment, resized)
    found["tables"].sort(key=lambda table: (table["passed"], -table["numbers"]))
    return {"by_family": alignment.by_family, "reshaped": reshaped, **found}


def _same_shape(first: Numbers, second: Numbers) -> bool:
    return first.shape == second.shape and second.at(first.places)[1].mean() >= SHARED_PLACES


def _by_place(alignment: Alignment) -> dict[str, Any]:
    places, first = np.unique(np.concatenate([n.places for n in alignment.targets]), return_index=True)
    table_of = np.concatenate([numbers.tables for numbers in alignment.targets])[first]
    real = np.array([numbers.at(places)[0] for numbers in alignment.targets])
    made = np.array([numbers.at(places)[0] for numbers in alignment.generated])
    new = np.array([len(numbers.places) - numbers.at(places)[1].sum() for numbers in alignment.generated])
    varies = _varies(real)
    strays = new + (change(made[:, ~varies], real[0, ~varies]) > 0).sum(axis=1)
    # What each target changes that all the others hold. With two targets that is everything.
    own = [int((~_varies(np.delete(real[:, varies], k, 0))).sum()) for k in range(len(real))]
    tables = []
    for table in np.setdiff1d(table_of[varies], -1).tolist():
        ours, theirs = real[:, table_of == table], made[:, table_of == table]
        shown = np.flatnonzero(_varies(ours))
        count = len(shown)
        shown = shown[np.argsort(ours[:, shown].mean(axis=0), kind="stable")][_spaced(count)]
        passed, finding = _moves_alike(ours, theirs, count)
        tables.append(
            {
                "name": alignment.title(table),
                "numbers": count,
                "passed": passed,
                "finding": finding,
                "targets": ours[:, shown].tolist(),
                "generated": theirs[:, shown].tolist(),
            }
        )
    fixed = {"numbers": int((~varies).sum()), "varying": int(varies.sum()), "generated": strays.tolist()}
    return {"by_place": True, "fixed": fixed | {"targets": own if len(real) > 2 else []}, "tables": tables}


def _varies(lines: np.ndarray) -> np.ndarray:
    return change(lines.min(axis=0), lines.max(axis=0)) > 0


def _moves_alike(real: np.ndarray, made: np.ndarray, count: int) -> tuple[bool, str]:
    """Whether one table is about as far from the targets' as theirs are from each other, and in words."""
    among, apart = (np.array([change(lines, line).mean(axis=1) for line in real]) for lines in (real, made))
    among = among[~np.eye(len(real), dtype=bool)].reshape(len(real), -1)
    # Few numbers give a rough estimate of how much they move.
    factor = MOVEMENT_FACTOR * (1 + 2 / np.sqrt(count * len(real)))
    if among.all() and len(made) > 2 and not _varies(made).any():
        return False, "the same in all generated instances"
    nearest, usual = apart.min(axis=0).mean(), among.min(axis=1).mean()
    if nearest * factor < usual:
        return False, f"{nearest / usual:.2g}x as far from the nearest target as a target is"
    ratio = apart.mean() / among.mean()
    return bool(ratio <= factor), f"changing {ratio:.2g}x as much as between targets"


def _by_table(alignment: Alignment, resized: bool) -> dict[str, Any]:
    real, made = (
        [_split(numbers, alignment) for numbers in group]
        for group in (alignment.targets, alignment.generated)
    )
    tables, constant, broken = [], 0, []
    for table in sorted(set().union(*real)):
        ours, theirs = ([own[table] for own in group if table in own] for group in (real, made))
        count, pooled = int(np.median(list(map(len, ours)))), np.sort(np.concatenate(ours))
        if resized and count < SMALL_TABLE:
            continue  # Such as one budget, which rightly grows with the instance.
        distinct = np.unique(pooled)
        if not is_data(distinct).any() or (len(distinct) == 1 and len(real) > 1):
            constant += 1
            if not all(np.isin(values, distinct).all() for values in theirs):
                broken.append(alignment.title(table))
            continue
        own = [
            _gap(ours[k], np.sort(np.concatenate(ours[:k] + ours[k + 1 :])))
            for k in range(len(ours))
            if ours[1:]
        ]
        gap = float(np.median([_gap(values, pooled) for values in theirs])) if theirs else 1.0
        # Two samples of one distribution are this far apart one time in twenty.
        allowed = max(*own, 1.36 * np.sqrt(1 / count + 1 / len(pooled)), 0) + SLACK
        finding = f"distance {gap:.0%}" + (f" (targets: up to {max(own):.0%})" if own else "")
        tables.append(
            {
                "name": alignment.title(table),
                "numbers": count,
                "passed": bool(gap <= allowed if theirs else len(ours) < len(real)),
                "finding": finding if theirs else "missing from the generated instances",
                "targets": _curves(ours),
                "generated": _curves(theirs),
            }
        )
    return {"by_place": False, "fixed": {"tables": constant, "changed": broken}, "tables": tables}


def _split(numbers: Numbers, alignment: Alignment) -> dict[int, np.ndarray]:
    """Each table's sorted values. Without families, only the magnitudes other than 0 and 1 count."""
    values, tables = numbers.values, numbers.tables
    if not alignment.by_family:
        values, tables = abs(values), np.where(is_data(values), tables, -1)
    order = np.lexsort((values, tables))
    found, starts = np.unique(tables[order], return_index=True)
    parts = np.split(values[order], starts[1:])
    return {table: part for table, part in zip(found.tolist(), parts, strict=False) if table >= 0}


def _gap(first: np.ndarray, second: np.ndarray) -> float:
    """The Kolmogorov-Smirnov distance of two sorted samples."""
    points = np.concatenate([first, second])
    shares = [np.searchsorted(sample, points, "right") / len(sample) for sample in (first, second)]
    return float(abs(shares[0] - shares[1]).max())


def _curves(samples: Sequence[np.ndarray]) -> list[list[float]]:
    return [np.quantile(values, np.linspace(0, 1, POINTS), method="nearest").tolist() for values in samples]


def _spaced(count: int) -> np.ndarray:
    return np.linspace(0, count - 1, min(count, POINTS)).round().astype(int)
