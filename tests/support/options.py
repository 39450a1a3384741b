"""Runs the check of a formulation's optimum on every value of every option.

On a tiny instance a limit is often slack, and a check would pass without its rows. So deciding_cases.json
gives, for an option that can change the optimum, a seed and parameters at which it does, and sometimes one of
the twists of twists.py. The test confirms that the optimum changes.
"""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from milpkit import Formulation

DECIDING = json.loads((Path(__file__).parent.parent / "formulations/deciding_cases.json").read_text())


class Case(NamedTuple):
    formulation: Formulation
    values: dict
    without: dict | None = None
    """The option's usual value, at which the optimum must differ."""


def each_option(formulation, **tiny):
    """Gives the test `instance` and its data `d`: at these parameters, then with each option changed."""
    cases = {"usual": Case(formulation, tiny)}
    for parameter in formulation.parameters:
        usual = tiny.get(parameter.name, parameter.default)
        for value in parameter.choices:
            if value != usual:
                label = f"{parameter.name}={value}"
                deciding = DECIDING.get(f"{formulation.name} {label}")
                values = tiny | (deciding or {}) | {parameter.name: value}
                cases[label] = Case(formulation, values, deciding and {parameter.name: usual})
    return pytest.mark.parametrize("case", cases.values(), ids=list(cases))
