"""Clustering by pairwise decisions."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.graphs import adjacency, random_graph
from milpkit.sampling import integers


@formulation(
    "cluster-editing",
    reference="Grötschel and Wakabayashi (1989), A cutting plane algorithm for a clustering problem",
)
def cluster_editing(
    rng: Generator,
    nodes: int = size(15, 3, 200),
    clusters: int = data(4, 2, 50),
    noise: float = data(0.3, 0.01, 0.5),
    max_weight: int = data(10, 1, 10_000),
    size_limit: bool = option("clusters have a largest size"),
    cluster_limit: bool = option("representative variables count the clusters, whose number is limited"),
    forbidden_pairs: bool = option("each node may join only one of some rivals"),
) -> Instance:
    """Correlation clustering (cluster editing, clique partitioning). Decide for each pair of nodes whether
    they share a cluster, transitively, disagreeing least with the given similarities."""
    label = rng.permutation(nodes) % clusters
    same = label[:, None] == label
    similar = same ^ (rng.random(same.shape) < noise)
    weight = integers(rng, max_weight, same.shape)
    upper = ~np.tri(nodes, dtype=bool)
    i, j, k = np.nonzero(upper[:, :, None] & upper)

    model = Model()
    joined = model.binary((nodes, nodes), where=upper, name="joined")
    model.minimize((upper * weight * (similar + np.where(similar, -1, 1) * joined)).sum())
    model.add(joined[i, j] + joined[j, k] - joined[i, k] <= 1, name="transitive_j", labels=[(i, j, k)])
    model.add(joined[i, j] - joined[j, k] + joined[i, k] <= 1, name="transitive_i", labels=[(i, j, k)])
    model.add(joined[j, k] - joined[i, j] + joined[i, k] <= 1, name="transitive_k", labels=[(i, j, k)])
    if size_limit:
        model.add((joined + joined.T).sum(axis=1) <= np.bincount(label).max() - 1, name="size")
    if cluster_limit:
        is_first = model.binary(nodes, name="is_first")
        model.add(is_first + joined.sum(axis=0) >= 1, name="represented")
        model.add(is_first + joined <= 1, where=upper, name="first_only")
        model.add(is_first.sum() <= clusters, name="clusters")
        model.start(is_first, ~(same & upper).any(axis=0))
    if forbidden_pairs:
        rivals = (adjacency(*random_graph(rng, nodes, 3), nodes).toarray() > 0) & ~same
        model.add((rivals * (joined + joined.T)).sum(axis=1) <= 1, name="rivals")

    model.start(joined, same)
    return model.build()
