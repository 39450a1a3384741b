"""What happens when a formulation misses the scale that was asked for."""

from __future__ import annotations

import logging

from milpkit import MilpkitError

FURTHEST = 1.5


def is_within_reach(wanted: float, reached: float) -> bool:
    return wanted / FURTHEST <= reached <= wanted * FURTHEST


def check_scale(name: str, wanted: float, reached: float) -> None:
    """A near miss is told. A far one is refused, so that another offer gets its turn."""
    miss = f"{name} cannot reach scale {wanted:g}; the nearest is {reached:.3g}."
    if not is_within_reach(wanted, reached):
        raise MilpkitError(f"{miss} Ask for that scale, or give its sizes with --set.")
    logging.getLogger("milpkit").warning("%s", miss)
