"""The `embed` and `compare` commands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from milpkit.console import progress
from milpkit.errors import MilpkitError
from milpkit.instance import Instance
from milpkit.io import ReadOptions, load_targets
from milpkit.protocols import Embedder
from milpkit.storage import atomic_write
from milpkit.toolkit import DEFAULT_EMBEDDER, DEFAULT_METRIC, DEFAULT_SOLVER, Toolkit

EMBEDDINGS_VERSION = 1


class Embeddings(NamedTuple):
    files: list[str]
    embeddings: np.ndarray


def embed(
    targets: Any,
    *,
    out: str | Path | None = None,
    embedder: str = DEFAULT_EMBEDDER,
    solver: str = DEFAULT_SOLVER,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> Embeddings:
    """One unit vector per file, in order; also saved as an `.npz` file if `out` is given."""
    toolkit = Toolkit(embedder=embedder, solver=solver, options=options).check()
    loaded = load_targets(targets, reading)
    model = toolkit.load_embedder()
    vectors = unit_vectors(model, [target.instance for target in loaded])
    result = Embeddings([target.name for target in loaded], vectors)
    if out is not None:
        with atomic_write(out) as file:
            np.savez(file, **result._asdict(), embedder=model.identity, version=EMBEDDINGS_VERSION)
    return result


def compare(
    first: Any,
    second: Any,
    *,
    metric: str = DEFAULT_METRIC,
    embedder: str = DEFAULT_EMBEDDER,
    solver: str = DEFAULT_SOLVER,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> float:
    """How alike two files, folders or lists of them are, by the metric."""
    toolkit = Toolkit(metric=metric, embedder=embedder, solver=solver, options=options).check()
    groups = [[target.instance for target in load_targets(group, reading)] for group in (first, second)]
    return float(toolkit.load_metric().compare(*groups))


def unit_vectors(embedder: Embedder, instances: Sequence[Instance]) -> np.ndarray:
    """The instances' embeddings as rows of length 1, so that a product is a cosine."""
    vectors = [np.asarray(embedder.embed(i), float) for i in progress(instances, "Embedding", len(instances))]
    if any(v.ndim != 1 or v.shape != vectors[0].shape or not np.isfinite(v).all() for v in vectors):
        raise MilpkitError(f"The embedder {embedder.identity} must give finite vectors of one length.")
    stacked = np.stack(vectors)
    return (stacked / np.maximum(np.linalg.norm(stacked, axis=1, keepdims=True), 1e-12)).astype(np.float32)
