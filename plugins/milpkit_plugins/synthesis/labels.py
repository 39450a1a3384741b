"""Labels for new members, in the scheme of those seen."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import numpy as np

SortKey = Callable[[str], Any]
COUNTED = re.compile(r"(.*?)(\d{1,9})(\D*)")
SCATTERED = 4
"""Numbers that fill less than one in this many places of their range are codes, and are drawn at random."""


def new_labels(
    labels: Sequence[str], taken: Collection[str], count: int, rng: np.random.Generator
) -> list[str]:
    """Labels like these, and none of those taken."""
    fresh = (label for label in _candidates(labels, count + len(taken), rng) if label not in taken)
    return list(itertools.islice(fresh, count))


def renumbered(labels: Sequence[str], numbers: np.ndarray) -> list[str]:
    """The last label, with each of these numbers in it."""
    found = COUNTED.fullmatch(labels[-1])
    assert found, "The labels of a numbered set hold numbers."
    before, width = "" if found[1] == "-" else found[1], _width(labels)
    return [f"{before}{n:0{width}}{found[3]}" for n in numbers]


def sort_key(labels_by_file: Sequence[Sequence[str]]) -> SortKey | None:
    """The order that every file lists its labels in, if they have one."""
    keys: tuple[SortKey, ...] = (_natural, str)
    return next((k for k in keys if all(list(part) == sorted(part, key=k) for part in labels_by_file)), None)


def are_codes(labels: Sequence[str]) -> bool:
    found = scheme(labels)
    return found is not None and np.ptp(found[1]) > SCATTERED * len(set(labels))


def _natural(label: str) -> list[Any]:
    return [int(part) if k % 2 else part for k, part in enumerate(re.split(r"(\d+)", label))]


def _width(labels: Sequence[str]) -> int:
    digits = (found[2] for found in map(COUNTED.fullmatch, labels) if found)
    return max((len(part) for part in digits if len(part) > 1 and part[0] == "0"), default=1)


def scheme(labels: Sequence[str]) -> tuple[tuple[str, str], np.ndarray] | None:
    """What surrounds the number in most labels, and their numbers."""
    found = [each for each in map(COUNTED.fullmatch, labels) if each]
    for around, count in Counter((each[1], each[3]) for each in found).most_common(1):
        if 2 * count > len(labels):
            return around, np.array([int(each[2]) for each in found if (each[1], each[3]) == around])
    return None


def _candidates(labels: Sequence[str], most: int, rng: np.random.Generator) -> Iterator[str]:
    if (found := scheme(labels)) is None:
        return _counted_on(labels)
    (before, after), numbers = found
    low, high, width = int(numbers.min()), int(numbers.max()), _width(labels)
    step = max(int(np.gcd.reduce(numbers - low)), 1) if len(set(numbers)) > 2 else 1
    places = (high - low) // step + 1
    inside = low + step * rng.choice(places, min(most, places), replace=False) if are_codes(labels) else ()
    wanted = itertools.chain(inside, itertools.count(high + step, step))
    return (f"{before}{n:0{width}}{after}" for n in wanted)


def _counted_on(labels: Sequence[str]) -> Iterator[str]:
    """`Lyon2` after `Lyon`, and `north3` after `north2`."""
    found = [(label, COUNTED.fullmatch(label)) for label in labels]
    stems = dict.fromkeys((each[1], each[3]) if each else (label, "") for label, each in found)
    return (f"{before}{n}{after}" for n in itertools.count(2) for before, after in stems)
