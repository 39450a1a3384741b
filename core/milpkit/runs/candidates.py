"""The task that a worker runs for each instance: build it, check it, and return its files' bytes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.extension.toolkit import Toolkit
from milpkit.io import to_bytes
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.runs.arrays import graph_archive, solution_archive
from milpkit.runs.measuring import Gauge, build_in_time
from milpkit.runs.recipe import Draw

FEASIBILITY_SECONDS = 60.0


class Band(NamedTuple):
    low: float
    high: float
    gauge: Gauge


@dataclass(frozen=True)
class Candidate:
    """`facts` go into the manifest or, with a `rejection`, into the list of skipped seeds."""

    facts: dict[str, Any]
    rejection: str | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """By folder."""


@dataclass(frozen=True)
class Maker:
    formulation: Formulation
    toolkit: Toolkit
    format: str = "mps"
    compress: bool = False
    band: Band | None = None
    solution_seconds: float | None = None
    """The time to find a solution worth saving; None saves none."""
    graphs: bool = False

    @property
    def hard_limits(self) -> dict[str, float]:
        """None for the usual run, which calls no solver and so needs no process to kill."""
        if self.band:
            return self.band.gauge.hard_limits
        if self.solution_seconds:
            return Gauge("seconds", self.solution_seconds + FEASIBILITY_SECONDS).hard_limits
        return {}

    def __call__(self, draw: Draw) -> Candidate:
        instance = build_in_time(self.formulation, draw) if self.band else self.formulation.build(*draw)
        facts: dict[str, Any] = {**instance.size._asdict(), "digest": instance.digest()}
        result = None
        if self.band:
            result = self.band.gauge.solve(self.toolkit.load_solver(), instance).verified(instance)
            if rejection := _outside(self.band, result):
                return Candidate(facts | {self.band.gauge.measure: self.band.gauge.effort(result)}, rejection)
        elif self.solution_seconds:
            result = self._solve(instance, SolveSettings(time_limit=self.solution_seconds))
        if result and result.status == "infeasible":
            return Candidate(facts, "infeasible")
        point = instance.verified(instance.point)
        source = "solver" if point is None else "point"
        if point is None:
            search = SolveSettings(time_limit=FEASIBILITY_SECONDS, first_solution=True)
            point = (result or self._solve(instance, search)).solution
        if point is None:
            return Candidate(facts, "not shown feasible")
        facts["feasibility"] = source
        files = {"instances": to_bytes(instance, self.format, self.compress)}
        if result:
            facts |= {
                name: getattr(result, name) for name in ("status", "objective", "bound", "nodes", "work")
            }
            facts["seconds"] = result.cpu_seconds
            if self.solution_seconds:
                files["solutions"] = solution_archive(instance, result, point)
        if self.graphs:
            files["graphs"] = graph_archive(instance)
        return Candidate(facts, files=files)

    def _solve(self, instance: Instance, settings: SolveSettings) -> SolveResult:
        return self.toolkit.load_solver().solve(instance, settings).verified(instance)


def _outside(band: Band, result: SolveResult) -> str | None:
    if result.status in ("infeasible", "unbounded", "numerical-trouble"):
        return result.status
    if result.status != "optimal" or band.gauge.effort(result) > band.high:
        return "too hard"
    return "too easy" if band.gauge.effort(result) < band.low else None
