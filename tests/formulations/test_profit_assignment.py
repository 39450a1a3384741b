import numpy as np
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.generalized_assignment import profit_assignment


@each_option(profit_assignment, agents=3, jobs=5)
def test_profit_assignment_matches_brute_force(instance, d):
    does = one_hot(vectors([3] * 5), 3).transpose(0, 2, 1)
    jobs = does.sum(axis=2)
    rules = [(d.weight * does).sum(axis=2) <= d.capacity, jobs >= d.everyone_works * d.known.any(axis=1)]
    rules.append((jobs <= np.maximum(d.known.sum(axis=1), 2)) | (not d.job_limit))
    assert optimum(instance) == best(max, (d.profit * does).sum(axis=(1, 2)), *rules)
