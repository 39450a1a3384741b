"""The formulation that draws the next files of a series."""

from __future__ import annotations

import copy
import logging
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Parameter, Values

from .archive import pack, unpack
from .data import SeriesData
from .feasibility import feasible_draw
from .findings import findings, table_names
from .history import History

log = logging.getLogger("milpkit")
ARCHIVE = "series.npz"
SOURCE = f"""\
# `spread` multiplies that variation. {ARCHIVE} holds the targets' names and numbers in full.
from pathlib import Path

from milpkit_plugins.libraries.series import SeriesFormulation

FORMULATION = SeriesFormulation.load(Path(__file__).with_name("{ARCHIVE}"){{held}})
"""


class SeriesFormulation(Formulation):
    name = family = "series"
    reference = ""
    parameters: tuple[Parameter, ...] = (Parameter("spread", "data", 1.0, 0.1, 5.0),)
    models_targets, levers = True, ()

    def __init__(self, history: History, find_point: Callable[[], np.ndarray]) -> None:
        """`find_point` gives a point that is feasible in some target. Being slow, it is called late."""
        self.history, self._find_point, self.data = history, find_point, SeriesData(history)
        self.description = f"One model with changing numbers: {findings(self.data)}."
        self.tables = table_names(self.data)
        self.drawn = self.tables

    @classmethod
    def load(cls, path: Path, held: Sequence[str] = ()) -> SeriesFormulation:
        history, point = unpack(path)
        return cls(history, lambda: point).holding(held)

    def holding(self, parts: Sequence[str]) -> SeriesFormulation:
        if unknown := set(parts) - set(self.tables):
            raise MilpkitError(f"The series has no table {min(unknown)!r} to hold. Take it out of `held`.")
        made = copy.copy(self)
        made.held, made.drawn = tuple(parts), [name for name in self.tables if name not in parts]
        targets = {k: f"with the held tables of target {k + 1}" for k in range(len(self.history.values))}
        template = Parameter("template", "structure", 0, choices=targets)
        made.parameters = SeriesFormulation.parameters + (template,) * bool(parts)
        return made

    @cached_property
    def point(self) -> np.ndarray:
        return self._find_point()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name[0] != "_"} | {"point": self.point}

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        held = [self.tables.index(name) for name in self.held]
        draw = partial(self.data.draw, rng, values["spread"], held, values.get("template", 0))
        return feasible_draw(self.data, self.point, draw)

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values]:
        if scale != 1:
            raise MilpkitError("A series keeps the targets' rows and columns, so it cannot be scaled.")
        if not self.held:
            log.info("%s `--set spread=2` doubles the variation.", self.description)
        return list(map(self.resolve, self.variants()))

    def source(self) -> str:
        code = SOURCE.format(held=f", held={list(self.held)!r}" if self.held else "")
        return textwrap.fill(self.description, 100, initial_indent="# ", subsequent_indent="# ") + f"\n{code}"

    def attachments(self) -> Mapping[str, bytes]:
        return {ARCHIVE: self._archive}

    @cached_property
    def _archive(self) -> bytes:
        return pack(self.history, self.point)
