import numpy as np
from enumeration import near, vectors
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.pipe_routing import pipe_routing


@each_option(pipe_routing, pipes=2, segments=3, obstacles=3, extent=4)
def test_matches_shortest_paths_over_the_lattice(instance, d):
    place = vectors([5] * 3)

    def step(one, other):
        """The cost of a segment, and the axis that it runs along."""
        moves = one != other
        inside = (np.maximum(one, other)[..., None, :] > d.low) & (
            np.minimum(one, other)[..., None, :] < d.high
        )
        is_clear = ~inside.all(axis=-1).any(axis=-1) & (moves.sum(axis=-1) <= 1)
        return np.where(is_clear, abs(one - other).sum(axis=-1) + moves.any(axis=-1), np.inf), moves

    def by_level(route):
        (first, a), (last, c) = step(route[0], place[:, None]), step(place, route[-1])
        cost = first + middle + last + 1e9 * d.true_bends * (b & (a | c)).any(axis=-1)
        return cost.min(axis=1).reshape(25, 5).min(axis=0)

    middle, b = step(place[:, None], place)
    cost = np.add.outer(*map(by_level, d.plan)) + 1e9 * d.rack_levels * np.eye(5)
    assert optimum(instance) == near(cost.min())
