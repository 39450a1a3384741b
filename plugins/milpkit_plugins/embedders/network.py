"""The network: message passing on the bipartite graph, then a Transformer over a few of its nodes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize

from . import features
from .architecture import Architecture
from .graph import Graph, Nodes

NODES_AT_ONCE = 4096


class Outputs(NamedTuple):
    """One row per graph."""

    text: Tensor
    """Trained to match the description, and other instances of the problem however they are modelled."""
    model: Tensor
    """Trained to match only instances of the very same model."""
    pooled: Tensor
    """The mean states of the rows and of the columns, before and after each layer."""


class Side(NamedTuple):
    """The rows or the columns of several graphs. Starts are where each graph's or node's entries begin."""

    nodes: Nodes[Tensor]
    graph_starts: Tensor
    edge_starts: Tensor

    def mean(self, states: Tensor) -> Tensor:
        everyone = torch.arange(len(states), dtype=torch.int32, device=states.device)
        return embedding_bag(
            everyone, states, self.graph_starts, mode="sum", per_sample_weights=self.nodes.share
        )


def batch(graphs: Sequence[Graph], device: torch.device) -> tuple[Side, Side]:
    starts = [np.cumsum([0] + [len(graph[side].share) for graph in graphs[:-1]]).tolist() for side in (0, 1)]

    def joined(side: int) -> Side:
        shifted = [
            nodes._replace(sources=nodes.sources + other * features.EDGE_TYPES, samples=nodes.samples + own)
            for nodes, own, other in zip(
                (g[side] for g in graphs), starts[side], starts[1 - side], strict=True
            )
        ]
        nodes = Nodes(*(torch.from_numpy(np.concatenate(f)).to(device) for f in zip(*shifted, strict=True)))
        edge_starts = nodes.degree.cumsum(0, dtype=torch.int32) - nodes.degree
        return Side(nodes, torch.tensor(starts[side], dtype=torch.int32, device=device), edge_starts)

    return joined(0), joined(1)


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(inplace=True), nn.Linear(hidden, outputs))


def blockwise(function: Callable[..., Tensor], width: int, *inputs: Tensor) -> Tensor:
    """Apply a function of single nodes. Blocks keep a huge instance's hidden layers in the cache."""
    if torch.is_grad_enabled() or inputs[0].device.type != "cpu":
        return function(*inputs)
    result = torch.empty(len(inputs[0]), width)
    for block, *parts in zip(*(tensor.split(NODES_AT_ONCE) for tensor in (result, *inputs)), strict=True):
        block.copy_(function(*parts))
    return result


class HalfConvolution(nn.Module):
    """Updates one side from the other. A linear map per edge type keeps the work per edge to one sum."""

    def __init__(self, width: int, message_width: int) -> None:
        super().__init__()
        self.send = nn.Linear(width, features.EDGE_TYPES * message_width)
        self.update = perceptron(width + message_width, width, width)
        self.norm = nn.LayerNorm(width)

    def forward(self, side: Side, states: Tensor, neighbours: Tensor) -> Tensor:
        messages = self.send(neighbours).view(len(neighbours) * features.EDGE_TYPES, -1)
        heard = embedding_bag(
            side.nodes.sources,
            messages,
            side.edge_starts,
            mode="sum",
            per_sample_weights=side.nodes.edge_share,
        )
        del messages
        return blockwise(self._updated, states.shape[1], states, heard)

    def _updated(self, states: Tensor, heard: Tensor) -> Tensor:
        return self.norm(states + self.update(torch.cat([states, heard], dim=1)))


class Projection(nn.Module):
    """Centres an output and keeps its most telling directions. It is fitted after training."""

    centre: Tensor
    directions: Tensor

    def __init__(self, width: int, length: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("directions", torch.zeros(width, min(width, length)))

    def forward(self, output: Tensor) -> Tensor:
        return (output - self.centre) @ self.directions


class Network(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        width, lp = architecture.width, architecture.lp_iterations > 0
        inputs = (
            features.ROW_FEATURES + lp * features.LP_ROW_FEATURES,
            features.COLUMN_FEATURES + lp * features.LP_COLUMN_FEATURES,
        )
        self.architecture = architecture
        self.read = nn.ModuleList(
            nn.Sequential(perceptron(n, width, width), nn.LayerNorm(width)) for n in inputs
        )
        self.convolutions = nn.ModuleList(
            HalfConvolution(width, architecture.message_width) for _ in range(2 * architecture.graph_layers)
        )
        # Marks for the summary, the two means, sampled rows and sampled columns.
        self.roles = nn.Parameter(0.5 * torch.randn(5, width))
        self.attention = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(
                    width, architecture.attention_heads, 2 * width, 0.0, batch_first=True, norm_first=True
                )
                for _ in range(architecture.attention_layers)
            ),
            nn.LayerNorm(width),
        )
        self.text_head = perceptron(3 * width, 4 * width, architecture.text_width)
        self.model_head = perceptron(3 * width, 4 * width, architecture.model_width)
        projections = [
            Projection(architecture.text_width, architecture.text_length),
            Projection(architecture.model_width, architecture.model_length),
            Projection(2 * (architecture.graph_layers + 1) * width, architecture.pooled_length),
        ]
        self.projections = cast(Sequence[Projection], nn.ModuleList(projections))

    def forward(self, sides: tuple[Side, Side]) -> Outputs:
        width = self.architecture.width
        states = [
            blockwise(read, width, side.nodes.features.float())
            for read, side in zip(self.read, sides, strict=True)
        ]
        means = [side.mean(state) for side, state in zip(sides, states, strict=True)]
        for number, convolution in enumerate(self.convolutions):
            own = number % 2
            states[own] = convolution(sides[own], states[own], states[1 - own])
            means.append(sides[own].mean(states[own]))
        graphs = len(means[0])
        groups = [torch.zeros_like(means[0]), *means[-2:]]
        groups += [state[side.nodes.samples] for side, state in zip(sides, states, strict=True)]
        tokens = [
            group.view(graphs, -1, width) + role for group, role in zip(groups, self.roles, strict=True)
        ]
        summary = self.attention(torch.cat(tokens, dim=1))[:, :3].flatten(1)
        text, model = normalize(self.text_head(summary)), normalize(self.model_head(summary))
        return Outputs(text, model, torch.cat(means, dim=1))
