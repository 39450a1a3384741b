"""A formulation: code that turns parameters and a random generator into an Instance."""

from __future__ import annotations

import hashlib
import inspect
import itertools
import linecache
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from milpkit.errors import MilpkitError, unknown_name
from milpkit.model.helpers import helpers_key
from milpkit.model.instance import Instance
from milpkit.model.parameters import Parameter, Values
from milpkit.model.source import needed_code


class Formulation(ABC):
    """Most are written with the `formulation` decorator. Subclasses must pickle, to reach workers."""

    name: str
    family: str
    description: str
    reference: str
    parameters: tuple[Parameter, ...]
    costly = False
    """True if a build takes seconds; the index and fitting then make do with very few."""
    explained = 0.0
    """If tailored to targets: the share of their nonzeros that its rules place, and not lists of entries."""
    models_targets = False
    """True if it is offered as the targets' own model. The planner checks that before it says so."""
    has_inferred_names = False
    """True if its families and indices were found in the targets' matrices, since their names say nothing."""
    is_in_doubt = False
    """True if the targets allow another reading, so that it must not be called their own model."""
    drawn: Sequence[str] = ()
    """If tailored to targets: the parts, such as tables, that it draws anew and that `holding` takes."""
    held: Sequence[str] = ()
    """The parts that it keeps at one target's values instead."""
    levers: Sequence[str] | None = None
    """The parameters that the planner may move after probes, the likeliest first. None means all its data."""
    aliases: tuple[Formulation, ...] = ()
    """Other names for it, each with its own parameters. They are found by name, but not listed or indexed."""

    @abstractmethod
    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        """Build an instance from a checked value for every parameter."""

    @abstractmethod
    def source(self) -> str:
        """Python code that runs by itself and binds this formulation to the name `FORMULATION`."""

    def attachments(self) -> Mapping[str, bytes]:
        """Files that the source expects in its own folder, by names such as `data/demand.csv`."""
        return {}

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values] | None:
        """Parameter sets for instances like the targets, if known without milpkit's own search."""
        return None

    def fit_around(self, targets: Sequence[Instance], scale: float, held: Values) -> list[Values] | None:
        """`fit`, for a formulation that wants to know the checked values that the user holds fixed."""
        return self.fit(targets, scale) if targets else None

    def own_targets(self) -> Sequence[Instance]:
        """Those that it was made from, if it carries them. A run without targets is checked against these."""
        return ()

    def holding(self, parts: Sequence[str]) -> Formulation:
        """The same formulation, but with these parts `held` and all others `drawn`."""
        raise NotImplementedError

    def is_private(self, values: Values) -> bool:
        """Whether these values are for instances that others will get. Raises if they would give data away.

        Their run then stores no code, attachment, path or name of the formulation's, bar its `family`.
        """
        return False

    def content_key(self) -> str:
        """Changes whenever the instances might; keys the index and resumed runs."""
        code = self.source()
        code += helpers_key(code, type(self).__module__.rpartition(".")[0] or type(self).__module__)
        return hashlib.sha256(b"".join([code.encode(), *self.attachments().values()])).hexdigest()

    def build(self, parameters: Values | None = None, rng: np.random.Generator | int = 0) -> Instance:
        return self.make(self.resolve(parameters), np.random.default_rng(rng))

    def resolve(self, parameters: Values | None = None) -> dict[str, Any]:
        """Check the given values and fill in the defaults."""
        given, names = parameters or {}, [parameter.name for parameter in self.parameters]
        for name in given:
            if name not in names:
                raise unknown_name(f"{self.name} parameter", name, names)
        return {p.name: p.check(given[p.name]) if p.name in given else p.default for p in self.parameters}

    def variants(self) -> list[dict[str, Any]]:
        """Every combination of the structure options, the default first."""
        options = {p.name: p.choices for p in self.parameters if p.role == "structure"}
        return [dict(zip(options, values, strict=True)) for values in itertools.product(*options.values())]

    def describe(self, parameters: Values | None = None) -> str:
        """The description, followed by the words for the variant that the parameters choose."""
        values = self.resolve(parameters)
        words = [p.choices[values[p.name]] for p in self.parameters if p.role == "structure"]
        return " ".join([self.description, *(f"{w[0].upper()}{w[1:].rstrip('.')}." for w in words if w)])

    def __repr__(self) -> str:
        return f"<Formulation {self.name}>"


class FunctionFormulation(Formulation):
    def __init__(self, function: Callable[..., Instance], name: str, family: str, reference: str) -> None:
        self.function, self.name, self.family, self.reference = function, name, family, reference
        self.description = " ".join((function.__doc__ or name).split())
        _rng, *declared = inspect.signature(function).parameters.values()
        for argument in declared:
            if not isinstance(argument.default, Parameter):
                raise MilpkitError(f"{name}: declare {argument.name} with size, data, option or choice.")
        self.parameters = tuple(replace(argument.default, name=argument.name) for argument in declared)

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        return self.function(rng, **values)

    def source(self) -> str:
        name = self.function.__name__
        return f"{needed_code(self._module_text(), name)}\n\n\nFORMULATION = {name}\n"

    def content_key(self) -> str:
        # The whole module stands in for the source, so that retrieval need not parse the library.
        text = self._module_text()
        return hashlib.sha256(f"{self.name}\n{text}{helpers_key(text, self._package())}".encode()).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        # Workers get the text, so they need no copy of the user's module.
        return _from_text, (self._module_text(), self.function.__name__, self._package())

    def _package(self) -> str:
        return self.function.__globals__.get("__package__") or ""

    def _module_text(self) -> str:
        text = "".join(linecache.getlines(self.function.__code__.co_filename))
        if not text:
            raise MilpkitError(f"The code of {self.name} cannot be found. Define it in a file.")
        return text


def formulation(
    name: str, *, family: str | None = None, reference: str = "", alias_of: Formulation | None = None
) -> Callable[[Callable[..., Instance]], Formulation]:
    """Make a Formulation of `function(rng, parameter=size(...), ...)`, described by its docstring."""

    def decorate(function: Callable[..., Instance]) -> Formulation:
        made = FunctionFormulation(function, name, family or name, reference)
        if alias_of:
            made.family, made.reference = alias_of.family, alias_of.reference
            alias_of.aliases += (made,)
        return made

    return decorate


def formulations_in(namespace: Mapping[str, Any]) -> list[Formulation]:
    """The formulations among a module's variables, as in `formulations_in(vars(module))`."""
    found = {id(item): item for item in namespace.values() if isinstance(item, Formulation)}
    aliases = {id(alias) for item in found.values() for alias in item.aliases}
    return [item for key, item in found.items() if key not in aliases]


@cache
def _from_text(module_text: str, name: str, package: str) -> Formulation:
    filename = f"<formulation {hashlib.sha256(module_text.encode()).hexdigest()[:16]}>"
    linecache.cache[filename] = (len(module_text), None, module_text.splitlines(keepends=True), filename)
    namespace: dict[str, Any] = {"__name__": __name__, "__package__": package}
    exec(compile(needed_code(module_text, name), filename, "exec", dont_inherit=True), namespace)
    return namespace[name]
