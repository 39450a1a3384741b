import itertools

import numpy as np
import pytest
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.constraint_program import (
    constraint_program,
)


@each_option(constraint_program, variables=5, domain=4, scope_size=3, literals=2, clauses_per_variable=3)
def test_matches_brute_force(instance, d):
    x = np.array(list(itertools.product(range(1, 5), repeat=5)))
    distinct = np.diff(np.sort(x[:, d.scopes], axis=2), axis=2).all(axis=(1, 2))
    term = x[:, d.left] - (x[:, d.right] if d.atoms == "differences" else 0)
    false = (d.sign * term > d.bound).all(axis=2).sum(axis=1)
    cost = d.table[range(5), x - 1].sum(axis=1) + 50 * false
    assert optimum(instance) == pytest.approx(cost[distinct & (d.implications | (false == 0))].min())
