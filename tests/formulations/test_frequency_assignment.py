from enumeration import best
from network_oracle import grid
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin import frequency_assignment as models


@each_option(models.frequency_assignment, transmitters=5, channels=3)
def test_channels_match_all_choices(instance, d):
    plans = grid(*[3 if d.is_soft else 4] * 5)
    uses, is_off = one_hot(plans, 3), plans == 3
    clash = (
        (abs(plans[:, d.tails] - plans[:, d.heads]) <= d.adjacent_channels)
        & ~is_off[:, d.tails]
        & ~is_off[:, d.heads]
    )
    cost = (
        clash @ d.harm
        + is_off @ d.traffic
        + d.channel_costs * d.max_interference * uses.any(axis=1).sum(axis=1)
    )
    assert optimum(instance) == best(min, cost, uses <= d.available, clash <= d.is_soft)
