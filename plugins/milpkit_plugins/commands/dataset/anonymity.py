"""What the records of an anonymous set hold in place of the user's names and paths."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from milpkit import Formulation, MilpkitError, Parameter, Values

SWITCH = Parameter("anonymous", "structure", False, choices={False: "", True: ""})


def is_anonymous(parameters: Values | None) -> bool:
    """A model that has something called `anonymous` names its switch `anonymous_`."""
    for name, value in (parameters or {}).items():
        with suppress(MilpkitError):  # The formulation has its own words for a bad value.
            if name.rstrip("_") == SWITCH.name and SWITCH.check(value):
                return True
    return False


def without_names(settings: Sequence[Values], formulation: Formulation) -> list[list[Any]]:
    """Each setting as its values in order, since a recovered model's parameters have the user's names."""
    return [list(formulation.resolve(values).values()) for values in settings]


def with_names(settings: Sequence[Sequence[Any]], formulation: Formulation) -> list[dict[str, Any]]:
    names = [parameter.name for parameter in formulation.parameters]
    if any(len(values) != len(names) for values in settings):
        raise MilpkitError("The formulation has changed since this set began. Replace it with --overwrite.")
    return [dict(zip(names, values, strict=True)) for values in settings]
