import numpy as np
from enumeration import near, vectors
from linear import equal, least
from network_oracle import masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.transmission_switching import (
    transmission_switching,
    transmission_switching_expansion,
)


def dispatch_cost(d, susceptance, limit):
    """The DC optimal power flow in a fixed network; with no susceptances, only conservation holds."""
    grid, buses = d.grid, len(d.price)
    incidence, load = np.eye(buses)[grid.tails] - np.eye(buses)[grid.heads], grid.load[:, 0]

    def plan(shifted, shed):
        flow = shifted - limit[:, 0] if susceptance is None else susceptance[:, 0] * (incidence @ shifted)
        generation = flow @ incidence + load - shed
        yield d.price @ generation + 1000 * shed.sum()
        yield from (
            generation,
            np.ceil(1.6 * grid.generation[:, 0]) - generation,
            d.load_shedding * load - shed,
        )
        yield from (limit[:, 0] - flow, limit[:, 0] + flow)
        if susceptance is not None:
            yield 2 * d.max_angle - shifted
        if getattr(d, "reference_bus", False):
            yield equal(shifted[0], d.max_angle)

    return least(plan, len(limit) if susceptance is None else buses, buses)


@each_option(transmission_switching, buses=4, degree=2.5)
def test_switching_matches_enumerated_power_flows(instance, d):
    assert optimum(instance) == near(
        min(
            dispatch_cost(d, closed[:, None] * d.grid.susceptance, d.limit)
            for closed in masks(d.lines)
            if not d.few_switches or (~closed).sum() <= 1
            if not d.no_islands or len({*d.grid.tails[closed], *d.grid.heads[closed]}) == 4
        )
    )


@each_option(transmission_switching_expansion, buses=3, circuits=2, scenarios=1)
def test_expansion_matches_enumerated_power_flows(instance, d):
    assert optimum(instance) == near(
        min(
            (d.building_cost * (count - d.exists)).sum()
            + dispatch_cost(d, None if d.physics == "transport" else count * d.susceptance, count * d.limit)
            for count in vectors([3] * 3)[..., None]
            if (count >= d.exists).all() and (not d.budget or (d.building_cost * (count - d.plan)).sum() <= 0)
        )
    )
