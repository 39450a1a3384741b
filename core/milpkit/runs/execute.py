"""The one sequence behind `generate`, `tune` and a stored script: plan, tune, write."""

import logging
from dataclasses import replace

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.extension.tuning import Goal
from milpkit.runs.candidates import FEASIBILITY_SECONDS, Maker
from milpkit.runs.folder import Run, RunFolder
from milpkit.runs.job import Job
from milpkit.runs.outcome import Tuned
from milpkit.runs.planning import inspector_of
from milpkit.runs.resuming import open_run, plan_for, start_run
from milpkit.runs.search import search
from milpkit.runs.writing import Stalled, write_run
from milpkit.workers import Workers
from milpkit.workers.capping import GuardedSolver

log = logging.getLogger("milpkit")


def execute(job: Job) -> Run:
    """Carry out the job, or what is left of it if its folder holds an earlier attempt."""
    folder = RunFolder(job.output.folder)
    with (
        workers_for(job) as workers,
        GuardedSolver(job.toolkit) as guarded,
        open_run(folder, job) as (plan, resumed),
    ):
        while True:
            try:
                _carry_out(folder, job, plan, workers, guarded)
                break
            except Stalled as stalled:
                # An earlier command's instances are the user's, and no other formulation may replace them.
                if resumed:
                    raise
                job, plan = next_plan(job, plan, stalled)
                start_run(folder, plan, job)
    run = Run.at(folder)
    return replace(run, reason=plan.reason, account=plan.account) if folder.mask else run


def workers_for(job: Job) -> Workers:
    limited = job.tunes or job.output.solutions or job.difficulty.memory_limit or job.resources.jobs > 1
    return Workers(job.resources.jobs, job.resources.cluster, job.gigabytes if limited else None, job.toolkit)


def next_plan(job: Job, failed: Plan, stalled: Stalled) -> tuple[Job, Plan]:
    """Raises `stalled` again if the user chose the formulation, or if no other would do better."""
    if job.choice.plan or job.choice.formulation or not stalled.cause:
        raise stalled
    given_up = {**job.choice.given_up, failed.formulation.name: stalled.cause}
    job = replace(job, choice=replace(job.choice, given_up=given_up))
    log.warning("%s Looking for another formulation.", stalled.cause)
    try:
        plan = plan_for(job)
    except MilpkitError:
        raise stalled from None
    if plan.formulation.name in job.choice.given_up:
        raise stalled
    log.info("%s", plan.reason)
    causes = " ".join(job.choice.given_up.values())
    return job, replace(plan, account=f"{plan.account} {causes} So {plan.formulation.name} took over.")


def maker_for(job: Job, plan: Plan, guarded: GuardedSolver) -> Maker:
    difficulty = job.difficulty
    return Maker(
        plan.formulation,
        job.toolkit,
        job.output,
        guarded,
        feasibility_seconds=difficulty.time_limit or FEASIBILITY_SECONDS,
        solution_seconds=(difficulty.time_limit or Goal.time_limit) if job.output.solutions else None,
        inspector=inspector_of(plan, job.choice.targets, job.toolkit),
        find_point=job.resources.find_point,
    )


def _carry_out(folder: RunFolder, job: Job, plan: Plan, workers: Workers, guarded: GuardedSolver) -> None:
    difficulty, maker = job.difficulty, maker_for(job, plan, guarded)
    if job.command == "tune":
        _tune(folder, job, plan, workers, maker)
    elif job.tunes and not job.choice.tuned:
        _order(folder, job, plan, workers, maker)
    else:
        band = difficulty.band(float(difficulty.wanted)) if difficulty.wanted else None
        write_run(folder, workers, replace(maker, band=band), plan.settings, job.choice.targets)


def _tune(folder: RunFolder, job: Job, plan: Plan, workers: Workers, maker: Maker) -> None:
    tuned = _searched(folder, job, plan, workers, maker)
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
    record, resolve = folder.record(), plan.formulation.resolve
    hits = dict.fromkeys(record.get("trials_kept", []))
    if not any(folder.manifest) or record["tuning"].get("paused"):
        tuned = _searched(folder, job, plan, workers, maker)
        settings = [dict(trial.parameters) for trial in tuned.kept]
        if not any(folder.manifest) and settings != list(map(resolve, record["settings"] or [])):
            folder.remove_instances()
        hits |= dict.fromkeys(trial.seed for trial in tuned.hits)
        folder.update(settings=settings, trials_kept=list(hits))
        if not tuned.reached:
            raise MilpkitError(tuned.shortfall())
        record = folder.record()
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


def _searched(folder: RunFolder, job: Job, plan: Plan, workers: Workers, maker: Maker) -> Tuned:
    tuned = search(folder, job, plan, workers, maker.inspector)
    folder.update(tuning=tuned.summary())
    if job.output.plot:
        for name, picture in job.output.plot(tuned).items():
            folder.write(name, picture)
    return tuned
