"""Snakes on a grid: paths that never touch themselves."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import adjacency, both_ways
from milpkit.sampling import integers


@formulation("induced-path")
def induced_path(
    rng: Generator,
    height: int = size(10, 2, 500),
    width: int = size(10, 3, 500),
    blocked_share: float = data(0.05, 0, 0.4),
    max_value: int = data(1, 1, 1000),
    big_m_ratio: float = data(1.0, 1, 100),
    flow_variables: str = choice(
        arcs="each arc has one flow variable",
        ports="each cell has its own inflow and outflow variables, which equations tie to its neighbours'",
    ),
    linking: str = choice(
        cells="one big-M row per cell lets flow through it", arcs="one big-M row per arc lets flow along it"
    ),
    square_cuts: bool = option("no two-by-two square is chosen whole"),
    line_counts: bool = option("each grid row must hold at least a given number of cells"),
) -> Instance:
    """The longest induced path, or snake puzzle, on a grid. Choose cells that form one path between two given
    ends and never touch it sideways; degree rows shape it and a flow keeps it connected."""
    cells = height * width
    grid = np.arange(cells).reshape(height, width)
    tails, heads = (
        np.r_[grid[:, :-1].ravel(), grid[:-1].ravel()],
        np.r_[grid[:, 1:].ravel(), grid[1:].ravel()],
    )
    start, end = both_ways(tails, heads)
    neighbours = adjacency(tails, heads, cells)
    bend = rng.integers(width)
    path = np.r_[grid[0, :bend], grid[:, bend], grid[-1, bend + 1 : rng.integers(bend, width) + 1]]
    step = np.full(cells, -2)
    step[path] = np.arange(len(path))
    blocked = (step < 0) & (rng.random(cells) < blocked_share)
    is_end = np.isin(grid.ravel(), path[[0, -1]])
    value, big_m = integers(rng, max_value, cells), round(big_m_ratio * cells)

    model = Model()
    chosen = model.integer(cells, is_end, ~blocked, name="chosen")
    sent = model.continuous(len(start), name="sent", labels=[(start, end)])
    model.start(chosen, step >= 0)
    model.start(sent, (step[end] == step[start] + 1) * (len(path) - step[end]))
    received = (
        model.define(sent, name="received", labels=[(start, end)]) if flow_variables == "ports" else sent
    )
    inflow, outflow = received.sum_by(end, cells), sent.sum_by(start, cells)
    model.maximize(value @ chosen)
    model.add(neighbours @ chosen == 1, where=is_end, name="end_degree")
    model.add(neighbours @ chosen >= 2 * chosen, where=~is_end, name="least_degree")
    model.add(neighbours @ chosen + 2 * chosen <= 4, where=~is_end, name="most_degree")
    model.add(inflow - outflow == chosen, where=step != 0, name="conserve")
    model.add(
        inflow + outflow <= 2 * big_m * chosen if linking == "cells" else sent <= big_m * chosen[start],
        name="link",
    )
    if square_cuts:
        model.add(chosen[grid[1:, 1:, None] - [0, 1, width, width + 1]].sum(axis=2) <= 3, name="square")
    if line_counts:
        model.add(chosen[grid].sum(axis=1) >= (step[grid] >= 0).sum(axis=1), name="line")
    return model.build()
