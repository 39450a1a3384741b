"""Draws the factors that a file's tables share, so that even a few instances span light and heavy days."""

from __future__ import annotations

import numpy as np
from scipy import special

GOLDEN, WHOLE = 0x9E3779B97F4A7C15, 2**64


def main_direction(values: np.ndarray) -> np.ndarray:
    """The unit weights of the files along which most of the numbers move."""
    values = values[:, np.isfinite(values).all(axis=0)]
    moves = (values - values.mean(axis=0)) / np.maximum(np.ptp(values, axis=0), 1e-300)
    direction = np.linalg.eigh(moves @ moves.T)[1][:, -1]
    return direction * np.sign(direction[np.argmax(abs(direction).round(9))])


def draw_latent(rng: np.random.Generator, direction: np.ndarray) -> np.ndarray:
    """Standard normal. Along the direction, consecutive seeds fill the range evenly, by the golden ratio."""
    seed = getattr(rng.bit_generator.seed_seq, "entropy", None)
    is_first_draw = isinstance(seed, int) and rng.bit_generator.state == np.random.PCG64(seed).state
    latent = rng.standard_normal(len(direction))
    if seed is not None and is_first_draw:
        wanted = special.ndtri((seed * GOLDEN + WHOLE // 2) % WHOLE / WHOLE)
        latent += (wanted - latent @ direction) * direction
    return latent
