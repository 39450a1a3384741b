"""Neural Diving's network (Nair et al., 2020): from the bipartite graph, the chance that each binary is 1."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import nn

from milpkit import Instance, Solver
from milpkit_plugins.commands.evaluate.study import DIVE, Example
from milpkit_plugins.embedders.gnn_clip import one_thread
from milpkit_plugins.structure.arrays import per_entry, per_row, upper_form, with_entries

WIDTH, ROUNDS = 24, 3
STEPS, CHECK_EVERY, BATCH = 300, 20, 3
LEARNING_RATE, BETAS = 1e-2, (0.9, 0.95)
LEAST_SCALE = 0.1
"""A feature that hardly varies in training is not magnified without limit."""
TEMPERATURE = 0.02
"""A solution that is worse than the best by this share weighs 1/e as much."""
COVERAGES = (0.8, 0.7, 0.7, 0.6, 0.6, 0.5)
"""The share of the binaries that each dive fixes. At 0.9, nearly every dive is infeasible."""
NOISE = 0.5
"""At 1, a sample follows the network's chances; at 0, it takes the likelier value."""
FREED = 0.1
"""The share of the binaries that a search leaves to the solver. With many, the network matters little."""


class Means(NamedTuple):
    """Three rows for each node, which average its neighbours: plainly, by sign and by coefficient."""

    matrix: sparse.csr_array
    transpose: sparse.csc_array

    @classmethod
    def of(cls, edges: sparse.csr_array) -> Means:
        degree = per_entry(np.diff(edges.indptr), edges)
        weights = (1, np.sign(edges.data), edges.data)
        stacked = sparse.vstack([with_entries(edges, weight / degree) for weight in weights], format="csr")
        by_node = np.arange(stacked.shape[0]).reshape(len(weights), -1).T.ravel()
        matrix = stacked[by_node].astype(np.float32)
        return cls(matrix, matrix.T)


class Graph(NamedTuple):
    variables: torch.Tensor
    constraints: torch.Tensor
    to_rows: Means
    to_columns: Means


class Batch(NamedTuple):
    graph: Graph
    binaries: torch.Tensor
    chances: torch.Tensor

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Batch:
        instances = [example.instance for example in examples]
        binaries = np.flatnonzero(np.concatenate([instance.binary for instance in instances]))
        wanted = np.concatenate([chances(example.instance, example.solutions) for example in examples])
        return cls(graph_of(*instances), torch.tensor(binaries), torch.tensor(wanted[binaries]).float())


def graph_of(*instances: Instance) -> Graph:
    """One graph, in which the instances lie side by side."""
    *features, matrices = zip(*map(_arrays_of, instances), strict=True)
    variables, constraints = (torch.tensor(np.concatenate(part)).float() for part in features)
    matrix = sparse.block_diag(matrices, format="csr")
    return Graph(variables, constraints, Means.of(matrix), Means.of(matrix.T.tocsr()))


def _arrays_of(instance: Instance) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
    """Rows become `<=` or `=` with a largest coefficient of 1, and the objective a minimisation."""
    flip, side = upper_form(instance)
    sizes = abs(instance.matrix.data)
    largest = np.maximum(per_row(np.maximum, sizes, instance.matrix), 1e-9)
    smallest = np.maximum(per_row(np.minimum, sizes, instance.matrix), 1e-9)
    matrix = sparse.csr_array(sparse.diags_array(flip / largest) @ instance.matrix)
    cost = instance.cost * (1 if instance.sense == "min" else -1)
    usual_cost = np.median(abs(cost[cost != 0])) if cost.any() else 1
    variables = [
        np.arcsinh(cost / usual_cost),
        (cost - cost.mean()) / (cost.std() or 1),
        instance.binary,
        instance.integral,
        np.log1p(np.bincount(matrix.indices, minlength=len(cost))),
    ]
    constraints = [
        np.arcsinh(side / largest),
        np.log(largest / smallest),
        instance.row_lower == instance.row_upper,
        np.log1p(np.diff(matrix.indptr)),
    ]
    return np.column_stack(variables), np.column_stack(constraints), matrix


class Convolution(torch.autograd.Function):
    """`own + relu(linear([own, means of others]))`, as one step in NumPy.

    On small graphs, torch spends most of its time between operations.
    """

    @staticmethod
    def forward(context: Any, means: Means, *inputs: torch.Tensor) -> torch.Tensor:
        own, others, weight, bias = (tensor.detach().numpy() for tensor in inputs)
        heard = np.hstack([own, (means.matrix @ others).reshape(len(own), 3 * WIDTH)])
        change = np.maximum(heard @ weight.T + bias, 0)
        context.kept = means, heard, weight, change
        return torch.from_numpy(own + change)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        means, heard, weight, change = context.kept
        of_output = gradients[0].numpy()
        of_change = of_output * (change > 0)
        of_own = of_output + of_change @ weight[:, :WIDTH]
        of_others = means.transpose @ (of_change @ weight[:, WIDTH:]).reshape(-1, WIDTH)
        return None, *map(torch.from_numpy, (of_own, of_others, of_change.T @ heard, of_change.sum(axis=0)))


