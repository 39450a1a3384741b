"""Opinion control: steering bounded-confidence dynamics, which are piecewise linear."""

import numpy as np
from numpy.random import Generator

from milpkit import Expression, Instance, Model, concatenate, data, formulation, option, size


def _simulate(initial: np.ndarray, control: np.ndarray, confidence: float) -> np.ndarray:
    """Each voter moves to the mean of the opinions within reach, the campaign's included."""
    history = [initial]
    for position in control:
        voices = np.append(history[-1], position)
        heard = abs(voices - history[-1][:, None]) <= confidence
        history.append(heard @ voices / heard.sum(axis=1))
    return np.array(history)


def _count_indicators(model: Model, count: Expression, most: int, by_deviation: bool) -> Expression:
    """Binaries, on a new last axis, that say which number from one to `most` each count equals."""
    deviation = count[..., None] - np.arange(1, most + 1)
    known = model.value(deviation)
    equals = model.binary(known.shape, name="equals")
    model.start(equals, known == 0)
    if not by_deviation:
        model.add(equals.sum(axis=-1) == 1, name="one_count")
        model.add(equals @ np.arange(1, most + 1) == count, name="count_value")
        return equals
    part, positive = (
        model.integer((2, *known.shape), 0, most, name="part"),
        model.binary((2, *known.shape), name="positive"),
    )
    model.add(deviation == part[0] - part[1], name="deviation")
    model.add(part >= positive, name="least_part")
    model.add(part <= most * positive, name="most_part")
    model.add(equals + positive.sum(axis=0) == 1, name="count_or_deviate")
    model.start(part, np.maximum(0, [known, -known]))
    model.start(positive, [known > 0, known < 0])
    return equals


@formulation(
    "opinion-control",
    reference="Hegselmann, König, Kurz, Niemann and Rambau (2015), Optimal opinion control: the campaign "
    "problem",
)
def opinion_control(
    rng: Generator,
    voters: int = size(7, 2, 100),
    stages: int = size(2, 1, 30),
    confidence: float = data(0.15, 0.03, 0.5),
    target_width: float = data(0.25, 0.02, 0.8),
    conditional_rows: bool = option(
        "each test of a count is compiled to sign binaries and integer deviations"
    ),
    symmetry: bool = option("rows state that two voters hear each other or neither does", default=True),
    monotone: bool = option("rows state that a voter who hears someone also hears those in between"),
    step_limit: bool = option("rows bound how far an opinion moves in one stage"),
) -> Instance:
    """Optimal control of bounded-confidence opinion dynamics, a mixed logical dynamical system. Binaries and
    big-M rows decide who hears whom in each stage; place a campaign to bring the most voters into a target
    interval."""
    initial = np.round((np.arange(voters) + rng.random(voters)) / voters, 3)
    planned_control = rng.random(stages)
    plan = _simulate(initial, planned_control, confidence)

    model = Model()
    moved = model.continuous((stages, voters), 0, 1, name="moved")
    control = model.continuous((stages, 1), 0, 1, name="control")
    model.start(moved, plan[1:])
    model.start(control, planned_control[:, None])
    opinion = concatenate([initial[None], moved[:-1]])
    voice = concatenate([opinion, control], axis=1)[:, None]
    gap = voice - opinion[..., None]
    known = model.value(gap)
    left, hears, right = (model.binary(gap.shape, name=name) for name in ("left", "hears", "right"))
    model.start(left, known < -confidence)
    model.start(hears, abs(known) <= confidence)
    model.start(right, known > confidence)
    model.add(left + hears + right == 1, name="one_side")
    for side, sign, beyond in (("right", 1, right), ("left", -1, left)):
        model.add(sign * gap <= confidence + beyond, name=f"not_{side}")
        model.add(sign * gap >= confidence - (1 + confidence) * (1 - beyond), name=f"is_{side}")

    heard = model.continuous(gap.shape, 0, 1, name="heard")
    model.start(heard, model.value(hears) * model.value(voice))
    model.add(heard <= hears, name="heard_hears")
    model.add(heard <= voice, name="heard_voice")
    model.add(heard >= voice + hears - 1, name="heard_both")
    total, count = (
        model.define(heard.sum(axis=2), name="total"),
        model.define(hears.sum(axis=2), integral=True, name="count"),
    )
    count_is = _count_indicators(model, count, voters + 1, conditional_rows)
    mismatch = np.arange(1, voters + 2) * moved[..., None] - total[..., None]
    model.add(mismatch <= (voters + 1) * (1 - count_is), name="mean_upper")
    model.add(mismatch >= -(voters + 1) * (1 - count_is), name="mean_lower")

    convinced = model.binary(voters, name="convinced")
    model.add(moved[-1] >= (1 - target_width) / 2 * convinced, name="target_lower")
    model.add(moved[-1] <= 1 - (1 - target_width) / 2 * convinced, name="target_upper")
    model.maximize(convinced.sum())
    one, other = np.triu_indices(voters, 1)
    if symmetry:
        model.add(hears[:, one, other] == hears[:, other, one], name="symmetry", labels=[None, (one, other)])
    if monotone:
        model.add(
            hears[:, one, other] <= hears[:, one, other - 1],
            name="monotone_right",
            labels=[None, (one, other)],
        )
        model.add(
            hears[:, other, one] <= hears[:, other, one + 1],
            name="monotone_left",
            labels=[None, (other, one)],
        )
    if step_limit:
        model.add(moved - opinion <= confidence, name="step_up")
        model.add(moved - opinion >= -confidence, name="step_down")
    return model.build()
