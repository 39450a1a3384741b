"""The one sequence behind `generate`, `tune` and a stored script: plan, tune, write."""

from __future__ import annotations

import logging
from dataclasses import replace

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.extension.tuning import Goal
from milpkit.runs.candidates import FEASIBILITY_SECONDS, Maker
from milpkit.runs.folder import Run, RunFolder
from milpkit.runs.job import Job
from milpkit.runs.outcome import Tuned
from milpkit.runs.resuming import open_run
from milpkit.runs.search import search
from milpkit.runs.writing import write_run
from milpkit.workers import Workers
from milpkit.workers.guarded import GuardedSolver

log = logging.getLogger("milpkit")


def execute(job: Job) -> Run:
    """Carry out the job, or what is left of it if its folder holds an earlier attempt."""
    output, wish = job.output, job.difficulty
    limited = job.tunes or output.solutions or wish.memory_limit or job.resources.jobs > 1
    folder, gigabytes = RunFolder(output.folder), job.gigabytes if limited else None
    with (
        Workers(job.resources.jobs, job.resources.cluster, gigabytes, job.toolkit) as workers,
        GuardedSolver(job.toolkit) as guarded,
        open_run(folder, job) as plan,
    ):
        maker = Maker(
            plan.formulation,
            job.toolkit,
            output,
            guarded,
            feasibility_seconds=wish.time_limit or FEASIBILITY_SECONDS,
            solution_seconds=(wish.time_limit or Goal.time_limit) if output.solutions else None,
        )
        if job.command == "tune":
            _tune(folder, job, plan, workers, maker)
        elif job.tunes and not job.choice.tuned:
            _order(folder, job, plan, workers, maker)
        else:
            band = wish.band(float(wish.wanted)) if wish.wanted else None
            write_run(folder, workers, replace(maker, band=band), plan.settings, job.choice.targets)
    return Run.at(folder)


def _tune(folder: RunFolder, job: Job, plan: Plan, workers: Workers, maker: Maker) -> None:
    tuned = _searched(folder, job, plan, workers)
    seeds = [trial.seed for trial in tuned.kept]
    if seeds != [entry["seed"] for entry in folder.manifest]:
        folder.remove_instances()  # A longer search has found better.
    maker = replace(maker, output=replace(job.output, count=len(seeds), first=seeds))
    write_run(folder, workers, maker, [trial.parameters for trial in tuned.kept])
    if tuned.reached is False or tuned.stopped:
        log.warning("%s", tuned.shortfall() if tuned.reached is False else tuned.stopped)


def _order(folder: RunFolder, job: Job, plan: Plan, workers: Workers, maker: Maker) -> None:
    """Write instances of the wanted difficulty: the trials that had it, and then measured draws.

    The search pauses when it has enough such trials, and goes on from its log if more are wanted.
    """
    record, resolve = folder.record() or {}, plan.formulation.resolve
    hits = dict.fromkeys(record.get("trials_kept", []))
    if not any(folder.manifest) or record["tuning"].get("paused"):
        tuned = _searched(folder, job, plan, workers)
        settings = [dict(trial.parameters) for trial in tuned.kept]
        if not any(folder.manifest) and settings != list(map(resolve, record["settings"] or [])):
            folder.remove_instances()
        hits |= dict.fromkeys(trial.seed for trial in tuned.hits)
        folder.update(settings=settings, trials_kept=list(hits))
        if not tuned.reached:
            raise MilpkitError(tuned.shortfall())
        record = folder.record() or {}
    settings = list(map(resolve, record["settings"]))
    logged = {entry["seed"]: entry for entry in folder.trials if entry["seed"] in hits and entry.get("facts")}
    trials = {
        seed: {k: v for k, v in resolve(entry["parameters"]).items() if v != settings[0][k]}
        for seed, entry in logged.items()
    }
    maker = replace(
        maker,
        output=replace(job.output, trials=trials),
        band=job.difficulty.band(record["target"]),
        measured={} if job.output.solutions else {seed: entry["facts"] for seed, entry in logged.items()},
    )
    write_run(folder, workers, maker, settings, job.choice.targets)


def _searched(folder: RunFolder, job: Job, plan: Plan, workers: Workers) -> Tuned:
    tuned = search(folder, job, plan, workers)
    folder.update(tuning=tuned.summary())
    if job.output.plot:
        for name, picture in job.output.plot(tuned).items():
            folder.write(name, picture)
    return tuned