class Pass(nn.Module):
    """Each node takes in the means of its neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, own: torch.Tensor, others: torch.Tensor, means: Means) -> torch.Tensor:
        return Convolution.apply(means, own, others, self.mix.weight, self.mix.bias)


class Diver(nn.Module):
    def __init__(self, like: Sequence[Graph]) -> None:
        super().__init__()
        self.variables = Standardised(torch.cat([graph.variables for graph in like]))
        self.constraints = Standardised(torch.cat([graph.constraints for graph in like]))
        self.to_rows, self.to_columns = (nn.ModuleList(Pass() for _ in range(ROUNDS)) for _ in range(2))
        self.logit = nn.Linear(WIDTH, 1)

    def forward(self, graph: Graph) -> torch.Tensor:
        variables, constraints = self.variables(graph.variables), self.constraints(graph.constraints)
        for to_rows, to_columns in zip(self.to_rows, self.to_columns, strict=True):
            constraints = to_rows(constraints, variables, graph.to_rows)
            variables = to_columns(variables, constraints, graph.to_columns)
        return self.logit(variables)[:, 0]

    def loss(self, batch: Batch) -> torch.Tensor:
        logits = self(batch.graph)[batch.binaries]
        return nn.functional.binary_cross_entropy_with_logits(logits, batch.chances)

    def loss_on(self, examples: Sequence[Example]) -> float:
        with torch.no_grad():
            return float(np.mean([self.loss(Batch.of([example])).item() for example in examples]))

    def logits(self, instance: Instance) -> np.ndarray:
        with torch.no_grad():
            return self(graph_of(instance)).numpy()

    def dives(self, instance: Instance, rng: np.random.Generator) -> Iterator[Instance]:
        """The instance under each partial assignment: a sample of the binaries, kept where it is surest."""
        logits = self.logits(instance)
        for coverage in COVERAGES:
            sample = logits + NOISE * rng.logistic(size=len(logits))
            yield _fixed(instance, sample > 0, abs(sample), coverage)

    def search(self, instance: Instance, solver: Solver) -> float | None:
        """The objective reached from the likeliest feasible point, when its least sure binaries are freed.

        Unlike a dive it is never infeasible, so no single failure decides a mean.
        """
        logits = self.logits(instance)
        likelihood = replace(instance, cost=logits * instance.binary, sense="max", offset=0.0)
        start = solver.solve(likelihood, DIVE).verified(likelihood).solution
        if start is None:
            return None
        rest = _fixed(instance, start > 0, np.where(start > 0, logits, -logits), 1 - FREED)
        found = solver.solve(rest, DIVE).verified(rest).objective
        return instance.objective(start) if found is None else found


def _fixed(instance: Instance, values: np.ndarray, sureness: np.ndarray, coverage: float) -> Instance:
    """With the surest share of its binaries fixed at their values."""
    free = np.flatnonzero(instance.binary & (instance.lower < instance.upper))
    fixed = free[np.argsort(-sureness[free])[: round(coverage * len(free))]]
    lower, upper = instance.lower.copy(), instance.upper.copy()
    lower[fixed] = upper[fixed] = values[fixed]
    return replace(instance, lower=lower, upper=upper)


class Standardised(nn.Linear):
    """A first layer that centres and scales its features as they are in training."""

    def __init__(self, features: torch.Tensor) -> None:
        super().__init__(features.shape[1], WIDTH)
        self.centre, self.scale = features.mean(dim=0), features.std(dim=0).clamp(min=LEAST_SCALE)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return super().forward((features - self.centre) / self.scale)


def chances(instance: Instance, solutions: Sequence[np.ndarray]) -> np.ndarray:
    """Their mean, with more weight on the better ones. A loss against it is the weighted loss over them."""
    values = np.array([instance.objective(x) for x in solutions]) * (1 if instance.sense == "min" else -1)
    behind = (values - values.min()) / max(abs(values.min()), 1e-9)
    return np.average(solutions, axis=0, weights=np.exp(-behind / TEMPERATURE))


@one_thread()
def train(examples: Sequence[Example], validation: Sequence[Example], seed: int, steps: int = STEPS) -> Diver:
    """The network as it was when it did best on `validation`, so that a small set is not overfitted."""
    batches = [Batch.of(examples[start : start + BATCH]) for start in range(0, len(examples), BATCH)]
    checks = Batch.of(validation)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = Diver([batch.graph for batch in batches])
    rng = np.random.default_rng(seed)
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, BETAS, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(steps)])[:steps]
    best, least = network.state_dict(), math.inf
    for step, pick in enumerate(order, 1):
        optimiser.zero_grad()
        network.loss(batches[pick]).backward()
        optimiser.step()
        schedule.step()
        with torch.no_grad():
            if step % CHECK_EVERY == 0 and (loss := network.loss(checks).item()) < least:
                best, least = copy.deepcopy(network.state_dict()), loss
    network.load_state_dict(best)
    return network
