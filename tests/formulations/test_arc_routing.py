import itertools

import networkx as nx
import numpy as np
import pytest
from network_oracle import masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import arc_routing as models


@each_option(models.arc_routing, junctions=5, degree=2.4, vehicles=2, required_share=0.6)
def test_routes_match_all_orders_and_directions_of_service(instance, d):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(zip(d.tails, d.heads, d.length, strict=True))
    distance = nx.floyd_warshall_numpy(graph, range(5))

    def route(streets):
        if d.demand[streets].sum() > d.capacity:
            return np.inf
        ways = [(s,) if d.one_way_service else (s, s + d.arcs // 2) for s in streets]
        orders = (list(arcs) for order in itertools.permutations(ways) for arcs in itertools.product(*order))
        deadheads = min(distance[[0, *d.heads[arcs]], [*d.tails[arcs], 0]].sum() for arcs in orders)
        return deadheads + d.length[streets].sum()

    total = max if d.longest_route else sum
    best = min(total([route(d.streets[m]), route(d.streets[~m])]) for m in masks(len(d.streets)))
    assert optimum(instance) == pytest.approx(best)
