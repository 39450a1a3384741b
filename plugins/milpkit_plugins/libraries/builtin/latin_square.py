"""Latin squares and Sudoku: all-different constraints as assignment rows."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, one_hot


@formulation(
    "latin-square",
    reference="Gomes and Shmoys (2002), Completing quasigroups or Latin squares: a structured graph "
    "coloring problem",
)
def latin_square(
    rng: Generator,
    box_rows: int = size(3, 1, 12),
    box_columns: int = size(3, 2, 12),
    given_share: float = data(0.25, 0.01, 0.9),
    max_cost: int = data(100, 1, 10_000),
    goal: str = choice(
        complete="every cell is filled, at least cost",
        extend="as many cells as possible are filled, for the most value",
    ),
    clues: str = choice(
        none="there are no clues, as in the planar three-index assignment problem",
        symbols="rows fix the given symbols",
        sums="cages of cells have given sums",
        order="some neighbouring cells have a given order",
    ),
    boxes: bool = option("each box also holds every symbol once, as in Sudoku"),
    value_variables: bool = option("an integer variable holds each cell's symbol"),
) -> Instance:
    """Latin square (quasigroup) completion and its puzzles. Put a symbol into each cell of a grid so that
    the symbols in every row and in every column all differ."""
    order = box_rows * box_columns
    # A cyclic square with valid boxes stays valid when bands, and the lines within them, are shuffled.
    row, column = (
        (rng.permutation(bands)[:, None] * span + rng.permutation(span)).reshape(order, 1)
        for bands, span in ((box_columns, box_rows), (box_rows, box_columns))
    )
    known = rng.permutation(order)[(row % box_rows * box_columns + row // box_rows + column.T) % order]
    given = rng.random((order, order)) < given_share
    cost = integers(rng, max_cost, (order, order, order))

    model = Model()
    holds = model.binary((order, order, order), name="holds")
    model.start(holds, one_hot(known, order))
    lines = [holds.sum(axis=axis) for axis in range(3)]
    if boxes:
        lines.append(holds.reshape(box_columns, box_rows, box_rows, box_columns, order).sum(axis=(1, 3)))
    for name, line in zip(("column", "row", "cell", "box"), lines, strict=False):
        model.add(line == 1 if goal == "complete" else line <= 1, name=name)
    (model.minimize if goal == "complete" else model.maximize)((cost * holds).sum())
    number = holds @ np.arange(1, order + 1)
    if value_variables:
        number = model.define(number, integral=True, name="number")
    if clues == "symbols":
        model.add(holds[one_hot(known, order)] == 1, where=given.ravel(), name="clue")
    elif clues == "sums":
        model.add(number[:-1] + number[1:] == known[:-1] + known[1:] + 2, where=given[1:], name="cage")
    elif clues == "order":
        model.add(
            np.sign(known[1:] - known[:-1]) * (number[1:] - number[:-1]) >= 1, where=given[1:], name="order"
        )
    return model.build()


@formulation("constraint-program-latin-square", alias_of=latin_square)
def constraint_program_latin_square(
    rng: Generator,
    box_height: int = size(2, 1, 10),
    box_width: int = size(4, 2, 12),
    clue_share: float = size(0.3, 0.05, 0.9),
    max_cost: int = data(20, 1, 10_000),
    boxes: bool = option("each box holds every symbol once too, as in sudoku"),
    packing: bool = option("cells may stay empty, and the weight of the filled ones is maximised"),
    clue_rows: bool = option("clues are fixed by equality rows", default=True),
    value_variables: bool = option("an integer variable holds each cell's symbol"),
) -> Instance:
    """Another name for latin-square, in which the weight of the filled cells is maximised."""
    values = {
        "box_rows": box_height,
        "box_columns": box_width,
        "given_share": clue_share,
        "max_cost": max_cost,
        "goal": "extend" if packing else "complete",
        "clues": "symbols" if clue_rows else "none",
        "boxes": boxes,
        "value_variables": value_variables,
    }
    instance = latin_square.build(values, rng)
    is_fixed = instance.binary & (rng.random(instance.size.variables) < clue_share) & (not clue_rows)
    return replace(instance, lower=is_fixed * np.asarray(instance.point), sense="max")
