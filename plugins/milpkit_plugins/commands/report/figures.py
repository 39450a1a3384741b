"""Measures both groups. Everything here is plain data, so the page and the JSON cannot disagree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

import milpkit
from milpkit import Instance, Target, Toolkit
from milpkit_plugins.commands.likeness import likeness_matrices

BINS = 16
RELAXATION_ITERATIONS = 200_000


def figures_of(groups: Mapping[str, Sequence[Target]], toolkit: Toolkit, time_limit: float | None) -> dict:
    instances = {name: [target.instance for target in group] for name, group in groups.items()}
    targets, generated = instances["targets"], instances["generated"]
    files = {name: [_facts(target) for target in group] for name, group in groups.items()}
    if time_limit:
        pairs = list(zip(files["targets"] + files["generated"], targets + generated, strict=True))
        for facts, instance in milpkit.progress(pairs, "Solving", len(pairs)):
            facts["solve"] = _solved(instance, toolkit, time_limit)
    metrics = {}
    for plugin in milpkit.plugins()["plugins"]:
        if plugin["kind"] == "metric":
            metrics[plugin["name"]] = toolkit.make("metric", plugin["name"]).compare(targets, generated)
    matrices = likeness_matrices(targets + generated, toolkit)
    metrics["structure"] = float(matrices["structure"][: len(targets), len(targets) :].mean())
    return {
        "embedder": toolkit.embedder,
        "solver": toolkit.solver if time_limit else None,
        "files": files,
        "metrics": metrics,
        "similarity": {name: matrix.round(4).tolist() for name, matrix in matrices.items()},
        "distributions": {name: _distribution(name, instances) for name in NUMBERS},
    }


def _facts(target: Target) -> dict[str, Any]:
    return {"name": target.name, "digest": target.instance.digest(), **milpkit.inspect(target.instance)}


def _solved(instance: Instance, toolkit: Toolkit, time_limit: float) -> dict[str, Any]:
    result = milpkit.solve(instance, solver=toolkit.solver, time_limit=time_limit, options=toolkit.options)
    root_gap = None
    if result.objective is not None and (
        root := toolkit.load_solver().relax(instance, RELAXATION_ITERATIONS)
    ):
        root_gap = abs(result.objective - root.objective) / max(
            abs(result.objective), abs(root.objective), 1e-9
        )
    return {
        "status": result.status,
        "seconds": result.cpu_seconds,
        "nodes": result.nodes,
        "root_gap": root_gap,
    }


NUMBERS = {
    "coefficients": lambda instance: instance.matrix.data,
    "costs": lambda instance: instance.cost,
    "right-hand sides": lambda i: np.where(np.isfinite(i.row_upper), i.row_upper, i.row_lower),
    "row lengths": lambda instance: np.diff(instance.matrix.indptr),
}


def _distribution(name: str, groups: Mapping[str, Sequence[Instance]]) -> dict[str, Any]:
    """Each group's share of nonzero magnitudes in common logarithmic bins."""
    logs = {}
    for group, instances in groups.items():
        values = np.concatenate([NUMBERS[name](instance) for instance in instances])
        logs[group] = np.log10(abs(values[np.isfinite(values) & (values != 0)]))
    edges = np.histogram_bin_edges(np.concatenate(list(logs.values())), BINS)
    shares = {group: np.histogram(values, edges)[0] / max(1, len(values)) for group, values in logs.items()}
    return {
        "edges": (10**edges).tolist(),
        **{group: share.round(5).tolist() for group, share in shares.items()},
    }
