"""How model files are read."""

from dataclasses import dataclass
from typing import Literal

from milpkit.errors import MilpkitError


@dataclass(frozen=True)
class ReadOptions:
    """How to read model files.

    `sense` overrides the file's own. `drop_unsupported` keeps the linear part of a model that is not a plain
    MILP. `skip_bad` leaves out the targets that cannot be read. `max_nonzeros` limits the coefficients in one
    file, the objective's included.
    """

    sense: Literal["min", "max"] | None = None
    drop_unsupported: bool = False
    skip_bad: bool = False
    max_nonzeros: int = 50_000_000

    def __post_init__(self) -> None:
        if self.sense not in (None, "min", "max"):
            raise MilpkitError(f"The sense is 'min' or 'max', not {self.sense!r}.")
        if self.max_nonzeros < 1:
            raise MilpkitError(f"The limit on nonzeros must be at least 1, not {self.max_nonzeros}.")
