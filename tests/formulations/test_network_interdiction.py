import networkx as nx
import pytest
from network_oracle import masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import network_interdiction as models


@each_option(models.network_interdiction, nodes=4, degree=2.5, scenarios=2, budget_share=0.15)
def test_dual_model_matches_the_follower_under_every_attack(instance, d):
    is_path = d.follower == "shortest_path"

    def outcome(attack):
        hit = attack if d.targets == "arcs" else attack[d.heads]
        graph = nx.DiGraph()
        weights = d.length + d.delay * hit if is_path else d.capacity * ~hit
        graph.add_weighted_edges_from(zip(d.tails, d.heads, weights, strict=True))
        follow = nx.shortest_path_length if is_path else nx.maximum_flow_value
        values = [follow(graph, *pair, "weight") for pair in zip(d.origins, d.destinations, strict=True)]
        return sum(values) if not d.worst_case else min(values) if is_path else max(values)

    outcomes = [outcome(attack) for attack in masks(len(d.effort)) if d.effort @ attack <= d.budget]
    assert optimum(instance) == pytest.approx(max(outcomes) if is_path else min(outcomes))
