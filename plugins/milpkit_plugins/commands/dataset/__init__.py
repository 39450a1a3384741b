"""`milpkit dataset`: named splits with graphs and labels, from one plan, beside the user's own files."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import click

import milpkit
from milpkit import (
    Choice,
    Claim,
    Difficulty,
    Formulation,
    Goal,
    Job,
    MilpkitError,
    Output,
    ReadOptions,
    Resources,
    Target,
    Targets,
    Toolkit,
    Values,
    Workers,
    hashed,
    load_targets,
)
from milpkit.cli import print_json, print_table
from milpkit_plugins.commands.api.plots import plotter
from milpkit_plugins.commands.dataset.anonymity import is_anonymous
from milpkit_plugins.commands.dataset.card import HEADER, card, figures_of
from milpkit_plugins.commands.dataset.folder import CARD, SetFolder
from milpkit_plugins.commands.dataset.layout import EFFORTS, REAL, levels_of, parts_of
from milpkit_plugins.commands.dataset.overlaps import overlaps
from milpkit_plugins.commands.dataset.pools import add_pools
from milpkit_plugins.commands.dataset.real import write_real
from milpkit_plugins.commands.dataset.separation import hold_out
from milpkit_plugins.commands.dataset.splits import write_splits
from milpkit_plugins.commands.run_flags import format_option, run_options
from milpkit_plugins.formats.choosing import SafeFormat

log = logging.getLogger("milpkit")


@dataclass(frozen=True)
class DataSet:
    folder: Path
    formulation: str
    verdict: str
    splits: dict[str, dict[str, Any]]
    """By folder, `real` included: the figures in the card's table."""
    overlaps: dict[str, Any]
    """The share of data that each of the `folders` has in common with each, and the `targets` among them."""
    claim: Claim
    account: str
    """The claim in plain words."""

    def summary(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}


def dataset(
    targets: Targets = (),
    *,
    out: str | Path,
    splits: Mapping[str, int | str],
    levels: Mapping[str, Mapping[str, Any]] | None = None,
    pool: int = 1,
    holdout: int = 0,
    seed: int = 0,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    scale: float = 1.0,
    format: str | None = None,
    compress: bool = False,
    minimize: bool = False,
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
    overwrite: bool = False,
    **difficulty: Any,
) -> DataSet:
    """Write a run for each split, as in `splits={"train": 100}`, and the targets in `real`.

    `levels` is like `{"hard": {"solve_time": 30}}`. `holdout` keeps the last so many targets out of all
    fitting, and only they go into `real`. The other keywords are `generate`'s. The same call resumes, and one
    with larger counts, more splits, more levels or another `pool` extends the set.
    """
    wish = Difficulty(**difficulty)
    wanted = levels_of(levels or {}, scale, wish)
    parts = parts_of(splits, wanted)
    if pool < 1:
        raise MilpkitError(f"A pool has 1 solution or more, not {pool}.")
    toolkit = Toolkit(embedder, Toolkit.metric, library, solver, tuner, options, planner, executor).check()
    if (anonymous := is_anonymous(parameters)) and holdout:
        raise MilpkitError(
            "An anonymous set holds no real file, so it cannot have --holdout. Leave your test files out of "
            "the targets, and keep them elsewhere."
        )
    given = load_targets(targets, reading) if targets else []
    loaded, held = hold_out(given, holdout)
    for level in wanted:
        level.difficulty.check_targets(loaded)
    whole = Job(
        "generate",
        Choice(loaded, formulation, parameters, scale, reading.max_nonzeros),
        Output(
            out,
            1,
            seed,
            format or "mps",
            compress,
            solutions=True,
            graphs=True,
            plot=plotter() if plot else None,
            minimize=minimize,
            taken=[target.instance.digest() for target in held],
            format_for=None if format or minimize else SafeFormat.like(given),
        ),
        next((level.difficulty for level in wanted if level.difficulty.wanted), wish),
        Resources(jobs, cluster),
        toolkit,
    )
    folder, request = SetFolder(out), _request(whole)
    # A set with nothing to show starts afresh, so that a command that failed can be corrected.
    overwrite = overwrite or not folder.has_results()
    if whole.output.format_for:
        # A stored set keeps its format, and one that has yet to choose has none on record.
        request["format"] = None if overwrite else (folder.read() or {})["request"]["format"]
    elif not overwrite and (stored := folder.read() or {}).get("format") == whole.output.format:
        request["format"] = stored["request"]["format"]
    if anonymous and not (overwrite or folder.is_anonymous):
        anonymous = False
        log.warning("%s holds your own files and names. For a set that you can share, add --overwrite.", out)
    with folder.opened(hashed(request) if anonymous else request, (parts, pool), given, overwrite) as record:
        record.update(
            status="started",
            milpkit=milpkit.__version__,
            digests=record.digests(),
            anonymous=anonymous,
            targets=[] if anonymous else [target.name for target in loaded],
            held_out=[target.name for target in held],
        )
        plan = write_splits(record, whole, parts)
        _finish(record, whole, [] if anonymous else held or loaded, pool, wish.time_limit or Goal.time_limit)
        stored = record.read() or {}
    name, figures = plan.formulation.name, stored["figures"]
    return DataSet(Path(out), name, plan.verdict, figures, stored["overlaps"], plan.claim, plan.account)


