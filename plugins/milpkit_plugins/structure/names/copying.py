"""Names for the rows and variables of an instance that is copied several times over."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

INDEX = re.compile(r"(?<![^\W_])([0-9]{1,18})(?![^\W_])")
LAST_NUMBER = re.compile(r"([0-9]{1,18})(?=[^0-9]*$)")


def copied_names(names: Sequence[str] | None, copies: int) -> list[str] | None:
    """The names, then those of each further copy, all distinct.

    Indices count on from their family's last, as `open[0..5]` is followed by `open[6..11]`. A name without
    a number gets the copy's, as in `ship(Lyon_2)`.
    """
    if names is None:
        return None
    pieces = [(INDEX if INDEX.search(name) else LAST_NUMBER).split(name) for name in names]
    indices = defaultdict(list)
    for parts in pieces:
        indices[_family(parts)].append([int(number) for number in parts[1::2]])
    spans = {
        family: [max(column) - min(column) + 1 for column in zip(*members, strict=True)]
        for family, members in indices.items()
    }
    result, taken = list(names), set(names)
    for copy in range(1, copies):
        for parts in pieces:
            name = _of_copy(parts, spans[_family(parts)], copy)
            while name in taken:
                name += "_"
            taken.add(name)
            result.append(name)
    return result


def _family(parts: list[str]) -> tuple[str, ...]:
    return tuple(parts[::2])


def _of_copy(parts: list[str], spans: list[int], copy: int) -> str:
    if not spans:
        stem = parts[0].rstrip(")]_")
        return f"{stem}_{copy + 1}{parts[0][len(stem) :]}"
    renumbered = parts.copy()
    renumbered[1::2] = (
        str(int(number) + copy * span).zfill(len(number))
        for number, span in zip(parts[1::2], spans, strict=True)
    )
    return "".join(renumbered)
