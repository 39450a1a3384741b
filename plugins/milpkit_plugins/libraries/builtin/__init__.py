"""Formulations from the literature, one module per family."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Sequence
from pathlib import Path

from milpkit import Formulation, Instance, formulations_in


class Builtin:
    index_file = Path(__file__).with_name("index.npz")

    def formulations(self, targets: Sequence[Instance] = ()) -> list[Formulation]:
        modules = [
            importlib.import_module(found.name) for found in pkgutil.iter_modules(__path__, f"{__name__}.")
        ]
        return [formulation for module in modules for formulation in formulations_in(vars(module))]
