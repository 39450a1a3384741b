"""Realistic random data for formulations. Every function draws only from the generator it is given."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator
from scipy import sparse

SIDE = 100.0


def points(rng: Generator, count: int, clustering: float = 0.0) -> np.ndarray:
    """Places in a 100 x 100 square; a share `clustering` of them gathers round a few towns."""
    places = rng.uniform(0, SIDE, (count, 2))
    towns = rng.uniform(0.1 * SIDE, 0.9 * SIDE, (max(2, round(count**0.5 / 2)), 2))
    urban = rng.random(count) < clustering
    places[urban] = rng.normal(towns[rng.integers(len(towns), size=urban.sum())], 0.05 * SIDE)
    return places


def distances(origins: np.ndarray, destinations: np.ndarray | None = None) -> np.ndarray:
    """Euclidean distances between two sets of places, or within one."""
    destinations = origins if destinations is None else destinations
    return np.hypot(origins[:, :1] - destinations[:, 0], origins[:, 1:] - destinations[:, 1])


def integers(rng: Generator, most: int, shape: int | tuple[int, ...], spread: float = 1.0) -> np.ndarray:
    """Whole numbers up to `most`: from 1 at `spread` 1, all equal at `spread` 0."""
    return rng.integers(max(1, round(most * (1 - spread))), most, shape, endpoint=True)


def correlated(rng: Generator, values: np.ndarray, correlation: float) -> np.ndarray:
    """Positive whole numbers of the same scale as `values`: independent at 0, proportional at 1."""
    noise = rng.uniform(0, 2 * np.mean(values), np.shape(values))
    return np.maximum(1, np.round(correlation * values + (1 - correlation) * noise))


def seasonal(rng: Generator, series: int, periods: int, season: float, amplitude: float = 0.4) -> np.ndarray:
    """Positive curves of mean about 1, one per row, that rise and fall together every `season` periods."""
    phase = rng.uniform(0, 2 * np.pi) + rng.normal(0, 0.4, (series, 1))
    wave = 1 + amplitude * np.sin(2 * np.pi * np.arange(periods) / season + phase)
    return wave * rng.lognormal(0, 0.1, (series, periods))


def one_hot(labels: np.ndarray, count: int) -> np.ndarray:
    """A new last axis of length `count`, true at each label."""
    return np.asarray(labels)[..., None] == np.arange(count)


def membership(
    rng: Generator, rows: int, columns: int, density: float, per_row: int = 1, per_column: int = 1
) -> sparse.csr_array:
    """A random 0/1 matrix of about this density, with at least so many ones in each row and column."""
    per_row, per_column = min(per_row, columns), min(per_column, rows)
    by_row = np.arange(rows)[:, None] * columns + _distinct(rng, rows, columns, per_row)
    by_column = _distinct(rng, columns, rows, per_column) * columns + np.arange(columns)[:, None]
    cells = rows * columns
    free = cells - by_row.size - by_column.size
    extra_share = max(0.0, 1 - (1 - density) * cells / free) if free > 0 else 0.0
    # Geometric gaps pick each cell independently, in time proportional to the picks.
    gaps = (
        rng.geometric(extra_share, int(1.1 * extra_share * cells) + 30) if extra_share else np.empty(0, int)
    )
    extra = np.minimum(gaps, cells + 1).cumsum() - 1
    chosen = np.sort(np.concatenate([by_row.ravel(), by_column.ravel(), extra[extra < cells]]))
    chosen = chosen[np.diff(chosen, prepend=-1) > 0]
    starts = np.searchsorted(chosen, np.arange(rows + 1) * columns)
    return sparse.csr_array((np.ones(len(chosen)), chosen % columns, starts), shape=(rows, columns))


def subsets(rng: Generator, count: int, universe: int, length: int) -> np.ndarray:
    """`count` rows, each of `length` distinct numbers below `universe` (all of them if it is smaller)."""
    return _distinct(rng, count, universe, min(length, universe))


def counts(rng: Generator, count: int, mean: float, spread: float = 0.5, least: int = 1) -> np.ndarray:
    """Whole numbers from `least` up, of this mean: nearly equal at `spread` 0, with a long tail from 1."""
    factor = rng.gamma(spread**-2, spread**2, count) if spread > 1e-3 else 1.0
    return least + (max(mean - least, 0) * factor + rng.random(count)).astype(int)


def incidence(
    rng: Generator, lengths: np.ndarray, columns: int, skew: float = 0.0, locality: float = 0.0
) -> sparse.csr_array:
    """A random 0/1 matrix with `lengths[r]` ones in row `r`, or all of them if it has fewer columns.

    From 0 to 1, `skew` makes the first columns more popular and `locality` draws each row's ones together.
    """
    lengths = np.minimum(lengths, columns)
    starts = np.concatenate([[0], lengths.cumsum()])
    row = np.repeat(np.arange(len(lengths)), lengths)
    room = np.round((columns - lengths) * (1 - locality) ** 4)
    first = np.floor(rng.random(len(lengths)) ** (1 + 2 * skew) * (columns - lengths - room + 1))
    draws = np.sort(row + rng.random(len(row)) ** (1 + 2 * skew)) - row
    gaps = np.minimum(np.floor(draws * (room[row] + 1)), room[row])
    indices = (first[row] + gaps).astype(int) + np.arange(len(row)) - starts[row]
    return sparse.csr_array((np.ones(len(row)), indices, starts), shape=(len(lengths), columns))


def first_fit(weights: np.ndarray, capacity: float | np.ndarray) -> np.ndarray:
    """The bin of each item, when each in turn goes to the first with room. A row of weights is a vector."""
    weights = np.reshape(weights, (len(weights), -1))
    room = np.full(weights.shape, capacity, dtype=float)
    bins, opened = np.zeros(len(weights), int), 0
    for item, weight in enumerate(weights):
        bins[item] = np.argmax((room[: opened + 1] >= weight).all(axis=1))
        room[bins[item]] -= weight
        opened = max(opened, bins[item] + 1)
    return bins


def _distinct(rng: Generator, count: int, universe: int, length: int) -> np.ndarray:
    # Sorted draws with repeats, spread apart by their rank, are distinct.
    draws = np.sort(rng.integers(universe - length + 1, size=(count, length)), axis=1) + np.arange(length)
    return rng.permutation(universe)[(draws + rng.integers(universe, size=(count, 1))) % universe]
