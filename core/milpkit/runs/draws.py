"""The parameters and seed of each instance and trial."""

from typing import NamedTuple

from milpkit.model.parameters import Values

SEEDS_PER_RUN = 10**9
# Each run has a block of seeds, so that runs share no seed, and the block has a part for each purpose.
STREAMS = {"instances": 0, "search": 8 * 10**8, "confirm": 9 * 10**8}
LONGEST_STREAM = 10**8


class Draw(NamedTuple):
    parameters: Values
    seed: int


def first_seed(run_seed: int, stream: str) -> int:
    return run_seed * SEEDS_PER_RUN + STREAMS[stream]
