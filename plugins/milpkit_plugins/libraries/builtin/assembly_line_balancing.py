"""Assembly lines: sharing the work among the stations."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph, simple_edges
from milpkit.sampling import integers, membership, one_hot


@formulation(
    "assembly-line-balancing",
    reference="Patterson and Albracht (1975), Assembly-line balancing: zero-one programming with "
    "Fibonacci search",
)
def assembly_line_balancing(
    rng: Generator,
    tasks: int = size(30, 3, 5000),
    stations: int = size(8, 2, 5000),
    arcs_per_task: float = size(1.3, 0.1, 20),
    products: int = size(1, 1, 30),
    max_duration: int = data(100, 2, 1_000_000),
    spare_time: float = data(0.2, 0, 1),
    objective: str = choice(
        stations="the fewest stations are opened for a given cycle time",
        cycle_time="the cycle time is minimised",
        smoothness="the deviations of the station loads from their mean are minimised",
    ),
    strong_precedence: bool = option("precedences are written station by station"),
    station_variables: bool = option("an integer variable holds each task's station number"),
    zoning: bool = option("some tasks may not share a station"),
    equipment: bool = option("a station must buy the tools that its tasks need"),
) -> Instance:
    """Assembly line balancing (SALBP), or bin packing with precedence constraints. Assign tasks to an ordered
    row of workstations so that precedences hold and each station's work on every product fits in the cycle
    time."""
    duration = integers(rng, max_duration, (products, tasks))
    later = rng.integers(1, tasks, max(1, round(arcs_per_task * tasks)))
    before, after = simple_edges(rng.integers(np.maximum(0, later - tasks // 3 - 1), later), later)
    work = duration.sum(axis=0)
    plan = (work.cumsum() - work) * stations // work.sum()
    tool = rng.integers(max(2, tasks // 6), size=tasks)

    model = Model()
    placed = model.binary((tasks, stations), name="placed")
    model.start(placed, one_hot(plan, stations))
    model.add(placed.sum(axis=1) == 1, name="assign")
    number = placed @ np.arange(1, stations + 1)
    if station_variables:
        number = model.define(number, integral=True, name="number")
    if strong_precedence:
        model.add(placed[after] <= placed.cumsum()[before], name="precedence", labels=[(before, after), None])
    else:
        model.add(number[after] >= number[before], name="precedence", labels=[(before, after)])
    load = duration @ placed
    longest = np.ceil((1 + spare_time) * model.value(load).max())
    if objective == "stations":
        is_open = model.binary(stations, name="is_open")
        model.add(load <= longest * is_open, name="cycle")
        model.add(is_open[1:] <= is_open[:-1], name="symmetry")
        model.start(is_open, 1)
        cost = max_duration * is_open.sum()
    elif objective == "cycle_time":
        cost = model.continuous(name="cost")
        model.add(load <= cost, name="cycle")
        model.start(cost, longest)
    else:
        excess = model.continuous(load.shape, name="excess")
        model.add(load - excess <= duration.sum(axis=1, keepdims=True) // stations, name="overload")
        model.start(excess, longest)
        cost = excess.sum()
    if zoning:
        one, other = random_graph(rng, tasks, 1)
        model.add(
            placed[one] + placed[other] <= 1,
            where=(plan[one] != plan[other])[:, None],
            name="zoning",
            labels=[(one, other), None],
        )
    if equipment:
        owns = model.binary((tool.max() + 1, stations), name="owns")
        model.add(placed <= owns[tool], name="needs_tool")
        model.start(owns, 1)
        cost += max_duration / 10 * owns.sum()
    model.minimize(cost)
    return model.build()


@formulation("bin-packing-precedence", alias_of=assembly_line_balancing)
def line_balancing(
    rng: Generator,
    tasks: int = size(30, 3, 5000),
    predecessors: float = size(1.4, 0.2, 20),
    spare_stations: float = size(1.0, 1, 5),
    cycle_time: int = data(1000, 10, 1_000_000),
    longest_task: float = data(0.55, 0.05, 1),
    objective: str = choice(
        stations="the cycle time is given and the fewest stations are opened",
        cycle="the stations are given and the cycle time is minimised",
    ),
    precedence: str = choice(
        indexes="one row per precedence compares the tasks' station numbers",
        cumulative="one row per precedence and station compares cumulative assignments",
        variables="an integer variable holds each task's station number",
    ),
    zoning: bool = option("some pairs of tasks cannot share a station"),
) -> Instance:
    """Another name for assembly-line-balancing. The stations are so many that the cycle time is about the
    one given."""
    # The fullest station exceeds the mean load by about half the longest task.
    stations = spare_stations * tasks * 0.55 * longest_task / (1 - longest_task / 2)
    values = {
        "tasks": tasks,
        "stations": np.clip(round(stations), 2, 5000),
        "arcs_per_task": predecessors,
        "max_duration": max(2, round(longest_task * cycle_time)),
        "spare_time": min(spare_stations - 1, 1),
        "objective": "stations" if objective == "stations" else "cycle_time",
        "strong_precedence": precedence == "cumulative",
        "station_variables": precedence == "variables",
        "zoning": zoning,
    }
    return assembly_line_balancing.build(values, rng)


@formulation("assembly-line-balancing-feeders", family="assembly-line-balancing")
def assembly_line_balancing_feeders(
    rng: Generator,
    components: int = size(60, 3, 5000),
    machines: int = size(4, 2, 60),
    boards: int = size(8, 1, 500),
    usage_density: float = size(0.25, 0.01, 1),
    components_per_tool: int = size(2, 1, 50),
    max_placement_time: int = data(100, 2, 100_000),
    tolerance: float = data(0.15, 0.01, 1),
    spare_slots: float = data(0.2, 0, 2),
    manual_placement: bool = option("a share of a component may be placed by hand at a cost", default=True),
    worst_overload: bool = option("the largest overload is penalised as well", default=True),
    tolerance_rows: bool = option("rows cap each overload"),
    limited_changes: bool = option("only a few tools may be added to the present setup"),
    cost_variable: bool = option("an equality row defines the handling cost"),
) -> Instance:
    """Component allocation on a printed circuit board assembly line. Assign component types to placement
    machines with the right tools and limited feeder slots, so that the workload of every board is
    balanced."""
    usage = membership(rng, boards, components, usage_density)
    usage.data = integers(rng, max_placement_time, usage.nnz).astype(float)
    tool = np.arange(components) // components_per_tool
    plan = one_hot(tool % machines, machines)
    width = integers(rng, 3, components)
    handling = integers(rng, 20, plan.shape)
    fair_share = np.ceil(usage.sum(axis=1)[:, None] / machines)
    planned_overload = np.maximum(0, usage @ plan / fair_share - 1)

    model = Model()
    placed = model.binary(plan.shape, name="placed")
    mounted = model.binary((tool[-1] + 1, machines), name="mounted")
    by_hand = model.continuous(components, where=manual_placement, name="by_hand")
    overload = model.continuous((boards, machines), name="overload")
    worst = model.continuous(where=worst_overload, name="worst")
    model.start(placed, plan)
    model.start(mounted, plan[::components_per_tool])
    model.start(overload, planned_overload)
    model.start(worst, planned_overload.max())
    model.add(placed.sum(axis=1) + by_hand == 1, name="assign")
    model.add(placed <= mounted[tool], name="needs_tool")
    model.add(width @ placed <= np.ceil((1 + spare_slots) * (width @ plan).max()), name="slots")
    model.add(placed.combine(usage) <= fair_share * (1 + overload), name="workload")
    if worst_overload:
        model.add(overload <= worst, name="worst_overload")
    if tolerance_rows:
        model.add(overload <= planned_overload.round(2) + tolerance, name="tolerance")
    if limited_changes:
        model.add((~plan[::components_per_tool] * mounted).sum() <= max(2, tool[-1] // 4), name="changes")
    cost = (handling * placed).sum()
    if cost_variable:
        cost = model.define(cost, name="cost")
    model.minimize(cost + 5 * mounted.sum() + 60 * by_hand.sum() + 50 * (overload.sum() + boards * worst))
    return model.build()
