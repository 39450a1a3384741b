"""Neural Diving's network (Nair et al., 2020): from the bipartite graph, the chance that each binary is 1."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import nn

from milpkit import Instance

WIDTH, ROUNDS = 32, 3
STEPS, LEARNING_RATE = 600, 3e-3
COVERAGE = 0.6
"""The share of the binaries that a dive fixes. At 0.8, nearly every dive on a routing model is infeasible."""


class Graph(NamedTuple):
    variables: torch.Tensor
    constraints: torch.Tensor
    rows: torch.Tensor
    columns: torch.Tensor
    coefficients: torch.Tensor


def graph_of(instance: Instance) -> Graph:
    """Rows become `<=` or `=` with a largest coefficient of 1, and the objective a minimisation."""
    flip = np.where(np.isfinite(instance.row_upper), 1, -1)
    factor = flip / np.maximum(abs(instance.matrix).max(axis=1).toarray().ravel(), 1e-9)
    matrix = sparse.coo_array(sparse.diags_array(factor) @ instance.matrix)
    side = np.nan_to_num(np.where(flip > 0, instance.row_upper, instance.row_lower) * factor, posinf=0)
    cost = instance.cost * (1 if instance.sense == "min" else -1)
    row_degree = np.bincount(matrix.row, minlength=len(side))
    column_degree = np.bincount(matrix.col, minlength=len(cost))
    variables = [
        cost / (abs(cost).max() or 1),
        (cost - cost.mean()) / (cost.std() or 1),
        instance.binary,
        instance.integral,
        np.log1p(column_degree),
    ]
    constraints = [np.arcsinh(side), instance.row_lower == instance.row_upper, np.log1p(row_degree)]
    return Graph(
        variables=torch.tensor(np.column_stack(variables), dtype=torch.float32),
        constraints=torch.tensor(np.column_stack(constraints), dtype=torch.float32),
        rows=torch.tensor(matrix.row, dtype=torch.long),
        columns=torch.tensor(matrix.col, dtype=torch.long),
        coefficients=torch.tensor(matrix.data[:, None], dtype=torch.float32),
    )


class Pass(nn.Module):
    """Each node takes in the mean of its neighbours, plain and weighted by the coefficients."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.norm = nn.LayerNorm(WIDTH)

    def forward(
        self, own: torch.Tensor, heard: torch.Tensor, by: torch.Tensor, weights: torch.Tensor
    ) -> torch.Tensor:
        degree = torch.bincount(by, minlength=len(own)).clamp(min=1)[:, None]
        means = [
            torch.zeros_like(own).index_add(0, by, messages) / degree for messages in (heard, heard * weights)
        ]
        return self.norm(own + self.mix(torch.cat([own, *means], dim=1)))


class Diver(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.variables, self.constraints = nn.Linear(5, WIDTH), nn.Linear(3, WIDTH)
        self.to_rows, self.to_columns = (nn.ModuleList(Pass() for _ in range(ROUNDS)) for _ in range(2))
        self.logit = nn.Linear(WIDTH, 1)

    def forward(self, graph: Graph) -> torch.Tensor:
        variables, constraints = self.variables(graph.variables), self.constraints(graph.constraints)
        for to_rows, to_columns in zip(self.to_rows, self.to_columns, strict=True):
            constraints = to_rows(
                constraints, variables.index_select(0, graph.columns), graph.rows, graph.coefficients
            )
            variables = to_columns(
                variables, constraints.index_select(0, graph.rows), graph.columns, graph.coefficients
            )
        return self.logit(variables)[:, 0]

    def dive(self, instance: Instance) -> Instance:
        """The instance with the binaries that the network is surest of fixed."""
        with torch.no_grad():
            logits = self(graph_of(instance)).numpy()
        free = np.flatnonzero(instance.binary & (instance.lower < instance.upper))
        fixed = free[np.argsort(-abs(logits[free]), kind="stable")[: round(COVERAGE * len(free))]]
        lower, upper = instance.lower.copy(), instance.upper.copy()
        lower[fixed] = upper[fixed] = logits[fixed] > 0
        return replace(instance, lower=lower, upper=upper)


def train(examples: Sequence[tuple[Instance, np.ndarray]], seed: int, steps: int = STEPS) -> Diver:
    """Fit to instances and their good solutions, for the same number of steps however many there are."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = Diver()
    prepared = [
        (graph_of(instance), torch.tensor(instance.binary), torch.tensor(solution > 0.5).float())
        for instance, solution in examples
        if instance.binary.any()
    ]
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, foreach=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for pick in np.random.default_rng(seed).integers(len(prepared), size=steps):
        graph, binary, ones = prepared[pick]
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(network(graph)[binary], ones[binary]).backward()
        optimiser.step()
        schedule.step()
    return network
