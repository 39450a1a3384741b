"""Finds a formulation by its name, among those that the libraries hold or would tailor to the targets."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from milpkit import Formulation, Instance, MilpkitError, Toolkit, held_by, tailored_by

MISSPELT, SIMILAR = 0.7, 0.3
"""The likeness of two names from which one is taken for a slip, and from which it is worth suggesting."""


def find_formulation(
    name: str | Formulation, toolkit: Toolkit, targets: Sequence[Instance] = ()
) -> Formulation:
    """Libraries tailor, the costly ones last, only until one has the name, since that may take a while."""
    if isinstance(name, Formulation):
        return name
    libraries, held = toolkit.load_libraries(), held_by(toolkit)
    found = [(choice, f) for choice, first in held for f in (first, *first.aliases) if f.name == name]
    if len(found) > 1:
        holders = " and ".join(choice for choice, _ in found)
        raise MilpkitError(f"The formulation {name!r} is in both {holders}. Choose one with --library.")
    if found:
        return found[0][1]
    known, refusals = [f.name for _, f in held], ""
    costly = {choice for choice, library in libraries.items() if getattr(library, "costly", False)}
    tailoring = list(libraries) if targets else []
    for choice in sorted(tailoring, key=lambda choice: (choice != name, choice in costly)):
        if choice != name and choice in costly and get_close_matches(name, known, cutoff=MISSPELT):
            break
        try:
            offers = {f.name: f for f in tailored_by(libraries[choice], targets)}
        except MilpkitError as error:
            if choice == name:
                raise
            offers, refusals = {}, f"{refusals} {choice} offers nothing: {error}"
        if name in offers:
            return offers[name]
        known += offers
    similar = ", ".join(get_close_matches(name, known, n=5, cutoff=SIMILAR)) or "none"
    raise MilpkitError(
        f"Unknown formulation {name!r}. Similar names: {similar}. See `milpkit library list`.{refusals}"
    )
