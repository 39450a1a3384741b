"""Formulations written with `@formulation`, whose code runs only in a child process."""

from __future__ import annotations

import hashlib
import linecache
import sys
from dataclasses import dataclass
from functools import lru_cache, partial
from types import ModuleType

import numpy as np

from milpkit import Formulation, Instance, Parameter, Values, helpers_key
from milpkit_plugins.libraries.scripts.isolation import FILENAME, ScriptLimits, blaming_user_code, isolated


@dataclass(eq=False, repr=False)
class Decorated(Formulation):
    """Stands in for the formulation `function` in the text of `file`."""

    name: str
    family: str
    description: str
    reference: str
    parameters: tuple[Parameter, ...]
    code: str
    file: str
    text: str
    function: str
    limits: ScriptLimits

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        return isolated(
            partial(_make, self.text, self.function, values, rng), self.name, self.text, self.limits
        )

    def source(self) -> str:
        return self.code

    def content_key(self) -> str:
        return hashlib.sha256(f"{self.function}\n{self.text}{helpers_key(self.text)}".encode()).hexdigest()


def load_decorated(file: str, text: str, functions: list[str], limits: ScriptLimits) -> list[Decorated]:
    return isolated(partial(_describe, file, text, functions, limits), "the file", text, limits)


# What follows runs in the child.


@lru_cache(1)
def _module(text: str) -> ModuleType:
    linecache.cache[FILENAME] = (len(text), None, text.splitlines(keepends=True), FILENAME)
    module = sys.modules["user_code"] = ModuleType("user_code")
    exec(compile(text, FILENAME, "exec", dont_inherit=True), vars(module))
    return module


def _describe(file: str, text: str, functions: list[str], limits: ScriptLimits) -> list[Decorated]:
    with blaming_user_code():
        found = {function: getattr(_module(text), function) for function in functions}
        return [
            Decorated(
                f.name,
                f.family,
                f.description,
                f.reference,
                f.parameters,
                f.source(),
                file,
                text,
                function,
                limits,
            )
            for function, f in found.items()
        ]


def _make(text: str, function: str, values: Values, rng: np.random.Generator) -> Instance:
    with blaming_user_code():
        instance = getattr(_module(text), function).make(values, rng)
        if not isinstance(instance, Instance):
            raise TypeError(f"{function} must return an Instance, as `model.build()` does")
        return instance
