"""Discrete decompositions of matrices and tensors."""

import itertools
import math

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size


@formulation(
    "matrix-factorization",
    reference="Kovács, Günlük and Hauser (2021), Binary matrix factorisation via column generation",
)
def boolean_factorization(
    rng: Generator,
    rows: int = size(14, 2, 2000),
    columns: int = size(10, 2, 2000),
    rank: int = size(3, 1, 100),
    ones_share: float = data(0.4, 0.05, 0.9),
    noise: float = data(0.15, 0.01, 0.5),
    zeros: str = choice(
        mccormick="every product has its three McCormick rows",
        direct="products exist only for the ones, and each zero bounds its factors directly",
        exact="no zero may be covered, as in tiling a database",
    ),
    continuous_products: bool = option("the product and cover variables are continuous"),
    symmetry_breaking: bool = option("the factors are ordered by size"),
) -> Instance:
    """Low-rank Boolean matrix factorisation (biclique cover). Approximate a 0/1 matrix by the Boolean product
    of two thin binary matrices, with the fewest wrong entries."""
    fill = (1 - (1 - ones_share) ** (1 / rank)) ** 0.5
    target = (rng.random((rows, rank)) < fill) @ (rng.random((rank, columns)) < fill)
    target ^= rng.random(target.shape) < noise
    one = target[:, :, None]
    has_product = one | (zeros == "mccormick")

    model = Model()
    left, right = model.binary((rows, 1, rank), name="left"), model.binary((1, columns, rank), name="right")
    whole = not continuous_products
    product = model.variables((rows, columns, rank), 0, 1, integral=whole, where=has_product, name="product")
    covered = model.variables(
        (rows, columns), 0, 1, integral=whole, where=target | (zeros != "exact"), name="covered"
    )
    model.minimize(target.sum() + (np.where(target, -1, 1) * covered).sum())
    model.add(product <= left, where=has_product, name="product_left")
    model.add(product <= right, where=has_product, name="product_right")
    model.add(covered <= product.sum(axis=2), where=has_product[:, :, 0], name="cover")
    if zeros == "mccormick":
        model.add(product >= left + right - 1, name="product_both")
        model.add(covered[:, :, None] >= product, name="force_cover")
    else:
        model.add(covered[:, :, None] >= left + right - 1, where=~one, name="force_cover")
    if symmetry_breaking:
        model.add(left[:, 0, 1:].sum(axis=0) <= left[:, 0, :-1].sum(axis=0), name="symmetry")
    return model.build()


@formulation("matrix-factorization-ternary", family="matrix-factorization")
def ternary_decomposition(
    rng: Generator,
    side: int = size(4, 2, 100),
    depth: int = size(3, 1, 100),
    rank: int = size(3, 1, 100),
    nonzero_share: float = data(0.45, 0.1, 0.9),
    error_weight: float = data(10.0, 1, 1000),
    tensor: bool = option("the data is a three-way tensor, as in the search for fast matrix multiplication"),
    entry_variables: bool = option("continuous variables hold each factor entry and its absolute value"),
    nonzero_factors: bool = option("every factor has a nonzero entry"),
) -> Instance:
    """Low-rank decomposition with factor entries -1, 0 or 1 (semidiscrete or canonical polyadic
    decomposition). Linearise the factors' products, and minimise the absolute error and the nonzeros."""
    shape = (side, side, depth) if tensor else (side, side * depth)
    ways = len(shape)
    shapes = [(*np.where(np.arange(ways) == way, shape, 1), rank) for way in range(ways)]
    chances = [nonzero_share / 2, 1 - nonzero_share, nonzero_share / 2]
    hidden = [rng.choice([-1, 0, 1], (*factor[:-1], rank + 1), p=chances) for factor in shapes]
    target = np.prod(np.broadcast_arrays(*hidden), axis=0).sum(axis=-1)

    model = Model()
    product = model.continuous((*shape, rank), -1, 1, name="product")
    error = model.continuous(shape, name="error")
    entries, nonzeros = [], []
    for way, factor in enumerate(shapes):
        plus, minus = model.binary(factor, name=f"plus{way}"), model.binary(factor, name=f"minus{way}")
        model.start(plus.reshape(-1, rank)[0], 1)
        entry, magnitude = plus - minus, plus + minus
        if entry_variables:
            entry, absolute = (
                model.define(entry, lower=-1, name=f"entry{way}"),
                model.continuous(factor, 0, 1, name=f"absolute{way}"),
            )
            model.start(absolute, model.value(magnitude))
            model.add(absolute == magnitude, name=f"magnitude{way}")
            magnitude = absolute
        else:
            model.add(magnitude <= 1, name=f"one_sign{way}")
        model.add(product <= magnitude, name=f"product_upper{way}")
        model.add(product >= -magnitude, name=f"product_lower{way}")
        if nonzero_factors:
            model.add(magnitude.sum(axis=way) >= 1, name=f"nonzero{way}")
        entries.append(entry)
        nonzeros.append(magnitude.sum())
    # When no entry is zero, the row for their pattern of signs fixes the product.
    for pattern, signs in enumerate(itertools.product([-1, 1], repeat=ways)):
        agreement = sum(sign * entry for sign, entry in zip(signs, entries, strict=True))
        model.add(math.prod(signs) * product >= agreement - (ways - 1), name=f"signs{pattern}")
    model.add(error >= product.sum(axis=-1) - target, name="error_above")
    model.add(error >= target - product.sum(axis=-1), name="error_below")
    model.minimize(error_weight * error.sum() + sum(nonzeros))

    model.start(product[(0,) * ways], 1)
    model.start(error, abs(target) + rank)
    return model.build()
