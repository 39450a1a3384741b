"""The learned embedder: a graph network trained against descriptions of the problems."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch

from milpkit import Instance, MilpkitError, Solver
from milpkit_plugins.structure.arrays import unit
from milpkit_plugins.structure.canonical import canonical
from milpkit_plugins.structure.habits import plain

from .graph import graph_of
from .network import batch
from .summaries import feature_sketch, signature_sketch
from .weights import SHIPPED, load_network


class GnnClip:
    def __init__(self, weights: str = "", device: str = "cpu", solver: Solver | None = None) -> None:
        path = Path(weights) if weights else SHIPPED
        self.device, self.solver = find_device(device), solver
        self.network = load_network(path).to(self.device)
        self.identity = f"gnn-clip {hashlib.sha256(path.read_bytes()).hexdigest()[:16]}"
        if self.network.architecture.lp_iterations and solver:
            self.identity += f" {type(solver).__name__} {solver.version}"

    def embed(self, instance: Instance) -> np.ndarray:
        settings = self.network.architecture
        model = canonical(plain(instance) if settings.plain else instance)
        parts = [*self._graph_parts(model), signature_sketch(model, settings.signature_length)]
        weighted = [
            share**0.5 * unit(part) for share, part in zip(settings.shares, parts, strict=True) if share
        ]
        return unit(np.concatenate(weighted)).astype(np.float32)

    def _graph_parts(self, model: Instance) -> list[np.ndarray]:
        projections, settings = self.network.projections, self.network.architecture
        if not model.size.nonzeros:
            # Bounds are all that is left, and there is no graph to look at.
            lengths = [projection.directions.shape[1] for projection in projections]
            return [np.ones(length) for length in (*lengths, settings.features_length)]
        graph = graph_of(model, settings, self.solver)
        with torch.inference_mode(), one_thread():
            outputs = self.network(batch([graph], self.device))
            learned = [
                project(part[0]).cpu().numpy() for project, part in zip(projections, outputs, strict=True)
            ]
        return [*learned, feature_sketch(graph, settings.features_length)]


def find_device(name: str) -> torch.device:
    """`auto` is a CUDA device if there is one, else the CPU."""
    try:
        device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
        torch.zeros(1, device=device).cpu()
    except (AssertionError, ImportError, RuntimeError) as error:
        reason = str(error).splitlines()[0]
        raise MilpkitError(f"The device {name!r} cannot be used ({reason}). Choose cpu or auto.") from error
    return device


@contextmanager
def one_thread() -> Iterator[None]:
    """Sums then run in one order on any number of cores, and a later fork does not hang."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