def _finish(record: SetFolder, whole: Job, real: Sequence[Target], pool: int, seconds: float) -> None:
    """Adds the real files, the pools and the card to the splits."""
    stored, toolkit = record.read() or {}, whole.toolkit
    whole = replace(whole, output=replace(whole.output, format=stored["format"]))
    solver = toolkit.solver.partition(":")[0]
    folders = [*stored["splits"], *([REAL] if real else [])]
    pool = pool if pool > 1 else stored.get("labels", {}).get("pool", 1)
    with Workers(whole.resources.jobs, whole.resources.cluster, whole.gigabytes, toolkit) as workers:
        if real:
            write_real(record.folder / REAL, real, whole, workers, seconds)
        for name in folders if pool > 1 else ():
            add_pools(record.folder / name, toolkit, workers, pool, seconds)
    record.update(
        labels={"solver": solver, "version": toolkit.load_solver().version, "seconds": seconds, "pool": pool},
        figures={name: figures_of(record.folder / name) for name in folders},
        overlaps=overlaps(record.folder, folders, whole.choice.targets),
    )
    if record.is_users(CARD):
        log.warning("Your %s stays as it is. The new figures are in %s.", record.folder / CARD, record.path)
    else:
        record.write(CARD, card(record.read() or {}).encode(errors="replace"))
    record.update(status="complete")


def _request(whole: Job) -> dict[str, Any]:
    """All that the splits share. Each level is checked by itself."""
    choice, toolkit, given = whole.choice, whole.toolkit, whole.choice.formulation
    may_change = (*EFFORTS, "trials", "budget", "memory_limit")
    libraries = toolkit.chosen("library")
    return {
        "targets": [target.instance.digest() for target in choice.targets],
        "held_out": list(whole.output.taken) or None,
        "formulation": given.name if isinstance(given, Formulation) else given,
        "parameters": dict(choice.parameters or {}),
        "scale": choice.scale,
        **{name: getattr(whole.output, name) for name in ("seed", "format", "compress", "minimize")},
        **{kind: getattr(toolkit, kind) for kind in ("embedder", "solver", "tuner", "planner")},
        "library": None if libraries == list(Toolkit.library) else libraries,
        "options": dict(toolkit.options or {}),
        **{name: value for name, value in asdict(whole.difficulty).items() if name not in may_change},
    }


def _splits(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> dict[str, str]:
    splits: dict[str, str] = {}
    for text in texts:
        name, equals, count = text.partition("=")
        if not equals or name in splits:
            raise click.BadParameter(f"write {text!r} as NAME=COUNT, with a name of its own.")
        splits[name] = count
    return splits


def _levels(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> dict[str, Any]:
    levels: dict[str, Any] = {}
    for text in texts:
        name, _, flags = text.partition(":")
        if name in levels or not all("=" in pair for pair in flags.split(",")):
            raise click.BadParameter(f"write {text!r} like hard:solve-time=30, with a name of its own.")
        levels[name] = dict(pair.split("=", 1) for pair in flags.split(","))
    return levels


@click.command("dataset")
@click.option(
    "--split",
    "splits",
    required=True,
    multiple=True,
    callback=_splits,
    metavar="NAME=COUNT[@LEVEL]",
    help="A split, at every level or at one; repeat for several.",
)
@click.option(
    "--level",
    "levels",
    multiple=True,
    callback=_levels,
    metavar="NAME:FLAG=VALUE",
    help="A level of difficulty, by scale, solve-time, nodes or work; repeat for several.",
)
@click.option("--pool", default=1, show_default=True, help="The most solutions in each label.")
@click.option(
    "--holdout",
    default=0,
    metavar="N",
    help="Keep the last N TARGETS out of all fitting, to test on in real/.",
)
@format_option
@click.option("--compress", is_flag=True, help="Write the instances gzipped.")
@click.option("--minimize", is_flag=True, help="Write for CBC and GLPK: negate an objective to maximise.")
@click.option("--solutions", "--graphs", is_flag=True, expose_value=False, hidden=True)  # Always written.
@run_options
def command(as_json: bool, **arguments: Any) -> None:
    """Write splits of instances like the TARGETS, with graphs and labels, and the TARGETS in the same form.

    The same command resumes; larger counts, more splits or more levels extend the set.
    """
    made = dataset(**arguments)
    if as_json:
        return print_json(made.summary())
    print_table(HEADER, ([made.folder / name, *row.values()] for name, row in made.splits.items()))
    click.echo(made.account)
