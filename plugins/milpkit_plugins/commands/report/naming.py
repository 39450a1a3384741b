"""Reads the family out of a name: `ship` from `ship[3,7]`, `c_e_ship(3_7)_` or `ship_Lyon_2`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

PYOMO_PREFIX = re.compile(r"^[cr]_[elu]_(?=.+_$)")
BRACKET = re.compile(r"[\[({]")
MOST_SUBFAMILIES = 3


def families(names: Iterable[str]) -> dict[str, str]:
    """Each name's family. Without brackets, a few second words are families, and many are labels."""
    found: dict[str, str] = {}
    by_first_word: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        stem, *index = BRACKET.split(PYOMO_PREFIX.sub("", name), maxsplit=1)
        if index:
            found[name] = stem.strip("_")
            continue
        first, *rest = re.split(r"[_#.,\s]+", stem.strip("_"))
        first = re.sub(r"\d.*", "", first)
        by_first_word[first][name] = "_".join([first, *takewhile(_is_word, rest)])
    for first, members in by_first_word.items():
        few = len(set(members.values())) <= min(MOST_SUBFAMILIES, max(1, len(members) // 2))
        found |= members if few else dict.fromkeys(members, first)
    return found


def _is_word(token: str) -> bool:
    return token.isalpha() and token.islower()
