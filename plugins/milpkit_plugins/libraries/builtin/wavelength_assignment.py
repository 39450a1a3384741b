"""Wavelength assignment: lightpaths that share a fibre need different colours."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, formulation, option, size
from milpkit.graphs import candidate_paths, node_pairs, two_way_network
from milpkit.sampling import integers, one_hot


@formulation("wavelength-assignment")
def wavelength_assignment(
    rng: Generator,
    nodes: int = size(14, 3, 300),
    degree: float = size(3.0, 2, 20),
    requests: int = size(30, 2, 5000),
    paths_each: int = size(3, 1, 20),
    wavelengths: int = size(8, 2, 200),
    goal: str = choice(
        requests="the most requests are granted",
        wavelengths="few wavelengths are used, and a blocked request is penalised",
        ordered="few wavelengths are used, in order, and a blocked request is penalised",
        fibres="every request is granted on the fewest fibres",
    ),
    bidirectional: bool = option("a lightpath takes its wavelength in both directions"),
    transceivers: bool = option("each node has a limited number of transceivers"),
) -> Instance:
    """Routing and wavelength assignment (RWA) in an optical WDM network. Give each lightpath request a route
    and one wavelength along all of it; two lightpaths on a fibre never share a wavelength."""
    tails, heads, length = two_way_network(rng, nodes, degree)
    origins, destinations = node_pairs(rng, nodes, requests)
    paths, owner = candidate_paths(rng, tails, heads, length, (origins, destinations), paths_each)
    if bidirectional:
        edges = len(tails) // 2
        paths, length = paths[:, :edges] + paths[:, edges:], length[:edges]
    value = integers(rng, 10, requests)

    model = Model()
    lights = model.binary((len(owner), wavelengths), name="lights")
    granted, load = lights.sum(axis=1).sum_by(owner, requests), lights.combine(paths.T)
    if goal == "requests":
        model.maximize(value @ granted)
        model.add(granted <= 1, name="request")
        model.add(load <= 1, name="clash")
    elif goal == "fibres":
        fibres = model.integer(len(length), name="fibres")
        model.minimize(length @ fibres)
        model.add(granted == 1, name="request")
        model.add(load <= fibres[:, None], name="capacity")
        model.start(lights[:requests], one_hot(np.arange(requests) % wavelengths, wavelengths))
        model.start(fibres, model.value(load).max(axis=1))
    else:
        is_used, blocked = model.binary(wavelengths, name="is_used"), model.binary(requests, name="blocked")
        model.minimize(is_used.sum() + (1 + value) @ blocked)
        model.add(granted + blocked == 1, name="request")
        model.add(load <= is_used, name="clash")
        if goal == "ordered":
            model.add(is_used[1:] <= is_used[:-1], name="symmetry")
        model.start(blocked, 1)
    if transceivers:
        ends = granted.sum_by(origins, nodes) + granted.sum_by(destinations, nodes)
        model.add(ends <= max(np.ceil(2 * requests / nodes), model.value(ends).max()), name="transceivers")
    return model.build()
