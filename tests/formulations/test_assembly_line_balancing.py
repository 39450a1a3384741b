import numpy as np
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.assembly_line_balancing import (
    assembly_line_balancing,
    assembly_line_balancing_feeders,
)


@each_option(assembly_line_balancing, tasks=7, stations=3, spare_time=0.5)
def test_matches_brute_force(instance, d):
    station = vectors([3] * 7)
    placed = one_hot(station, 3)
    load = d.duration[0] @ placed
    cost = {
        "stations": 100 * (station.max(axis=1) + 1),
        "cycle_time": load.max(axis=1),
        "smoothness": np.maximum(0, load - d.duration.sum() // 3).sum(axis=1),
    }[d.objective] + 10 * d.equipment * (one_hot(d.tool, 2).T @ placed).sum(axis=(1, 2))
    rules = [station[:, d.before] <= station[:, d.after], (load <= d.longest) | (d.objective != "stations")]
    if d.zoning:
        rules.append((station[:, d.one] != station[:, d.other]) | (d.plan[d.one] == d.plan[d.other]))
    assert optimum(instance) == best(min, cost, *rules)


@each_option(assembly_line_balancing_feeders, components=8, machines=2, boards=2, usage_density=0.6)
def test_feeders_match_brute_force(instance, d):
    placed = one_hot(vectors([2 + d.manual_placement] * 8), 2)
    tools = placed.reshape(-1, 4, 2, 2).any(axis=2)
    overload = np.maximum(0, d.usage.toarray() @ placed / d.fair_share - 1)
    cost = (d.handling * placed + 5 * tools.repeat(2, axis=1) / 2).sum(axis=(1, 2)) + 60 * (
        ~placed.any(axis=2)
    ).sum(axis=1)
    cost += 50 * overload.sum(axis=(1, 2)) + 50 * d.boards * d.worst_overload * overload.max(axis=(1, 2))
    rules = [d.width @ placed <= np.ceil((1 + d.spare_slots) * (d.width @ d.plan).max())]
    if d.tolerance_rows:
        rules.append(overload <= d.planned_overload.round(2) + d.tolerance)
    if d.limited_changes:
        rules.append((tools > d.plan[::2]).sum(axis=(1, 2)) <= 2)
    assert optimum(instance) == best(min, cost, *rules)
