import numpy as np
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.periodic_timetabling import (
    periodic_timetabling,
    periodic_timetabling_cycles,
)


def waiting_times(d):
    time = vectors([1, 8, 8, 8, 8])
    return (time[:, d.heads] - time[:, d.tails] - d.lower) % 8


@each_option(periodic_timetabling, events=5, period=8, slack=0.9, line_length=2, activities_per_event=2)
def test_potentials_match_brute_force(instance, d):
    waiting = waiting_times(d)
    excess = np.maximum(0, waiting - (d.upper - d.lower))
    assert optimum(instance) == best(min, (waiting + 2 * excess) @ d.passengers, (excess == 0) | d.soft)


@each_option(periodic_timetabling_cycles, events=5, period=8, slack=0.9, line_length=2)
def test_cycles_match_brute_force(instance, d):
    waiting = waiting_times(d)
    fits_fleet = ((d.lower + waiting)[:, :4].sum(axis=1) <= d.planned[:4].sum()) | (not d.fleet_limit)
    assert optimum(instance) == best(min, waiting @ d.passengers, waiting <= d.upper - d.lower, fits_fleet)
