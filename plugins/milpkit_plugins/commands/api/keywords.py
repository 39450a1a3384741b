"""The keywords that `generate`, `tune`, `dataset` and `stream` share, and the Job that they make."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from milpkit import (
    Choice,
    Difficulty,
    Formulation,
    Job,
    MilpkitError,
    Output,
    ReadOptions,
    Resources,
    Target,
    Targets,
    Toolkit,
    Values,
    load_targets,
)
from milpkit_plugins.solvers.points import PointCarrier

from .plots import plotter

RECOVERING = (["recovered"], list(Toolkit.library))


class RunKeywords:
    """Refuses a mistake in them before any file is read."""

    def __init__(
        self,
        *,
        formulation: str | Formulation | None = None,
        parameters: Values | None = None,
        decisions: str | Path | None = None,
        scale: float = 1.0,
        plot: bool = False,
        embedder: str = Toolkit.embedder,
        library: str | Sequence[str] = Toolkit.library,
        solver: str = Toolkit.solver,
        tuner: str = Toolkit.tuner,
        planner: str = Toolkit.planner,
        executor: str = Toolkit.executor,
        options: Mapping[str, Any] | None = None,
        reading: ReadOptions = ReadOptions(),
        jobs: int = 1,
        cluster: str | None = None,
        **difficulty: Any,
    ) -> None:
        if decisions is not None:
            from milpkit_plugins.recovery.decisions import Decisions

            if formulation or Toolkit(library=library).chosen("library") not in RECOVERING:
                raise MilpkitError(
                    "Decisions are about the recovered model, so name no other library or formulation."
                )
            if planner == Toolkit.planner and Toolkit(library=library).chosen("library") != ["recovered"]:
                options = {"planner.sound_only": True, **(options or {})}  # The user named no library.
            # Their content is the option, so that an edit makes another run and workers need no file.
            library, text = "recovered", Decisions.read(decisions).to_json()
            options = {**(options or {}), "recovered.decisions": text}
        self.toolkit = Toolkit(embedder, Toolkit.metric, library, solver, tuner, options, planner, executor)
        self.toolkit.check()
        self.choice = Choice((), formulation, parameters, scale, reading.max_nonzeros)
        self.difficulty = Difficulty(**difficulty)
        self._resources, self._reading = Resources(jobs, cluster, PointCarrier().find), reading
        self._plot = plotter() if plot else None

    def load(self, targets: Targets) -> list[Target]:
        return load_targets(targets, self._reading) if targets else []

    def job(
        self,
        command: Literal["generate", "tune"],
        targets: Sequence[Target],
        output: Output,
        difficulty: Difficulty | None = None,
    ) -> Job:
        choice, output = replace(self.choice, targets=targets), replace(output, plot=self._plot)
        return Job(command, choice, output, difficulty or self.difficulty, self._resources, self.toolkit)
