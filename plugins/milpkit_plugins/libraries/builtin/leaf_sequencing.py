"""Radiation therapy: delivering an intensity map with a multileaf collimator."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size


def _rises(profile: np.ndarray) -> np.ndarray:
    return np.maximum(0, np.diff(profile, axis=-1, prepend=0))


@formulation(
    "leaf-sequencing",
    reference="Baatar, Boland, Brand and Stuckey (2007), Minimum cardinality matrix decomposition into "
    "consecutive-ones matrices: CP and IP approaches",
)
def leaf_sequencing(
    rng: Generator,
    rows: int = size(6, 1, 300),
    columns: int = size(6, 2, 300),
    max_intensity: int = size(6, 2, 100),
    smoothness: float = data(0.3, 0, 0.95),
    setup_time: int = data(7, 1, 1000),
    maxima: str = choice(
        bounded="each increment is only bounded below by zero and by a difference",
        exact="a binary and big-M rows make each increment the larger of zero and a difference",
        flattened="each maximum picks one of two terms by big-M rows on continuous copies of the variables",
    ),
    integer_increments: bool = option("increments are integer variables", default=True),
    difference_variables: bool = option("equations define the differences between neighbouring columns"),
    totals: bool = option("beam-on time and aperture count are integer variables with their own rows"),
    least_beam_time: bool = option("the beam-on time is held at its minimum"),
) -> Instance:
    """Leaf sequencing for intensity-modulated radiation therapy. Decompose an integer matrix into weighted
    apertures of a multileaf collimator, with consecutive ones in each row, counted by weight, to minimise
    beam-on and setup time."""
    dome = np.outer(np.hanning(rows + 2)[1:-1], np.hanning(columns + 2)[1:-1])
    intensity = np.round(max_intensity * (smoothness * dome + (1 - smoothness) * rng.random(dome.shape)))
    weight = np.arange(1, max_intensity + 1)
    shortest = _rises(intensity).sum(axis=1).max()
    plan = (weight == 1)[:, None, None] * intensity

    model = Model()
    apertures = model.integer(max_intensity, 0, shortest, name="apertures")
    exposing = model.integer(plan.shape, 0, max_intensity // weight[:, None, None], name="exposing")
    opened = model.variables(plan.shape, 0, max_intensity, integral=integer_increments, name="opened")
    model.start(apertures[0], shortest)
    model.start(exposing, plan)
    model.start(opened, _rises(plan))
    model.add((weight[:, None, None] * exposing).sum(axis=0) == intensity, name="intensity")
    rise = exposing - exposing.shift()
    if difference_variables:
        rise = model.define(rise, -max_intensity, integral=True, name="difference")
    model.add(opened.sum(axis=2) <= apertures[:, None], name="row_apertures")
    rising = model.binary(plan.shape, where=maxima != "bounded", name="rising")
    model.start(rising, _rises(plan) > 0)
    level = 1 - rising
    if maxima == "flattened":
        level = model.binary(plan.shape, name="level")
        model.start(level, _rises(plan) == 0)
        model.add(rising + level == 1, name="one_term")
        rise = model.define(rise, -max_intensity, integral=True, name="rise")
    model.add(opened >= rise, name="least_rise")
    if maxima == "flattened":
        opened = model.define(opened, name="real_opened")
        rising = model.define(rising, name="real_rising")
        level = model.define(level, name="real_level")
        rise = model.define(rise, -max_intensity, name="real_rise")
    if maxima != "bounded":
        model.add(opened <= rise + max_intensity * level, name="most_rise")
        model.add(opened <= max_intensity * rising, name="only_rising")
    measures = apertures.combine(np.stack([weight, np.ones(max_intensity)]))
    if totals:
        measures = model.define(measures, integral=True, name="measures")
    if least_beam_time:
        model.add(measures[0] <= shortest, name="beam_time")
    model.minimize(measures[0] + setup_time * measures[1])
    return model.build()


@formulation("matrix-factorization-intensity", alias_of=leaf_sequencing)
def intensity_decomposition(
    rng: Generator,
    rows: int = size(8, 1, 300),
    columns: int = size(8, 2, 300),
    levels: int = size(6, 2, 100),
    smoothness: float = data(0.3, 0, 0.95),
    objective: str = choice(
        lexicographic="the beam-on time comes first, then the number of apertures",
        apertures="the beam-on time is limited and the fewest apertures are used",
    ),
    rises: str = choice(
        bounded="each rise between neighbouring columns is bounded from below",
        exact="binaries and big-M rows make each rise the exact positive part of a difference",
    ),
    difference_variables: bool = option("equations define the differences between neighbouring columns"),
) -> Instance:
    """Another name for leaf-sequencing, with the fewest apertures at the least beam-on time."""
    values = {
        "rows": rows,
        "columns": columns,
        "max_intensity": levels,
        "smoothness": smoothness,
        "setup_time": 1,
        "maxima": rises,
        "integer_increments": rises == "bounded",
        "difference_variables": difference_variables,
        "totals": objective == "lexicographic",
        "least_beam_time": True,
    }
    return leaf_sequencing.build(values, rng)
