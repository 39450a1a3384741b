"""The `generate` command."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.extension.toolkit import (
    DEFAULT_EMBEDDER,
    DEFAULT_LIBRARIES,
    DEFAULT_SOLVER,
    DEFAULT_TUNER,
    Toolkit,
)
from milpkit.extension.tuning import Goal
from milpkit.io import ReadOptions, Targets, load_targets
from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Values
from milpkit.runs.candidates import Band, Maker
from milpkit.runs.difficulty import Difficulty
from milpkit.runs.folder import RunFolder
from milpkit.runs.plots import check_plotting, write_plots
from milpkit.runs.recipe import Recipe
from milpkit.runs.request import Request, Run, open_run
from milpkit.runs.search import search
from milpkit.runs.writing import write_run
from milpkit.workers import Workers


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
    solutions: bool = False,
    graphs: bool = False,
    plot: bool = False,
    embedder: str = DEFAULT_EMBEDDER,
    library: str | Sequence[str] = DEFAULT_LIBRARIES,
    solver: str = DEFAULT_SOLVER,
    tuner: str = DEFAULT_TUNER,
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
    wanted, recipe = Difficulty(**difficulty), Recipe(count, seed, format, compress)
    toolkit = Toolkit(embedder, library=library, solver=solver, tuner=tuner, options=options).check()
    if not wanted.wanted and (plot or wanted.keep_size or wanted.trials or wanted.budget):
        raise MilpkitError("--keep-size, --trials, --budget and --plot are for tuning. Add --solve-time.")
    if plot:
        check_plotting()
    folder, loaded = RunFolder(out), load_targets(targets, reading) if targets else []
    wanted.check_targets(loaded)
    details = {"seed": seed, "suffix": recipe.suffix, "solutions": solutions, "graphs": graphs}
    request = Request(
        "generate", toolkit, loaded, formulation, parameters, scale, details | wanted.identity()
    )
    solves = wanted.wanted or solutions or wanted.memory_limit
    with (
        wanted.workers(jobs, cluster) if solves else Workers(jobs, cluster) as workers,
        open_run(folder, request, overwrite, targets) as plan,
    ):
        settings, maker = plan.settings, Maker(plan.formulation, toolkit, format, compress, graphs=graphs)
        if solutions:
            maker = replace(maker, solution_seconds=wanted.time_limit or Goal.time_limit)
        if wanted.wanted:
            settings, band = _tuned(folder, request, plan, wanted, workers, seed, plot)
            maker = replace(maker, band=band)
        write_run(folder, workers, maker, settings, recipe, (t.instance.digest() for t in loaded))
    return Run.at(folder)


def _tuned(
    folder: RunFolder,
    request: Request,
    plan: Plan,
    wanted: Difficulty,
    workers: Workers,
    seed: int,
    plot: bool,
) -> tuple[tuple[Values, ...], Band]:
    """The tuned settings, found now unless the run has begun to write instances from them."""
    if not any(folder.manifest):
        # No seeds are spent on confirming, since each instance is measured before it is written.
        tuned = search(folder, request, plan, wanted, workers, seed=seed)
        settings = [dict(trial.parameters) for trial in tuned.kept]
        if settings != list(map(plan.formulation.resolve, (folder.record() or {})["settings"] or [])):
            folder.remove_instances()
        folder.update(tuning=tuned.summary(wanted.tolerance), settings=settings)
        if plot:
            write_plots(folder, tuned)
        if not tuned.within_reach(wanted.tolerance):
            raise MilpkitError(tuned.shortfall())
    record = folder.record() or {}
    return tuple(map(plan.formulation.resolve, record["settings"])), wanted.band(record["target"])
