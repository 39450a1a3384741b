"""The next files of a series: targets that are one model with changing numbers."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence

import numpy as np

from milpkit import Failure, Instance, MilpkitError, Solver, Workers
from milpkit_plugins.libraries.derived.points import search
from milpkit_plugins.solvers.points import obvious_point

from .data import SeriesData
from .formulation import SeriesFormulation
from .history import COEFFICIENT, COST, History, history_of

__all__ = ["Series", "SeriesFormulation"]

log = logging.getLogger("milpkit")
TARGETS_TRIED = 2
STRICTEST_TIME_SHARE = 1 / 3
CHECKED_FILES, CHECKED_DRAWS, CHECKED_NONZEROS, CHECKED_ITERATIONS = 5, 3, 200_000, 20_000
FAR_DEVIATIONS, FAR_SHARE = 3, 0.02


class Series:
    def __init__(self, time_limit: float, solver: Solver) -> None:
        if not 0 < time_limit < math.inf:
            raise MilpkitError(f"series.time_limit is a positive number of seconds, not {time_limit}.")
        self.time_limit, self.solver = time_limit, solver

    def formulations(self, targets: Sequence[Instance] = ()) -> Sequence[SeriesFormulation]:
        return []

    def tailor(self, targets: Sequence[Instance]) -> Sequence[SeriesFormulation]:
        history = history_of(targets)
        formulation = SeriesFormulation(history, lambda: self._point(history))
        if self._misses_relations(formulation.data):
            log.warning(
                "The targets share a shape, but their numbers are related in ways that a series "
                "does not keep: its draws have other LP bounds."
            )
            formulation.models_targets = False
        return [formulation]

    def _point(self, history: History) -> np.ndarray:
        """A point within every target's limits suits nearly every draw; failing that, one target's."""
        tries = [(history.file(n), 1.0) for n in range(min(len(history.values), TARGETS_TRIED))]
        if (strictest := _strictest(history)) and strictest.digest() != tries[0][0].digest():
            tries.insert(0, (strictest, STRICTEST_TIME_SHARE))
        with Workers() as workers:
            for instance, share in tries:
                if (obvious := obvious_point(instance)) is not None:
                    return obvious
                point = search(instance.without_objective(), self.solver, share * self.time_limit, workers)
                if not isinstance(point, Failure):
                    return point
                reason = point.reason
        raise MilpkitError(
            f"The targets are a series, but none gave a feasible point: {reason} "
            "Raise -O series.time_limit, or try another --solver."
        )

    def _misses_relations(self, data: SeriesData) -> bool:
        """Numbers that are new in each file may hang together, as distances do. The LP bound shows it."""
        pooled = sum(
            len(table.members) * (1 if table.model.kind == "pooled" else -1) for table in data.tables
        )
        if pooled <= 0 or data.history.template.matrix.nnz > CHECKED_NONZEROS:
            return False

        def bounds(lines: Sequence[np.ndarray]) -> list[float]:
            solved = (self.solver.relax(data.instance(line), CHECKED_ITERATIONS) for line in lines)
            return [relaxation.objective for relaxation in solved if relaxation]

        rng = np.random.default_rng(0)
        real = bounds(list(data.values[:CHECKED_FILES]))
        drawn = bounds([data.draw(rng, 1.0) for _ in range(CHECKED_DRAWS)]) if len(real) > 1 else []
        if not drawn:
            return False
        allowed = FAR_DEVIATIONS * np.std(real, ddof=1) + FAR_SHARE * abs(np.mean(real)) + 1e-6
        return bool(abs(np.array(drawn) - np.mean(real)).min() > allowed)


def _strictest(history: History) -> Instance | None:
    """The tightest of each side and bound, if the matrix is fixed and no limits cross."""
    kinds = history.kinds(history.places)
    if (kinds == COEFFICIENT).any():
        return None
    tightest = np.where(kinds % 2, history.values.min(axis=0), history.values.max(axis=0))
    instance = history.instance(history.places, np.where(kinds < COST, tightest, history.values[0]))
    crossed = (instance.row_lower > instance.row_upper).any() or (instance.lower > instance.upper).any()
    return None if crossed else instance
