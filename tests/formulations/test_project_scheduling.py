import numpy as np
import pytest
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.project_scheduling import (
    project_scheduling,
    project_scheduling_flow,
    project_scheduling_multi_skill,
)

TINY = {"activities": 4, "max_duration": 3, "arcs_per_activity": 0.5}


def shortest_project(d, use, capacity):
    """The least makespan over all whole start times."""
    horizon = d.duration.sum()
    start = np.indices((horizon,) * 4).reshape(4, -1).T
    end = start + d.duration
    # The load peaks when some activity starts.
    running = (start[:, None] <= start[..., None]) & (start[..., None] < end[:, None])
    feasible = (running @ use <= capacity).all(axis=(1, 2)) & (start[:, d.after] >= end[:, d.before]).all(
        axis=1
    )
    return end[feasible].max(axis=1).min()


@each_option(project_scheduling, activities=4, max_duration=2, arcs_per_activity=0.5)
def test_time_indexed_matches_brute_force(instance, d):
    crashed, start = np.divmod(vectors([d.modes * d.horizon] * 4), d.horizon)
    end = start + np.ceil(d.duration / (1 + crashed))
    allowed = (end <= d.horizon).all(axis=1) & (start[:, d.after] >= end[:, d.before]).all(axis=1)
    allowed &= crashed @ d.duration <= d.duration.sum() // 3
    crashed, start, end = crashed[allowed], start[allowed], end[allowed]
    running = (start[:, None] <= start[..., None]) & (start[..., None] < end[:, None])
    peak = (running * (1 + crashed[:, None]) @ d.use).max(axis=1)
    assert (
        optimum(instance)
        == {
            "makespan": best(min, end.max(axis=1), peak <= d.capacity),
            "net_present_value": best(max, d.cash[range(4), start].sum(axis=1), peak <= d.capacity),
            "investment": best(min, peak @ d.price, peak <= 2 * d.capacity),
        }[d.objective]
    )


@each_option(project_scheduling_flow, **TINY)
def test_flow_matches_brute_force(instance, d):
    assert optimum(instance) == pytest.approx(shortest_project(d, d.use, d.capacity))


@each_option(project_scheduling_multi_skill, **TINY, workers=3, skills=1, team_share=0.6)
def test_workers_with_one_skill_act_as_one_resource(instance, d):
    assert optimum(instance) == pytest.approx(shortest_project(d, d.need, 3))
