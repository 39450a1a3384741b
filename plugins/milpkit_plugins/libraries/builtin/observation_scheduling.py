"""Observation scheduling: which targets a fleet of satellites photographs."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers


def _successors(opportunities: int, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """Each opportunity paired with the next `reach` ones in time."""
    first, step = np.nonzero(np.arange(opportunities)[:, None] + np.arange(1, reach + 1) < opportunities)
    return first, first + step + 1


@formulation(
    "observation-scheduling",
    reference="Bensana, Lemaître and Verfaillie (1999), Earth observation satellite management",
)
def observation_scheduling(
    rng: Generator,
    satellites: int = size(3, 1, 100),
    opportunities: int = size(70, 3, 20_000),
    reach: int = size(5, 1, 200),
    views_per_target: float = size(2.0, 1, 30),
    max_duration: int = data(30, 2, 10_000),
    max_memory: int = data(100, 2, 1_000_000),
    memory_share: float = data(0.3, 0.02, 1),
    sequencing: str = choice(
        conflicts="start times are fixed, and shots too close to slew between exclude each other",
        path="start times are fixed, and each satellite's shots form a path through a transition graph",
        windows="satellites choose start times within windows, along a path with big-M timing rows",
        agile="the pointing angle varies with the start time, so slew times along the path are variables",
    ),
    memory: bool = option("on-board memory is a knapsack constraint", default=True),
    stereo: bool = option("stereo images need both of two shots"),
    duty_cycle: bool = option("the camera may run only a limited time in each orbit"),
) -> Instance:
    """Earth observation satellite scheduling. Select imaging opportunities of the highest total priority,
    each target at most once, leaving time to slew between consecutive shots."""
    shape = (satellites, opportunities)
    targets = max(1, round(satellites * opportunities / views_per_target))
    target = rng.permutation(satellites * opportunities) % targets
    priority = integers(rng, 10, targets)[target].reshape(shape) * rng.uniform(0.7, 1, shape).round(2)
    duration, volume = integers(rng, max_duration, shape, spread=0.7), integers(rng, max_memory, shape)
    opens = np.round(rng.exponential(3 * max_duration / reach, shape).cumsum(axis=1))
    roll = rng.uniform(0, max_duration, shape)
    first, second = _successors(opportunities, reach)
    needed = duration[:, first] + np.round(abs(roll[:, first] - roll[:, second]))
    leeway = max_duration * (sequencing in ("windows", "agile"))
    fits = opens[:, first] + needed <= opens[:, second] + leeway

    model = Model()
    shot = model.binary(shape, name="shot")
    model.maximize((priority * shot).sum())
    model.add(shot.ravel().sum_by(target, targets) <= 1, name="target")
    if sequencing == "conflicts":
        model.add(
            shot[:, first] + shot[:, second] <= 1,
            where=~fits,
            name="conflict",
            labels=[None, (first, second)],
        )
    else:
        follows = model.binary(fits.shape, where=fits, name="follows", labels=[None, (first, second)])
        begins, ends = model.binary(shape, name="begins"), model.binary(shape, name="ends")
        model.add(begins.sum(axis=1) <= 1, name="one_start")
        model.add(begins + follows.sum_by(second, opportunities, axis=1) == shot, name="enter")
        model.add(ends + follows.sum_by(first, opportunities, axis=1) == shot, name="leave")
    if leeway:
        start = model.continuous(shape, opens, opens + leeway, name="start")
        slew = model.continuous(
            fits.shape, where=fits & (sequencing == "agile"), name="slew", labels=[None, (first, second)]
        )
        big_m = needed + 2 * leeway
        model.add(
            start[:, second] >= start[:, first] + needed + slew - big_m * (1 - follows),
            where=fits,
            name="timing",
            labels=[None, (first, second)],
        )
    if sequencing == "agile":
        pitch = model.define(0.4 * (opens + leeway / 2 - start), -np.inf, name="pitch")
        model.add(
            slew >= pitch[:, first] - pitch[:, second],
            where=fits,
            name="slew_down",
            labels=[None, (first, second)],
        )
        model.add(
            slew >= pitch[:, second] - pitch[:, first],
            where=fits,
            name="slew_up",
            labels=[None, (first, second)],
        )
    if memory:
        model.add((volume * shot).sum(axis=1) <= np.ceil(memory_share * volume.sum(axis=1)), name="memory")
    if stereo:
        leading = np.arange(1, opportunities - reach, 7)
        model.add(shot[:, leading] == shot[:, leading + reach], name="stereo", labels=[None, leading])
    if duty_cycle:
        orbit = np.arange(opportunities) // 30
        model.add(
            (duration * shot).sum_by(orbit, orbit[-1] + 1, axis=1) <= 5 * max_duration, name="duty_cycle"
        )
    return model.build()
