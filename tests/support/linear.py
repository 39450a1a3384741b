"""Small linear programs over a formulation's raw data, written without milpkit's builder."""

import numpy as np
from oracle import solved


def cheapest(cost, A_ub=None, b_ub=None, A_eq=None, b_eq=None, bounds=(0, np.inf), whole=False):
    """The least cost; infinite if there is none."""
    rows = [row for row in ((A_ub, -np.inf, b_ub), (A_eq, b_eq, b_eq)) if row[0] is not None]
    result = solved(cost, integrality=whole, bounds=bounds, constraints=rows)
    return result.fun if result.status == 0 else np.inf


def least(plan, *shapes, whole=0):
    """The least cost of `plan` over nonnegative arrays of these shapes, of which the first `whole` are whole.

    `plan(*arrays)` yields the cost, and then what may not be negative. All of it is linear in the arrays.
    """
    sizes = [np.prod(shape) for shape in shapes]
    ends = np.cumsum(sizes)

    def outcome(x):
        arrays = (
            x[end - size : end].reshape(shape) for end, size, shape in zip(ends, sizes, shapes, strict=True)
        )
        return np.concatenate(list(plan(*arrays)), axis=None)

    base = outcome(np.zeros(ends[-1]))
    slopes = np.column_stack([outcome(unit) - base for unit in np.eye(ends[-1])])
    is_whole = np.arange(ends[-1]) < sum(sizes[:whole])
    return base[0] + cheapest(slopes[0], -slopes[1:], base[1:], whole=is_whole)


def equal(one, other):
    """What `plan` yields to make the two equal."""
    return np.array([one - other, other - one])
