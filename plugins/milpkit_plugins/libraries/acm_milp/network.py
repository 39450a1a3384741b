"""The variational autoencoder, its training, and how it draws a group of rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from milpkit import progress
from milpkit_plugins.libraries.acm_milp.graph import Graph

WIDTH, DEPTH = 16, 6
LEARNING_RATE, FINAL_KL_WEIGHT = 1e-3, 1e-3
UNUSUAL_SHARE = 0.2
"""The second half of training takes its groups from this share, the least typical."""


class _Product(torch.autograd.Function):
    """SciPy multiplies by a transpose without making one, which torch does at every step."""

    @staticmethod
    def forward(context: Any, matrix: sparse.csr_array, dense: Tensor) -> Tensor:
        context.matrix = matrix
        return torch.from_numpy(matrix @ dense.numpy(force=True))

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor]:
        return None, torch.from_numpy(context.matrix.T @ gradients[0].numpy())


def _head(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, outputs))


class Convolutions(nn.Module):
    """Columns and rows update each other in turn. Hidden rows have no features, and no edges."""

    def __init__(self) -> None:
        super().__init__()
        self.starts = nn.ModuleList([nn.Linear(5, WIDTH), nn.Linear(2, WIDTH)])
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(DEPTH))

    def forward(self, graph: Graph, hidden: Any = slice(0)) -> list[Tensor]:
        shown = torch.ones(len(graph.row_features), 1)
        shown[hidden] = 0
        features = (graph.column_features, graph.row_features)
        columns, rows = (start(torch.from_numpy(x)) for start, x in zip(self.starts, features, strict=True))
        for depth, layer in enumerate(self.layers):
            if depth % 2:
                columns = self._updated(layer, columns, graph.to_columns, rows * shown)
            else:
                rows = self._updated(layer, rows, graph.to_rows, columns)
        return [rows * shown, columns]

    @staticmethod
    def _updated(layer: nn.Module, own: Tensor, edges: sparse.csr_array, others: Tensor) -> Tensor:
        heard = _Product.apply(edges, others).chunk(2)
        return nn.functional.layer_norm(own + layer(torch.cat([own, *heard], 1)).relu(), (WIDTH,))


class Gaussians(NamedTuple):
    mean: Tensor
    log_variance: Tensor

    def draw(self, rng: np.random.Generator) -> Tensor:
        return self.mean + (self.log_variance / 2).exp() * _noise(rng, len(self.mean))

    def divergence(self) -> Tensor:
        return (self.mean**2 + self.log_variance.exp() - 1 - self.log_variance).sum(1).mean() / 2


def _noise(rng: np.random.Generator, count: int) -> Tensor:
    return torch.from_numpy(rng.standard_normal((count, WIDTH), np.float32))


class Autoencoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.decoder = Convolutions(), Convolutions()
        self.latents = nn.ModuleList(_head(WIDTH, 2 * WIDTH) for _ in range(2))
        self.side_and_length = _head(2 * WIDTH, 2)
        self.pool = _head(2 * WIDTH, 1)
        # A row's code times a column's gives their link's logit, and their coefficient.
        self.row_codes, self.column_codes = _head(2 * WIDTH, 2 * WIDTH), _head(2 * WIDTH, 2 * WIDTH)

    def encode(self, graph: Graph) -> list[Gaussians]:
        """For the rows, and for the columns."""
        states = self.encoder(graph)
        return [Gaussians(*head(x).chunk(2, 1)) for head, x in zip(self.latents, states, strict=True)]

    def _decode(self, graph: Graph, group: np.ndarray, rows: Tensor, columns: Tensor) -> list[Tensor]:
        """The latents, beside what the graph without the group says of its rows and of each column."""
        row_states, column_states = self.decoder(graph, group)
        context = row_states.mean(0).expand(len(group), -1)
        return [torch.cat([context, rows], 1), torch.cat([column_states, columns], 1)]

    def _entries(self, rows: Tensor, columns: Tensor) -> list[Tensor]:
        pairs = zip(self.row_codes(rows).chunk(2, 1), self.column_codes(columns).chunk(2, 1), strict=True)
        return [left @ right.T for left, right in pairs]

    def loss(self, graph: Graph, unusual: bool, kl_weight: float, rng: np.random.Generator) -> Tensor:
        of_rows, of_columns = self.encode(graph)
        groups = least_typical(graph, of_rows) if unusual else graph.groups
        group = groups[rng.integers(1 + int(UNUSUAL_SHARE * (len(groups) - 1)) if unusual else len(groups))]
        rows, columns = self._decode(graph, group, of_rows.draw(rng)[group], of_columns.draw(rng))
        loss = mse_loss(self.side_and_length(rows), torch.from_numpy(graph.row_features[group]))
        loss = loss + kl_weight * (of_rows.divergence() + of_columns.divergence())
        in_pool = graph.links[group].sum(axis=0) > 0
        if not in_pool.any():
            return loss
        linked, places = (
            torch.from_numpy(m[group][:, in_pool].toarray()) for m in (graph.links, graph.places)
        )
        logits, coefficients = self._entries(rows, columns[in_pool])
        loss = (
            loss
            + _balanced(self.pool(columns)[:, 0], torch.from_numpy(in_pool))
            + _balanced(logits, linked > 0)
        )
        return loss + mse_loss(coefficients[linked > 0], places[linked > 0])

    @torch.no_grad()
    def redraw(
        self, graph: Graph, group: np.ndarray, of_columns: Gaussians, rng: np.random.Generator
    ) -> tuple[sparse.csr_array, np.ndarray]:
        """New rows for the group and their sides, from the prior. Each takes its columns from one pool."""
        rows, columns = self._decode(graph, group, _noise(rng, len(group)), of_columns.draw(rng))
        side, length = self.side_and_length(rows).numpy().T
        pool_size = max(1, len(np.unique(graph.links[group].indices)))
        pool = np.argsort(-self.pool(columns)[:, 0].numpy(), kind="stable")[:pool_size]
        logits, coefficients = (x.numpy() for x in self._entries(rows, columns[pool]))
        # The largest of logits plus Gumbel noise are a draw without replacement.
        rank = np.argsort(np.argsort(-logits - rng.gumbel(size=logits.shape)))
        row, member = np.nonzero(rank < graph.scales.length.value(length)[:, None])
        values = graph.scales.coefficient.value(coefficients[row, member])
        matrix = sparse.csr_array((values, (row, pool[member])), shape=(len(group), len(columns)))
        return matrix, graph.scales.side.value(side)


def _balanced(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy in which the few members weigh as much as the many others."""
    weight = torch.where(truth, 1 / truth.sum().clamp(1), 1 / (~truth).sum().clamp(1))
    return binary_cross_entropy_with_logits(logits, truth.float(), weight, reduction="sum")


def least_typical(graph: Graph, of_rows: Gaussians) -> list[np.ndarray]:
    """The groups, those first whose latent mean lies farthest from the instance's."""
    means = of_rows.mean.numpy(force=True)
    sizes = np.array([len(group) for group in graph.groups])
    centres = np.add.reduceat(means[np.concatenate(graph.groups)], sizes.cumsum() - sizes) / sizes[:, None]
    distance = np.linalg.norm(centres - means.mean(axis=0), axis=1)
    return [graph.groups[k] for k in np.argsort(-distance, kind="stable")]


def untrained() -> Autoencoder:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return Autoencoder()


def train(graphs: Sequence[Graph], steps: int) -> Autoencoder:
    network, rng = untrained(), np.random.default_rng(0)
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, fused=True)
    for step in progress(range(steps), "Training acm-milp", steps):
        graph = graphs[int(rng.integers(len(graphs)))]
        optimiser.zero_grad()
        network.loss(graph, 2 * step >= steps, FINAL_KL_WEIGHT * step / steps, rng).backward()
        optimiser.step()
    return network
