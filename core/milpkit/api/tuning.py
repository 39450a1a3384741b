"""The `tune` command."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from milpkit.extension.toolkit import (
    DEFAULT_EMBEDDER,
    DEFAULT_LIBRARIES,
    DEFAULT_SOLVER,
    DEFAULT_TUNER,
    Toolkit,
)
from milpkit.io import ReadOptions, Targets, load_targets
from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Values
from milpkit.runs.candidates import Maker
from milpkit.runs.difficulty import Difficulty
from milpkit.runs.folder import RunFolder
from milpkit.runs.plots import check_plotting, write_plots
from milpkit.runs.recipe import Recipe
from milpkit.runs.request import Request, Run, open_run
from milpkit.runs.search import search
from milpkit.runs.writing import write_run

log = logging.getLogger("milpkit")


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
    wanted, recipe = Difficulty(**difficulty), Recipe(1 if count is None else count, seed)
    toolkit = Toolkit(embedder, library=library, solver=solver, tuner=tuner, options=options).check()
    if plot:
        check_plotting()
    folder, loaded = RunFolder(out), load_targets(targets, reading) if targets else []
    wanted.check_targets(loaded)
    details = {"seed": seed, "count": count, **wanted.identity()}
    request = Request("tune", toolkit, loaded, formulation, parameters, scale, details)
    with wanted.workers(jobs, cluster) as workers, open_run(folder, request, overwrite, targets) as plan:
        tuned = search(folder, request, plan, wanted, workers, seed=seed, count=count, confirm=confirm)
        folder.update(tuning=tuned.summary(wanted.tolerance))
        seeds = [trial.seed for trial in tuned.kept]
        if seeds != [entry["seed"] for entry in folder.manifest]:
            folder.remove_instances()  # A longer search has found better.
        settings = [trial.parameters for trial in tuned.kept]
        recipe = replace(recipe, count=len(seeds), first=seeds)
        write_run(folder, workers, Maker(plan.formulation, toolkit), settings, recipe)
        if plot:
            write_plots(folder, tuned)
    if tuned.reached(wanted.tolerance) is False:
        log.warning("%s", tuned.shortfall())
    elif tuned.stopped:
        log.warning("%s", tuned.stopped)
    return Run.at(folder)
