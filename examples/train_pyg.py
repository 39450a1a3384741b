"""Learns to predict the binary variables of good solutions, with PyTorch Geometric.

python examples/train_pyg.py DATASET [EPOCHS]

It trains on DATASET/train and tests on DATASET/real. The label of a variable is its mean over the pool.
"""

import sys
from pathlib import Path

import torch
from torch_geometric.data import HeteroData
from torch_geometric.loader import DataLoader
from torch_geometric.nn import GraphConv

from milpkit_plugins.learning import GraphDataset

HAS = ("constraint", "has", "variable")
SPLITS = ("train", "real")
WIDTH = 32


def squashed(numbers):
    return numbers.sign() * numbers.abs().log1p()


def to_pyg(item):
    features = dict(zip(item["variable_feature_names"], item["variable_features"].T, strict=True))
    bounded = (features["has_lower"] * features["has_upper"]).bool()
    data = HeteroData()
    data["variable"].x = squashed(item["variable_features"])
    data["variable"].binary = (
        features["integral"].bool() & bounded & (features["lower"] >= 0) & (features["upper"] <= 1)
    )
    data["variable"].y = item["pool"].mean(dim=0)
    data["constraint"].x = squashed(item["constraint_features"])
    data[HAS].edge_index = item["edge_index"]
    data[HAS].edge_weight = squashed(item["edge_values"])
    return data


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.to_constraints = GraphConv((6, 4), WIDTH, aggr="mean")
        self.to_variables = GraphConv((WIDTH, 6), WIDTH, aggr="mean")
        self.head = torch.nn.Sequential(torch.nn.LayerNorm(WIDTH), torch.nn.Linear(WIDTH, 1))

    def forward(self, batch):
        variables, edges, weights = batch["variable"].x, batch[HAS].edge_index, batch[HAS].edge_weight
        constraints = self.to_constraints((variables, batch["constraint"].x), edges.flip(0), weights).relu()
        return self.head(self.to_variables((constraints, variables), edges, weights).relu()).squeeze(1)


def loss_of(network, batch):
    binary = batch["variable"].binary
    logits, labels = network(batch)[binary], batch["variable"].y[binary]
    return torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)


@torch.no_grad()
def mean_loss(network, graphs):
    return sum(loss_of(network, graph).item() for graph in graphs) / len(graphs)


def main(folder, epochs=30):
    """The loss on each split, before training and after."""
    torch.manual_seed(0)
    splits = {name: [*map(to_pyg, GraphDataset(Path(folder, name), labelled=True))] for name in SPLITS}
    network = Network()
    optimiser = torch.optim.Adam(network.parameters(), lr=0.003)
    before = {name: mean_loss(network, graphs) for name, graphs in splits.items()}
    for _ in range(int(epochs)):
        for batch in DataLoader(splits["train"], batch_size=8, shuffle=True):
            optimiser.zero_grad()
            loss_of(network, batch).backward()
            optimiser.step()
    return {name: (before[name], mean_loss(network, graphs)) for name, graphs in splits.items()}


if __name__ == "__main__":
    for name, (before, after) in main(*sys.argv[1:]).items():
        print(f"Loss on {name}: {before:.3f} before training, {after:.3f} after.")
