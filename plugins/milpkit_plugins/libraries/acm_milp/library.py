"""The library, and its formulation: the targets and the trained weights, in one safetensors file."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import safetensors.numpy
from scipy import sparse

import milpkit
from milpkit import Formulation, Instance, MilpkitError, Parameter, Values, atomic_write, cache_folder
from milpkit_plugins.libraries.acm_milp.graph import Inequalities, graphs_of

VERSION = 1
FILE = "acm-milp.safetensors"
SOURCE = f"""\
from pathlib import Path

from milpkit_plugins.libraries.acm_milp import Redrawn

# That file holds the targets themselves, and the network that was trained on them.
FORMULATION = Redrawn(Path(__file__).with_name("{FILE}").read_bytes())
"""


class AcmMilp:
    costly = True

    def __init__(self, steps: int) -> None:
        if steps < 0:
            raise MilpkitError(f"acm-milp trains for 0 steps or more, not {steps}.")
        self.steps = steps

    def formulations(self, targets: Sequence[Instance] = ()) -> list[Formulation]:
        return []

    def tailor(self, targets: Sequence[Instance]) -> list[Formulation]:
        key = hashlib.sha256(repr([self.steps, *(target.digest() for target in targets)]).encode())
        kept = cache_folder() / f"acm-milp-v{VERSION}" / f"{key.hexdigest()[:32]}.safetensors"
        with contextlib.suppress(OSError, MilpkitError):
            return [Redrawn(kept.read_bytes())]
        stored = _trained(targets, self.steps)
        with contextlib.suppress(OSError), atomic_write(kept) as file:
            file.write(stored)
        return [Redrawn(stored)]


class Redrawn(Formulation):
    """Its instances have no known point, and may be infeasible or unbounded."""

    name, family, reference, costly = "acm-milp", "learned", "Guo et al. (2024)", True
    description = "A target, with its least typical groups of rows redrawn by a graph autoencoder."

    def __init__(self, stored: bytes) -> None:
        try:
            self._stored, self._arrays = stored, safetensors.numpy.load(stored)
        except safetensors.SafetensorError:
            raise MilpkitError(f"{FILE} is damaged. Generate the run again.") from None
        version, count = map(int, self._arrays["version and count"])
        if version > VERSION:
            raise MilpkitError(f"{FILE} is from a later milpkit. Upgrade to use it.")
        groups = [self._arrays[f"{k}.groups"] for k in range(count)]
        self._graphs = graphs_of([_target(self._arrays, k) for k in range(count)], groups)
        self.parameters = (
            Parameter("target", "data", 0, 0, count - 1),
            Parameter("share", "data", 0.1, 0.001, 1),
        )

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Redrawn, (self._stored,)

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        from milpkit_plugins.embedders.gnn_clip import one_thread
        from milpkit_plugins.libraries.acm_milp.network import least_typical, untrained

        graph, network = self._graphs[values["target"]], untrained()
        for key, weights in network.state_dict().items():
            weights.numpy()[...] = self._arrays[f"network.{key}"]
        with one_thread():
            of_rows, of_columns = network.encode(graph)
            groups = least_typical(graph, of_rows)
            done = np.cumsum([len(group) for group in groups])
            groups = groups[: 1 + np.searchsorted(done, values["share"] * done[-1])]
            blocks, sides = zip(*(network.redraw(graph, g, of_columns, rng) for g in groups), strict=True)
        new = sparse.vstack(blocks, format="csr")
        return _replaced(graph.target, graph.rows, np.concatenate(groups), new, np.concatenate(sides))

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values]:
        if scale != 1:
            raise MilpkitError("acm-milp keeps the targets' size. Leave out --scale.")
        return [{"target": k} for k in range(len(self._graphs))]

    def source(self) -> str:
        return SOURCE

    def attachments(self) -> Mapping[str, bytes]:
        return {FILE: self._stored}


def _replaced(
    target: Instance, rows: Inequalities, old: np.ndarray, new: sparse.csr_array, sides: np.ndarray
) -> Instance:
    """The other rows stay as they were written. A new row takes its old one's place if that is left free."""
    count, origin = target.size.constraints, rows.origin[old]
    lower, upper = np.append(target.row_lower, np.full(len(old), -np.inf)), np.append(target.row_upper, sides)
    upper[origin[rows.sign[old] > 0]], lower[origin[rows.sign[old] < 0]] = np.inf, -np.inf
    touched, first = np.unique(origin, return_index=True)
    freed = np.isinf(lower[touched]) & np.isinf(upper[touched])
    order = np.arange(count + len(old))
    order[touched[freed]] = count + first[freed]
    order = np.delete(order, count + first[freed])
    matrix = sparse.vstack([target.matrix, new], format="csr")[order]
    return replace(target, matrix=matrix, row_lower=lower[order], row_upper=upper[order])


def _trained(targets: Sequence[Instance], steps: int) -> bytes:
    from milpkit_plugins.embedders.gnn_clip import one_thread
    from milpkit_plugins.libraries.acm_milp.network import train

    rows = [Inequalities(target) for target in targets]
    if not all(each.matrix.nnz for each in rows):
        raise MilpkitError("acm-milp redraws constraints, and a target has none.")
    groups = [each.groups() for each in rows]
    with one_thread():
        network = train(graphs_of(targets, groups), steps)
    arrays = {f"network.{key}": weights.numpy() for key, weights in network.state_dict().items()}
    arrays["version and count"] = np.array([VERSION, len(targets)])
    for k, target in enumerate(targets):
        objective = np.array([target.sense == "max", target.offset])
        arrays |= milpkit.to_arrays(target, f"{k}.", groups=groups[k], objective=objective)
    return safetensors.numpy.save({key: np.ascontiguousarray(array) for key, array in arrays.items()})


def _target(arrays: Mapping[str, np.ndarray], k: int) -> Instance:
    maximises, offset = arrays[f"{k}.objective"]
    return milpkit.from_arrays(arrays, f"{k}.", sense="max" if maximises else "min", offset=float(offset))
