import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.constraint_program import (
    constraint_program,
    constraint_program_latin_square,
)


@pytest.mark.parametrize("implications", [False, True])
@pytest.mark.parametrize(
    ("all_different", "atoms"), [("indicators", "bounds"), ("disjunctions", "differences")]
)
def test_matches_brute_force(all_different, atoms, implications):
    instance, d = build_with_data(
        constraint_program,
        variables=5,
        domain=4,
        scope_size=3,
        literals=2,
        clauses_per_variable=3,
        all_different=all_different,
        atoms=atoms,
        implications=implications,
    )
    x = np.array(list(itertools.product(range(1, 5), repeat=5)))
    distinct = np.diff(np.sort(x[:, d.scopes], axis=2), axis=2).all(axis=(1, 2))
    term = x[:, d.left] - (x[:, d.right] if atoms == "differences" else 0)
    false = (d.sign * term > d.bound).all(axis=2).sum(axis=1)
    cost = d.table[range(5), x - 1].sum(axis=1) + 50 * false
    assert optimum(instance) == pytest.approx(cost[distinct & (implications | (false == 0))].min())


@pytest.mark.parametrize("clue_rows", [False, True])
def test_latin_square_matches_brute_force(clue_rows):
    instance, d = build_with_data(
        constraint_program_latin_square, box_height=1, box_width=3, clue_share=0.1, clue_rows=clue_rows
    )
    grids = np.array(list(itertools.product(itertools.permutations(range(3)), repeat=3)))[
        ..., None
    ] == np.arange(3)
    completions = grids[grids.any(axis=1).all(axis=(1, 2)) & grids[:, d.clue].all(axis=1)]
    assert optimum(instance) == (d.weight * completions).sum(axis=(1, 2, 3)).max()
