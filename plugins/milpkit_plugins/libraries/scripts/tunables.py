"""Guesses a role and bounds for each entry of a `parameters` block, which declares neither."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from milpkit import Parameter
from milpkit_plugins.libraries.scripts.outlines import words
from milpkit_plugins.libraries.scripts.rewriting import is_seed

REACH = 100
MOST_SWITCHES = 3  # Each doubles the variants, and the index builds them all.
COUNTS = {"n", "m", "nb", "no", "num", "number", "count", "size", "degree", "attach", "affinity", "horizon"}
AMOUNTS = {"cost", "costs", "hours", "emissions", "loss", "bonus", "big"}
DENSITIES = {"p", "prob", "probability", "density", "sparsity"}
SHARES = DENSITIES | {"fraction", "share"}


def tunables(values: Mapping[str, bool | Sequence[float]], text: str) -> tuple[Parameter, ...]:
    """Those that the script mentions again; the rest are unused, and would only slow the fitting."""
    found: list[Parameter] = []
    looped_over = set(re.findall(r"range\((?:\w+, *)?(?:\w+\.|\w+\[.)?(\w+)", text))
    for name, value in values.items():
        if is_seed(name) or text.count(name) < 2:
            continue
        if isinstance(value, bool):
            if sum(parameter.role == "structure" for parameter in found) < MOST_SWITCHES:
                choices = {on: f"{name} is on" if on else "" for on in (value, not value)}
                found.append(Parameter(name, "structure", value, choices=choices))
        else:
            found.append(_numeric(name, value, name in looped_over))
    return tuple(found)


def _numeric(name: str, ends: Sequence[float], is_looped_over: bool) -> Parameter:
    first, last, parts = ends[0], ends[-1], words(name)
    low: float = first / REACH if first > 0 else first * REACH
    high: float = last * REACH if last > 0 else last / REACH
    if isinstance(first, int):
        is_counted = bool(COUNTS & {*parts}) or name.endswith("s")
        is_size = first > 0 and (is_looped_over or (is_counted and not AMOUNTS & {*parts}))
        low = min(first, 2) if is_size else max(1, round(low)) if first > 0 else low
        high = round(high) if last else REACH
    else:
        is_share = first >= 0 and (last < 1 or (last == 1 and bool(SHARES & {*parts})))
        is_size = is_share and first > 0 and bool(DENSITIES & {*parts})
        high = 1.0 if is_share else high
    default = (first, last) if len(ends) == 2 else first
    return Parameter(name, "size" if is_size else "data", default, low, high)
