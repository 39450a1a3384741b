"""The paper's unseen-class test: is a TSP nearer to every other TSP than to any of three other classes?

    milpkit train -o unseen --leave-out tsp --leave-out vehicle-routing \
        --leave-out generalized-assignment --leave-out fixed-charge-network-flow
    python benchmarks/unseen_classes.py -O embedder.weights=unseen/gnn_clip.safetensors

Each class has 32 instances, from 500 to 50,000 nonzeros. A second figure asks how often a formulation of
these four families is nearest to another formulation of its own family, among all of the library's.

`vehicle-routing` has the rows of `tsp` and one more. Try `--routing vehicle-routing-flow` as well.
"""

from typing import Any

import click
import numpy as np

import milpkit
from milpkit.cli import plugin_options

CLASSES = ("tsp", "vehicle-routing", "generalized-assignment", "fixed-charge-network-flow")
NONZEROS = np.geomspace(500, 50_000, 32)


def instances_of(formulation: milpkit.Formulation) -> list[milpkit.Instance]:
    """Scales all of the counts by one factor, found by interpolation."""
    counts = [p for p in formulation.parameters if p.role == "size" and p.is_integer]

    def build(factor: float, seed: int) -> milpkit.Instance:
        return formulation.build({p.name: p.nearest(np.multiply(p.default, factor)) for p in counts}, seed)

    factors, sizes = [0.1], [build(0.1, 0).size.nonzeros]
    while sizes[-1] < NONZEROS[-1]:
        factors.append(factors[-1] * 1.3)
        sizes.append(build(factors[-1], 0).size.nonzeros)
    return [build(factor, seed) for seed, factor in enumerate(np.interp(NONZEROS, sizes, factors))]


def across_sizes(embedder: milpkit.Embedder, names: list[str]) -> None:
    groups = [instances_of(milpkit.library_show(name)) for name in names]
    vectors = np.array([milpkit.unit_vectors(embedder, group) for group in groups])
    for number, (name, group) in enumerate(zip(names, groups, strict=True)):
        cosines = np.einsum("id,cjd->icj", vectors[number], vectors)
        own, other = cosines[:, number].min(axis=1), np.delete(cosines, number, axis=1).max(axis=(1, 2))
        sizes = f"{group[0].size.nonzeros} to {group[-1].size.nonzeros} nonzeros"
        margins = f"cosine at least {own.min():.2f} within, at most {other.max():.2f} outside"
        print(f"{name}, {sizes}: {(own > other).sum()} of {len(group)} pass; {margins}")


def across_formulations(embedder: milpkit.Embedder) -> None:
    formulations = milpkit.library("builtin")
    vectors = milpkit.unit_vectors(embedder, [formulation.build() for formulation in formulations])
    families = np.array([formulation.family for formulation in formulations])
    nearest = (vectors @ vectors.T - 2 * np.eye(len(vectors))).argmax(axis=1)
    hits = (families[nearest] == families)[np.isin(families, CLASSES)]
    print(f"{hits.sum()} of {len(hits)} formulations are nearest to another of their family")


@click.command(help=__doc__)
@click.option("--routing", default="vehicle-routing", help="The formulation that stands for vehicle routing.")
@plugin_options("embedder")
def main(routing: str, **choices: Any) -> None:
    embedder = milpkit.Toolkit(**choices).check().load_embedder()
    across_sizes(embedder, [routing if name == "vehicle-routing" else name for name in CLASSES])
    across_formulations(embedder)


if __name__ == "__main__":
    main()
