"""`milpkit configure`: searches for solver settings, and confirms them on the user's own files."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

import click

from milpkit import (
    Choice,
    Formulation,
    MilpkitError,
    ReadOptions,
    SolveSettings,
    Targets,
    Toolkit,
    Values,
    Workers,
    load_targets,
)
from milpkit.cli import json_option, plugin_options, print_json, print_table, reading_options
from milpkit_plugins.commands.configure.bench import Bench
from milpkit_plugins.commands.configure.criteria import MEASURES, AtLimit, Criterion, Speed
from milpkit_plugins.commands.configure.folder import SearchFolder
from milpkit_plugins.commands.configure.outcome import Configuration
from milpkit_plugins.commands.configure.search import USUAL_SOLVES, search
from milpkit_plugins.commands.run_flags import cluster_option, jobs_option, set_option

BUDGET = 300.0
FEWEST_SOLVES = 10
SOURCES = ("generated", "targets")


def configure(
    targets: Targets,
    *,
    out: str | Path,
    solver: str = Toolkit.solver,
    budget: float | None = None,
    time_limit: float | None = None,
    criterion: str | None = None,
    gap: float = SolveSettings.gap,
    search_on: Literal["generated", "targets"] | None = None,
    seed: int = 0,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    embedder: str = Toolkit.embedder,
    library: str | Sequence[str] = Toolkit.library,
    planner: str = Toolkit.planner,
    executor: str = Toolkit.executor,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
    jobs: int = 1,
    cluster: str | None = None,
    overwrite: bool = False,
) -> Configuration:
    """Write the solver's own settings file to `out`, within `budget` CPU seconds. The same call resumes."""
    asked, budget = _criterion(criterion, time_limit), _budget(budget, time_limit)
    if search_on not in (*SOURCES, None):
        raise MilpkitError(f"--search-on is {' or '.join(SOURCES)}, not {search_on!r}.")
    if seed < 0:
        raise MilpkitError(f"The seed is 0 or more, not {seed}.")
    SolveSettings(gap=gap)
    toolkit = Toolkit(embedder, Toolkit.metric, library, solver, Toolkit.tuner, options, planner, executor)
    toolkit.check()
    backend = toolkit.load_solver()
    if not hasattr(backend, "space"):
        raise MilpkitError(f"The solver {solver} declares no parameters to search. Choose another.")
    if criterion == "primal-integral" and not getattr(backend, "keeps_trace", False):
        raise MilpkitError(
            f"The solver {solver} does not tell when it finds solutions. Choose another --criterion."
        )
    space, loaded = backend.space(), load_targets(targets, reading)
    request = {
        "targets": [target.instance.digest() for target in loaded],
        "solver": solver,
        "solver_version": backend.version,
        "gap": gap,
        "time_limit": time_limit,
        "criterion": time_limit and asked.name,
        "search_on": search_on or SOURCES[0],
        "seed": seed,
        "formulation": formulation.name if isinstance(formulation, Formulation) else formulation,
        "parameters": dict(parameters or {}),
        "embedder": embedder,
        "library": None if toolkit.chosen("library") == list(Toolkit.library) else library,
        "planner": None if planner == Toolkit.planner else planner,
        "options": dict(options or {}),
    }
    with (
        SearchFolder(out).opened_for(request, overwrite, [target.name for target in loaded]) as folder,
        Workers(jobs, cluster, toolkit=toolkit) as workers,
    ):
        if folder.is_users(space.file_name):
            raise MilpkitError(
                f"{folder.path / space.file_name} is yours, or has your edits. "
                "Move it, or choose another folder."
            )
        folder.tasks.keep()
        with closing(Bench(toolkit, workers, folder.tasks, budget, gap)) as bench:
            choice = Choice(loaded, formulation, parameters)
            found = search(bench, space, choice, asked, search_on, seed, Path(out))
        heading = f"# From milpkit configure, for {solver} {backend.version}. {found.reason}"
        text = f"{' '.join(heading.split())}\n{space.file_text(found.parameters)}"
        folder.write_editable(space.file_name, text.encode(errors="replace"))
        folder.update(**found.summary() | {"file": space.file_name, "budget": budget})
    return found


def _criterion(name: str | None, time_limit: float | None) -> Criterion:
    if name is not None and name not in MEASURES:
        raise MilpkitError(f"--criterion is one of {', '.join(MEASURES)}, not {name!r}.")
    if time_limit is None:
        if name is not None:
            raise MilpkitError(f"--criterion {name} is measured at a time limit. Give --time-limit too.")
        return Speed()
    if not 0 < time_limit < math.inf:
        raise MilpkitError(f"--time-limit is a number of seconds above 0, not {time_limit}.")
    return AtLimit(name or "gap", float(time_limit))


def _budget(budget: float | None, time_limit: float | None) -> float:
    if budget is None:
        return max(BUDGET, USUAL_SOLVES * (time_limit or 0))
    if not 0 < budget < math.inf:
        raise MilpkitError(f"--budget is a number of CPU seconds above 0, not {budget}.")
    if time_limit and budget < FEWEST_SOLVES * time_limit:
        raise MilpkitError(
            f"A budget of {budget:g} s buys too few solves of {time_limit:g} s to confirm a setting. Raise "
            f"--budget to {FEWEST_SOLVES * time_limit:g} or more, or lower --time-limit."
        )
    return budget


@click.command("configure")
@click.argument("targets", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("-o", "--out", required=True, type=click.Path(path_type=Path), help="The folder to write.")
@click.option(
    "--budget",
    type=float,
    help=f"CPU seconds for everything, over all jobs.  [default: {BUDGET:g}, or {USUAL_SOLVES} time limits]",
)
@click.option("--time-limit", type=float, help="Rank settings by what they reach in so many seconds.")
@click.option(
    "--criterion", type=click.Choice(list(MEASURES)), help="What counts at the time limit.  [default: gap]"
)
@click.option("--gap", default=SolveSettings.gap, show_default=True, help="The gap that you solve to.")
@click.option(
    "--search-on",
    type=click.Choice(SOURCES),
    help="Search on instances generated from your files, or on the files themselves.",
)
@click.option("--seed", default=0, show_default=True, help="Another seed gives another search.")
@click.option("--formulation", metavar="NAME", help="Generate from this formulation.")
@set_option("Fix its parameter.")
@jobs_option
@cluster_option
@click.option("--overwrite", is_flag=True, help="Replace another search in the folder.")
@plugin_options("solver", "embedder", "library", "planner", "executor")
@reading_options
@json_option
def command(as_json: bool, **arguments: Any) -> None:
    """Find settings that suit files like the TARGETS, and write the solver's own settings file.

    Settings are ranked by their speed or, for files that do not solve in time, by what they reach at a time
    limit. The best is confirmed on the TARGETS. If nothing beats the defaults, the file keeps them. The same
    command resumes a search that was cut short.
    """
    found = configure(**arguments)
    if as_json:
        return print_json(found.summary())
    click.echo(found.reason)
    if found.parameters:
        print_table(["parameter", "value"], found.parameters.items())
    click.echo(f"Wrote {found.file} after {found.cpu_seconds:.0f} CPU seconds.")
