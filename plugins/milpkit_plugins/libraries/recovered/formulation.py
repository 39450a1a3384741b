"""A recovered model as a formulation: its code, and the targets' tables from which new ones are drawn."""

from __future__ import annotations

import ast
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Parameter, Solver, Toolkit, Values
from milpkit_plugins.algebra import Algebra, Data, flatten
from milpkit_plugins.algebra.code import imports
from milpkit_plugins.algebra.folders import read_folder, table_folders, to_files
from milpkit_plugins.exports import html_section
from milpkit_plugins.synthesis.generator import DataGenerator

from . import own_names
from .own_names import OwnNames, same_shape
from .script import run

log = logging.getLogger("milpkit")
NAME, DATA = "recovered", "data"
KEPT_IN_TRANSIT = ("model", "name", "code", "examples", "explained", "models_targets", "held", "own_names")
MOST_DRAWS = 5
NOT_THE_MODEL = ("PARAMETERS", "RUN", "FORMULATION")


class Recovered(Formulation):
    """The `model` that the file `script` defines. `data`, beside it, has a folder of tables per target.

    Each instance has one target's values in the tables that are `held`.
    """

    family, reference, models_targets = "recovered", "", True

    def __init__(
        self, model: Algebra, script: str | Path, name: str = NAME, held: Sequence[str] = ()
    ) -> None:
        self.model, self.name, self._script, self.held = model, name, Path(script), tuple(held)
        self.findings: Sequence[str] = ()
        """What recovery left unexplained, or had to guess."""
        self._solver: Solver | None = None

    @classmethod
    def of(cls, code: str, model: Algebra, data: Data, solver: Solver | None, name: str = NAME) -> Recovered:
        made = cls(model, "", name)
        made.own_names = None
        made.code, made.examples, made._solver = f"{imports(code)}\n{code}", data, solver
        return made

    @cached_property
    def code(self) -> str:
        return _model_code(decode_source(self._script.read_bytes()))

    @cached_property
    def examples(self) -> Data:
        folders = table_folders(self.model, self._script.parent / DATA)
        if not folders:
            raise MilpkitError(
                f"{self._script.parent / DATA} holds no folder of tables. Keep it beside the script."
            )
        return Data.stacked([read_folder(self.model, folder) for folder in folders])

    @cached_property
    def own_names(self) -> OwnNames | None:
        """The targets' names, if the model's are inferred and the targets all have one shape."""
        return OwnNames.read(self._script.parent / DATA / own_names.FILE)

    @cached_property
    def generator(self) -> DataGenerator:
        return DataGenerator(self.model, self.examples).holding(self.held)

    @property
    def parameters(self) -> tuple[Parameter, ...]:  # type: ignore[override]
        return self.generator.parameters

    @property
    def description(self) -> str:  # type: ignore[override]
        families = ", ".join(variable.pattern for variable in self.model.variables)
        return f"A model recovered from files, with {len(self.model.rows)} families of rows over {families}."

    @property
    def levers(self) -> Sequence[str]:  # type: ignore[override]
        return self.generator.levers

    @property
    def drawn(self) -> Sequence[str]:  # type: ignore[override]
        return [part for part in self.generator.parts if part not in self.held]

    def own_targets(self) -> list[Instance]:
        """The instances of its folders of tables, against which a run without targets is checked."""
        return [flatten(self.model, self.examples.file(file)).instance for file in range(self.examples.files)]

    def holding(self, parts: Sequence[str]) -> Recovered:
        made = Recovered(self.model, self._script, self.name, parts)
        vars(made).update(vars(self), held=made.held, generator=self.generator.holding(parts), findings=())
        return made

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        is_glued = any("}{" in family.pattern for family in self.model.rows)
        for _ in range(MOST_DRAWS):
            data, is_anonymous = self.generator.draw(values, rng), values[self.generator.anonymous]
            made = flatten(self.model, data, is_anonymous).instance
            # With no separator, the labels 55 and 11 spell the same name as 551 and 1.
            if not is_glued or len(set(made.row_names or ())) == made.size.constraints:
                break
        if self.own_names and self.own_names.fits(made) and not is_anonymous:
            in_order = flatten(self.model, replace(data, orders=self.examples.orders[:1])).instance
            if same_shape(in_order, self._first_target):
                return self.own_names.given_to(in_order)
        return made

    @cached_property
    def _first_target(self) -> Instance:
        return flatten(self.model, self.examples.file(0)).instance

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values]:
        return self.fit_around(targets, scale, {})

    def fit_around(self, targets: Sequence[Instance], scale: float, held: Values) -> list[Values]:
        for finding in self.findings:
            log.info("%s", finding)
        self.findings = ()
        self.is_private(held)  # Refuses before the fitting, which takes a while.
        settings = self.generator.fit(scale, held, self._solver or Toolkit().load_solver())
        if moves := self.generator.adjustments(settings[0]):
            log.info("To stay as tight at the new size, the model multiplies %s.", moves)
        return settings

    def is_private(self, values: Values) -> bool:
        if not values.get(self.generator.anonymous):
            return False
        if self.held:
            cause = f"Its instances are sound only with a target's own {', '.join(self.held)}"
        elif copied := self.generator.copied:
            cause = f"No rule explains {', '.join(copied)}, which its instances would copy from a target"
        else:
            return True
        raise MilpkitError(f"{cause}, so they cannot be anonymous.")

    def source(self) -> str:
        name = "" if self.name == NAME else f", name={self.name!r}"
        held = f", held={list(self.held)!r}" if self.held else ""
        return f"{self.code}\nFORMULATION = Recovered(model, __file__{name}{held})\n"

    def attachments(self) -> Mapping[str, bytes]:
        return self._attachments

    def names_file(self) -> dict[str, bytes]:
        return {f"{DATA}/{own_names.FILE}": self.own_names.to_bytes()} if self.own_names else {}

    def main(self, format: str | None = None) -> None:
        """The command line of the script that `milpkit recover` writes. `format` is that of new instances."""
        run(self, self.model, format)

    def _repr_html_(self) -> str:
        return html_section(self.model, self.examples, self.name)

    @cached_property
    def _attachments(self) -> dict[str, bytes]:
        width = len(str(self.examples.files))
        return self.names_file() | {
            f"{DATA}/{file + 1:0{width}}/{name}": content
            for file in range(self.examples.files)
            for name, content in to_files(self.model, self.examples.file(file)).items()
        }

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: getattr(self, name) for name in KEPT_IN_TRANSIT}
        return kept | {"findings": (), "_solver": None, "_script": Path()}


def _model_code(script: str) -> str:
    """The script without its docstring, its run's settings and what starts it."""
    lines, kept, end = script.split("\n"), [], 0
    for statement in ast.parse(script).body:
        match statement:
            case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                pass
            case ast.Assign(targets=[ast.Name(id=name)]) if name in NOT_THE_MODEL:
                pass
            case _:
                kept += lines[end : statement.end_lineno]
        end = statement.end_lineno or end
    return "\n".join(kept).strip("\n") + "\n"
