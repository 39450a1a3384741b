"""`generate` and `tune`, which put their keywords into a Job."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from milpkit.extension.toolkit import (
    DEFAULT_EMBEDDER,
    DEFAULT_EXECUTOR,
    DEFAULT_LIBRARIES,
    DEFAULT_METRIC,
    DEFAULT_PLANNER,
    DEFAULT_SOLVER,
    DEFAULT_TUNER,
    Toolkit,
)
from milpkit.io import ReadOptions, Targets, load_targets
from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Values
from milpkit.runs.difficulty import Difficulty
from milpkit.runs.execute import execute
from milpkit.runs.folder import Run
from milpkit.runs.job import Choice, Job, Output, Resources


def generate(
    targets: Targets = (),
    *,
    out: str | Path,
    count: int,
    seed: int = 0,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    scale: float = 1.0,
    format: str = "mps",
    compress: bool = False,
    minimize: bool = False,
    solutions: bool = False,
    graphs: bool = False,
    plot: bool = False,
    embedder: str = DEFAULT_EMBEDDER,
    library: str | Sequence[str] = DEFAULT_LIBRARIES,
    solver: str = DEFAULT_SOLVER,
    tuner: str = DEFAULT_TUNER,
    planner: str = DEFAULT_PLANNER,
    executor: str = DEFAULT_EXECUTOR,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
    jobs: int = 1,
    cluster: str | None = None,
    overwrite: bool = False,
    **difficulty: Any,
) -> Run:
    """Write `count` feasible, distinct instances like the targets to `out`, with the code that makes them.

    The other keywords are the fields of `Difficulty`, such as `solve_time=30`. The same call resumes a run
    that was cut short, and a larger `count` extends one.
    """
    toolkit = Toolkit(embedder, DEFAULT_METRIC, library, solver, tuner, options, planner, executor).check()
    output, wish = (
        Output(out, count, seed, format, compress, solutions, graphs, plot, overwrite, minimize=minimize),
        Difficulty(**difficulty),
    )
    loaded = load_targets(targets, reading) if targets else []
    choice = Choice(loaded, formulation, parameters, scale, reading.max_nonzeros)
    return execute(Job("generate", choice, output, wish, Resources(jobs, cluster), toolkit))


def tune(
    targets: Targets = (),
    *,
    out: str | Path,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    scale: float = 1.0,
    seed: int = 0,
    count: int | None = None,
    confirm: int = 10,
    plot: bool = False,
    tuner: str = DEFAULT_TUNER,
    embedder: str = DEFAULT_EMBEDDER,
    library: str | Sequence[str] = DEFAULT_LIBRARIES,
    solver: str = DEFAULT_SOLVER,
    planner: str = DEFAULT_PLANNER,
    executor: str = DEFAULT_EXECUTOR,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
    jobs: int = 1,
    cluster: str | None = None,
    overwrite: bool = False,
    **difficulty: Any,
) -> Run:
    """Tune a formulation, and write the trial log, the kept trials' instances and the tuned code to `out`.

    The other keywords are the fields of `Difficulty`, such as `solve_time=30`. With no target, the default
    tuner maximises the solve time. The same call resumes a run that was cut short.
    """
    toolkit = Toolkit(embedder, DEFAULT_METRIC, library, solver, tuner, options, planner, executor).check()
    output, wish = (
        Output(out, seed=seed, plot=plot, overwrite=overwrite, keep=count, confirm=confirm),
        Difficulty(**difficulty),
    )
    loaded = load_targets(targets, reading) if targets else []
    choice = Choice(loaded, formulation, parameters, scale, reading.max_nonzeros)
    return execute(Job("tune", choice, output, wish, Resources(jobs, cluster), toolkit))
