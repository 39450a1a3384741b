"""Brute force over all candidates at once: one candidate per row of an array."""

import numpy as np
import pytest


def vectors(ranges):
    """Every vector of whole numbers whose entry `i` is below `ranges[i]`."""
    return np.indices(ranges).reshape(len(ranges), -1).T


def subsets(count):
    return vectors([2] * count)


def best(sense, values, *rules):
    """About the `min` or `max` value among the candidates for which every rule is true throughout."""
    allowed = np.ones(len(values), bool)
    for rule in rules:
        allowed &= rule.reshape(len(values), -1).all(axis=1)
    return near(sense(values[allowed].tolist()))


def near(value):
    """Within a solver's tolerances."""
    return pytest.approx(value, rel=1e-6, abs=1e-4)
