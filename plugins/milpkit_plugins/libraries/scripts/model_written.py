"""A formulation whose code a language model wrote. It runs only in the sandbox, and its word is checked."""

from __future__ import annotations

import contextlib
import hashlib
import json
import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import safetensors.numpy

import milpkit
from milpkit import Formulation, Instance, MilpkitError, Parameter, Values, atomic_write, cache_folder
from milpkit_plugins.language.text import printable
from milpkit_plugins.libraries.scripts.isolation import ScriptLimits
from milpkit_plugins.libraries.scripts.rewriting import in_triple_quotes
from milpkit_plugins.libraries.scripts.sandbox import NoSandbox, ask, require_sandbox

VERSION = 1
MOST_PARAMETERS, MOST_VARIANTS = 40, 64
SOURCE = """\
from milpkit_plugins.libraries.scripts import ScriptLimits, ModelWritten

# The model is the code below, which runs in a sandbox. Its backslashes are doubled, as in any Python string.
CODE = '''\\
{text}'''

FORMULATION = ModelWritten({name!r}, CODE, {limits!r})
"""


class ModelWritten(Formulation):
    reference = "Written by a language model"

    def __init__(self, name: str, text: str, limits: ScriptLimits) -> None:
        require_sandbox()
        self.name, self.text, self.limits = name, text, limits
        # Kept, so that listing a folder does not start a sandbox for each file.
        kept = cache_folder() / f"model-written-v{VERSION}" / f"{self.content_key()}.json"
        with _distrusting("The code"):
            reply = kept.read_bytes() if kept.exists() else ask(text, limits, None)
            told = _record(reply)
            self.title, self.family = (_slug(told[key]) for key in ("name", "family"))
            self.description = f"{printable(told['description'])} (Model-written.)"
            self.parameters = _parameters(told["parameters"])
        if not kept.exists():
            with contextlib.suppress(OSError), atomic_write(kept) as file:
                file.write(reply)

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        with _distrusting(self.name):
            line, _, packed = ask(self.text, self.limits, (dict(values), rng)).partition(b"\n")
            return _instance(_record(line), safetensors.numpy.load(packed) if packed else {})

    def source(self) -> str:
        return SOURCE.format(text=in_triple_quotes(self.text), name=self.name, limits=self.limits)

    def content_key(self) -> str:
        return hashlib.sha256(f"model-written {VERSION}\n{self.text}".encode()).hexdigest()


@contextlib.contextmanager
def _distrusting(name: str) -> Iterator[None]:
    try:
        yield
    except NoSandbox:
        raise
    except MilpkitError as error:
        raise MilpkitError(f"{name} {printable(error)}") from None
    except Exception as error:
        raise MilpkitError(f"{name} gave something unusable: {printable(error)}") from None


def _record(line: bytes) -> dict[str, Any]:
    record = json.loads(line)
    if "error" in record:
        raise MilpkitError(record["error"])
    return record


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name[:60].lower())) or "unnamed"


def _parameters(declared: list[Any]) -> tuple[Parameter, ...]:
    """These end up in a run's formulation.py, outside the sandbox."""
    found = []
    for name, role, default, low, high, choices in declared:
        words = {value: printable(meaning) for value, meaning in choices}
        default = tuple(default) if isinstance(default, list) else default
        parameter = Parameter(name, role, default, float(low), float(high), words)
        if not (
            name.isidentifier()
            and role in (("structure",) if parameter.choices else ("size", "data"))
            and all(isinstance(value, bool) or value.isidentifier() for value in words)
            and parameter.check(parameter.default) == parameter.default
        ):
            raise ValueError(f"the parameter {name!r} is not declared by size, data, option or choice")
        found.append(parameter)
    if len(found) > MOST_PARAMETERS or math.prod(len(p.choices) or 1 for p in found) > MOST_VARIANTS:
        raise ValueError(f"over {MOST_PARAMETERS} parameters, or {MOST_VARIANTS} combinations of options")
    return tuple(found)


def _instance(told: dict[str, Any], arrays: dict[str, np.ndarray]) -> Instance:
    fields: dict[str, Any] = {"sense": told["sense"], "offset": float(told["offset"])}
    for key, count in (("row_names", len(arrays["row_lower"])), ("column_names", len(arrays["cost"]))):
        fields[key] = names = told[key] or None
        if names and not (isinstance(names, list) and len(names) == count and "".join(names).isprintable()):
            raise ValueError("names must be printable, and one for each row or variable")
    point = arrays["point"].astype(float) if "point" in arrays else None
    instance = milpkit.from_arrays(arrays, point=point, **fields)
    if not instance.size.nonzeros:
        raise ValueError("the model has no constraints")
    return instance
