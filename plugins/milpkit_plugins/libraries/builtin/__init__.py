"""Formulations from the literature, one module per family."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Sequence
from pathlib import Path

from milpkit import Formulation, Instance, formulations_in

TEXTBOOK = {
    *("set-cover", "set-packing", "set-partitioning", "combinatorial-auction", "max-coverage", "max-sat"),
    *("independent-set", "vertex-cover", "dominating-set", "graph-coloring", "max-cut", "steiner-tree"),
    *("graph-partitioning", "linear-ordering", "generalized-assignment", "quadratic-assignment"),
    *("multiple-knapsack", "multidimensional-knapsack", "market-split", "bin-packing", "cutting-stock"),
    *("facility-location", "p-median", "p-center", "tsp", "vehicle-routing", "network-design"),
    *("multicommodity-flow", "fixed-charge-network-flow", "fixed-charge-transportation"),
    *("lot-sizing", "job-shop", "machine-scheduling", "project-scheduling", "unit-commitment"),
}
"""The families that many applications share. The others are mostly one of these with a few more rows."""


class Builtin:
    index_file = Path(__file__).with_name("index.npz")

    def specialisation(self, formulation: Formulation) -> float:
        """From 0 for a textbook family's first formulation, to 1 for a single application's."""
        return 1.0 if formulation.family not in TEXTBOOK else 0.4 * (formulation.name != formulation.family)

    def formulations(self, targets: Sequence[Instance] = ()) -> list[Formulation]:
        modules = [
            importlib.import_module(found.name) for found in pkgutil.iter_modules(__path__, f"{__name__}.")
        ]
        return [formulation for module in modules for formulation in formulations_in(vars(module))]
