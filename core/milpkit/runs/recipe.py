"""Everything that decides the bytes of a run's instances."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from milpkit.errors import MilpkitError
from milpkit.extension.registry import installed
from milpkit.model.parameters import Values

SEEDS_PER_RUN = 10**9
# Each run has a block of seeds, so that runs share no instance and tuning never sees those generated.
STREAMS = {"instances": 0, "search": 8 * 10**8, "confirm": 9 * 10**8}


class Draw(NamedTuple):
    parameters: Values
    seed: int


def first_seed(run_seed: int, stream: str) -> int:
    return run_seed * SEEDS_PER_RUN + STREAMS[stream]


@dataclass(frozen=True)
class Recipe:
    """The settings take turns, each with the next seed: those in `first`, then the run's own block."""

    count: int
    seed: int = 0
    format: str = "mps"
    compress: bool = False
    first: Sequence[int] = ()
    skip: Sequence[int] = ()

    def __post_init__(self) -> None:
        if self.count < 1:
            raise MilpkitError(f"The number of instances is 1 or more, not {self.count}.")
        if self.seed < 0:
            raise MilpkitError(f"The seed is 0 or more, not {self.seed}.")
        installed().find("format", self.format)

    @property
    def suffix(self) -> str:
        return installed().find("format", self.format).suffixes[0] + (".gz" if self.compress else "")

    def draws(self, settings: Sequence[Values]) -> Iterator[Draw]:
        seeds = itertools.chain(self.first, itertools.count(first_seed(self.seed, "instances")))
        skipped = set(self.skip)
        return (draw for draw in map(Draw, itertools.cycle(settings), seeds) if draw.seed not in skipped)
