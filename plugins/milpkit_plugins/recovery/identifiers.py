"""Names for what recovery finds, which are safe in Python code and as file names."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from milpkit_plugins.algebra.code import VOCABULARY

# `con` and its like are devices on Windows. The rest are the script's own names, and parameters.
RESERVED = "model inf milpkit recovered scale spread anonymous file con prn aux nul abs"


class Identifiers:
    def __init__(self) -> None:
        self._taken = {name.lower() for name in (*VOCABULARY, *keyword.kwlist, *RESERVED.split())}

    def claim(self, *choices: str) -> str:
        """The first choice that is free, or the first with a number. Case makes no difference."""
        names = [_identifier(choice) for choice in choices]
        names = [f"{name}_" if name in ("PARAMETERS", "RUN", "FORMULATION") else name for name in names]
        return self._first(iter([*names, *(f"{names[0]}{k}" for k in range(2, 1000))]))

    def claim_letter(self, choices: Iterable[str]) -> str:
        letters = [choice for choice in map(str.lower, choices) if re.fullmatch("[a-z]+", choice)]
        return self._first(
            name for k in count(1) for name in (f"{each}{k if k > 1 else ''}" for each in letters)
        )

    def _first(self, names: Iterable[str]) -> str:
        name = next(name for name in names if name.lower() not in self._taken)
        self._taken.add(name.lower())
        return name


def _identifier(choice: str) -> str:
    text = unicodedata.normalize("NFKD", choice).encode("ascii", "ignore").decode()
    text = "_".join(re.findall("[A-Za-z0-9]+", text))[:40]
    return text if text[:1].isalpha() else f"v{text}"
