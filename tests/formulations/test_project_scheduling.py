import numpy as np
import pytest
from oracle import build_with_data, optimum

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


@pytest.mark.parametrize("form", ["aggregated", "disaggregated", "step"])
def test_time_indexed_matches_brute_force(form):
    instance, d = build_with_data(project_scheduling, **TINY, form=form)
    assert optimum(instance) == pytest.approx(shortest_project(d, d.use, d.capacity))


@pytest.mark.parametrize("objective", ["makespan", "net_present_value", "investment"])
def test_the_forms_agree_with_several_modes(objective):
    values = {**TINY, "multi_mode": True, "objective": objective}
    pulse, step = (
        optimum(project_scheduling.build(values | {"form": form})) for form in ("aggregated", "step")
    )
    assert pulse is not None
    assert step == pytest.approx(pulse)


@pytest.mark.parametrize("transitivity", [False, True])
def test_flow_matches_brute_force(transitivity):
    instance, d = build_with_data(project_scheduling_flow, **TINY, transitivity=transitivity)
    assert optimum(instance) == pytest.approx(shortest_project(d, d.use, d.capacity))


@pytest.mark.parametrize("team_variables", [False, True])
def test_workers_with_one_skill_act_as_one_resource(team_variables):
    instance, d = build_with_data(
        project_scheduling_multi_skill,
        **TINY,
        workers=3,
        skills=1,
        team_share=0.6,
        team_variables=team_variables,
    )
    assert optimum(instance) == pytest.approx(shortest_project(d, d.need, 3))
