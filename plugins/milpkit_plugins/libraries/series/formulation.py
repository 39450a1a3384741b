"""The formulation that draws the next files of a series."""

from __future__ import annotations

import logging
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Parameter, Values

from .archive import pack, unpack
from .data import SeriesData
from .feasibility import feasible_draw
from .findings import findings
from .history import History

log = logging.getLogger("milpkit")
ARCHIVE = "series.npz"
SOURCE = f"""\
# `spread` multiplies that variation. {ARCHIVE} holds the targets' names and numbers in full.
from pathlib import Path

from milpkit_plugins.libraries.series import SeriesFormulation

FORMULATION = SeriesFormulation.load(Path(__file__).with_name("{ARCHIVE}"))
"""


class SeriesFormulation(Formulation):
    name = family = "series"
    reference = ""
    parameters = (Parameter("spread", "data", 1.0, 0.1, 5.0),)
    explained, levers = 1.0, ()

    def __init__(self, history: History, find_point: Callable[[], np.ndarray]) -> None:
        """`find_point` gives a point that is feasible in some target. Being slow, it is called late."""
        self.history, self._find_point, self.data = history, find_point, SeriesData(history)
        self.description = f"One model with changing numbers: {findings(self.data)}."

    @classmethod
    def load(cls, path: Path) -> SeriesFormulation:
        history, point = unpack(path)
        return cls(history, lambda: point)

    @cached_property
    def point(self) -> np.ndarray:
        return self._find_point()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name[0] != "_"} | {"point": self.point}

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        return feasible_draw(self.data, self.point, rng, values["spread"])

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values]:
        if scale != 1:
            raise MilpkitError("A series keeps the targets' rows and columns, so it cannot be scaled.")
        log.info("%s `--set spread=2` doubles the variation.", self.description)
        return [self.resolve()]

    def source(self) -> str:
        return (
            textwrap.fill(self.description, 100, initial_indent="# ", subsequent_indent="# ") + f"\n{SOURCE}"
        )

    def attachments(self) -> Mapping[str, bytes]:
        return {ARCHIVE: self._archive}

    @cached_property
    def _archive(self) -> bytes:
        return pack(self.history, self.point)
