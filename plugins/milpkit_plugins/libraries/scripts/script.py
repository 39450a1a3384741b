"""A PySCIPOpt script with a `parameters` block, as a formulation."""

from __future__ import annotations

import hashlib
import tempfile
from functools import partial

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Values, helpers_key
from milpkit_plugins.libraries.scripts.capture import run_script
from milpkit_plugins.libraries.scripts.isolation import ScriptLimits, isolated
from milpkit_plugins.libraries.scripts.outlines import Outline, outline
from milpkit_plugins.libraries.scripts.rewriting import SEEDS, in_triple_quotes
from milpkit_plugins.libraries.scripts.tunables import tunables

VERSION = 1  # Raise it when the same script and seed would give another instance.
SOURCE = """\
from milpkit_plugins.libraries.scripts import ScriptLimits, Script

# The model is the script below; edit it freely. Its backslashes are doubled, as in any Python string.
SCRIPT = '''\\
{text}'''

FORMULATION = Script({name!r}, SCRIPT, {limits!r})
"""


class Script(Formulation):
    """Holds the script's text, which runs only when an instance is made."""

    costly = True
    reference = ""

    def __init__(self, name: str, text: str, limits: ScriptLimits, known: Outline | None = None) -> None:
        self.name, self.text, self.limits = name, text.removesuffix("\n") + "\n", limits
        known = known or outline(text)
        if known.values is None:
            raise MilpkitError("the file has no `parameters = {...}` block and no @formulation.")
        self.parameters = tunables(known.values, text)
        self.family = "-".join(known.title) or "script"
        self.description = f"{' '.join(known.title).capitalize() or name}. {known.docstring}".strip()

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        changed = {p.name: values[p.name] for p in self.parameters if values[p.name] != p.default}
        with tempfile.TemporaryDirectory(prefix="milpkit-script-") as scratch:
            task = partial(run_script, self.text, changed, int(rng.integers(1, SEEDS)), scratch)
            return isolated(task, self.name, self.text, self.limits)

    def source(self) -> str:
        return SOURCE.format(text=in_triple_quotes(self.text), name=self.name, limits=self.limits)

    def content_key(self) -> str:
        # Without the name and the limits, so that moving a file or raising a limit keeps its index.
        return hashlib.sha256(f"script {VERSION}\n{self.text}{helpers_key(self.text)}".encode()).hexdigest()
