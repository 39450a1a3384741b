"""The task that a worker runs for each instance: build it, check it, and return its files' bytes."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from milpkit.extension.feasibility import PointFinder, find_point
from milpkit.extension.planning import Inspector
from milpkit.extension.protocols import Solver
from milpkit.extension.registry import command_attribute
from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.extension.toolkit import Toolkit
from milpkit.io import render
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.runs.draws import Draw
from milpkit.runs.job import Output
from milpkit.runs.measuring import Band, Gauge, build_in_time

FEASIBILITY_SECONDS = 60.0


@dataclass(frozen=True)
class Candidate:
    """`facts` go into the manifest or, with a `rejection`, into the list of skipped seeds."""

    facts: dict[str, Any]
    rejection: str | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """By folder."""
    built_digest: str | None = None
    """Targets are compared with the instance as built, which its file may have restated."""
    notes: tuple[tuple[int, str], ...] = ()
    """Each with its level of logging."""
    instance: Instance | None = None
    """In place of files, for a stream."""


@dataclass(frozen=True)
class Maker:
    formulation: Formulation
    toolkit: Toolkit
    output: Output
    guarded: Solver
    """For solves in a task that has no hard limits of its own."""
    feasibility_seconds: float = FEASIBILITY_SECONDS
    band: Band | None = None
    solution_seconds: float | None = None
    """The time to find a solution worth saving; None saves none."""
    measured: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    """The facts of the seeds that were solved as trials, and need no second solve."""
    inspector: Inspector | None = None
    find_point: PointFinder = find_point

    @property
    def hard_limits(self) -> dict[str, float]:
        """None for the usual run, where a build may take any time and a solve is guarded."""
        if self.band:
            return self.band.gauge.hard_limits
        if self.solution_seconds:
            return Gauge("seconds", self.solution_seconds + self.feasibility_seconds).hard_limits
        return {}

    def __call__(self, draw: Draw) -> Candidate:
        instance = build_in_time(self.formulation, draw) if self.band else self.formulation.build(*draw)
        facts: dict[str, Any] = {**instance.size._asdict(), "digest": instance.digest()}
        if self.inspector and (faults := self.inspector.faults(instance, draw.parameters)):
            return Candidate(facts | {"error": f"it breaks the fact that {faults[0]}"}, "breaks a fact")
        if draw.seed in self.measured:
            return self._written(instance, facts | dict(self.measured[draw.seed]))
        result = None
        if self.band:
            result = self.band.gauge.solve(self.toolkit.load_solver(), instance).verified(instance)
            if rejection := _outside(self.band, result):
                return Candidate(facts | {self.band.gauge.measure: self.band.gauge.effort(result)}, rejection)
        elif self.solution_seconds:
            settings = SolveSettings(self.solution_seconds)
            result = self.toolkit.load_solver().solve(instance, settings).verified(instance)
        if result and result.status == "infeasible":
            return Candidate(facts, "infeasible")
        own = instance.verified(instance.point)
        point = own if result is None or result.solution is None else result.solution
        if point is None:
            found = result or self.find_point(instance, self.guarded, self.feasibility_seconds)
            if (point := found.solution) is None:
                rejection = "no point in time" if found.status == "time-limit" else "not shown feasible"
                return Candidate(facts, rejection)
        return self._written(instance, facts | solve_facts(own is not None, result), point)

    def _written(
        self, built: Instance, facts: dict[str, Any], solution: np.ndarray | None = None
    ) -> Candidate:
        """The facts and the archives describe the model that a solver finds in the file."""
        written = render(built, self.output.format, self.output.compress, self.output.minimize)
        instance, files = written.instance, {"instances": written.content}
        told: dict[str, Any] = facts | instance.size._asdict() | {"digest": instance.digest()}
        if instance.sense != built.sense:
            told |= {key: 0 - facts[key] for key in ("objective", "bound") if facts.get(key) is not None}
            told["negated"] = True
        # What the archives hold is policy, so the plugin of `generate` provides them.
        if solution is not None and self.solution_seconds:
            solution_archive = command_attribute("solution_archive")
            solution = np.append(solution, instance.lower[len(solution) :])
            files["solutions"] = solution_archive(instance, solution, told["status"], told["bound"])
        if self.output.graphs:
            graph_archive = command_attribute("graph_archive")
            files["graphs"] = graph_archive(instance, self.guarded if self.output.root_lp else None)
        notes = ((logging.WARNING, written.warning), (logging.INFO, written.hint))
        return Candidate(told, files=files, built_digest=facts["digest"], notes=notes)


def solve_facts(has_own_point: bool, result: SolveResult | None) -> dict[str, Any]:
    facts: dict[str, Any] = {"feasibility": "point" if has_own_point else "solver"}
    if result:
        facts |= {name: getattr(result, name) for name in ("status", "objective", "bound", "nodes", "work")}
        facts["seconds"] = result.cpu_seconds
    return facts


def _outside(band: Band, result: SolveResult) -> str | None:
    if result.status in ("infeasible", "unbounded", "numerical-trouble"):
        return result.status
    if result.status != "optimal" or band.gauge.effort(result) > band.high:
        return "too hard"
    return "too easy" if band.gauge.effort(result) < band.low else None
