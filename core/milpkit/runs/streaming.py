"""A job's instances one after another, checked as a run checks them, and never written."""

import itertools
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.model.instance import Instance
from milpkit.runs.candidates import Candidate, Maker
from milpkit.runs.draws import LONGEST_STREAM
from milpkit.runs.execute import maker_for, next_plan, workers_for
from milpkit.runs.folder import RunFolder
from milpkit.runs.job import Job
from milpkit.runs.planning import inspector_of
from milpkit.runs.resuming import plan_for, start_run
from milpkit.runs.search import search
from milpkit.runs.writing import Digests, Stalled, accepted_draws
from milpkit.workers.capping import GuardedSolver


class InstanceMaker(Maker):
    def _written(
        self, built: Instance, facts: dict[str, Any], solution: np.ndarray | None = None
    ) -> Candidate:
        return Candidate(facts, instance=replace(built, point=solution))


def prepared(job: Job) -> tuple[Job, Plan]:
    """The job and plan for `instances_of`: tuned if that is asked for, and shown to give an instance."""
    plan = plan_for(job)
    while True:
        ready = _tuned(job, plan) if job.tunes else (job, plan)
        try:
            with closing(
                instances_of(*ready, {each.instance.digest() for each in job.choice.targets})
            ) as instances:
                next(instances)
            return ready
        except Stalled as stalled:
            job, plan = next_plan(job, plan, stalled)


def instances_of(
    job: Job, plan: Plan, digests: Digests, start: int = 0, step: int = 1
) -> Generator[tuple[int, Instance], None, None]:
    """The instances of every `step`th draw from `start`, each with the place of its draw among all."""
    draws, sent = itertools.tee(itertools.islice(job.output.draws(plan.settings), start, None, step))
    places = zip(itertools.count(start, step), sent)
    band = job.difficulty.band(float(job.difficulty.wanted)) if job.difficulty.wanted else None
    with workers_for(job) as workers, GuardedSolver(job.toolkit) as guarded:
        maker = InstanceMaker(**vars(replace(maker_for(job, plan, guarded), band=band)))
        with closing(accepted_draws(workers, maker, draws, digests)) as accepted:
            for draw, candidate in accepted:
                assert candidate.instance is not None
                yield next(place for place, each in places if each is draw), candidate.instance


def _tuned(job: Job, plan: Plan) -> tuple[Job, Plan]:
    """As in a long run, the trials that had the difficulty come first. Their log is not kept."""
    job = replace(job, output=replace(job.output, count=LONGEST_STREAM))
    with TemporaryDirectory() as scratch, workers_for(job) as workers:
        folder = RunFolder(scratch)
        start_run(folder, plan, job)
        tuned = search(folder, job, plan, workers, inspector_of(plan, job.choice.targets, job.toolkit))
    if not tuned.reached:
        raise MilpkitError(tuned.shortfall())
    aim: dict[str, Any] = {
        "solve_time" if tuned.goal.measure == "seconds" else tuned.goal.measure: tuned.goal.target
    }
    output = replace(job.output, trials={trial.seed: trial.parameters for trial in tuned.hits})
    job = replace(job, output=output, difficulty=replace(job.difficulty, **aim))
    return job, replace(plan, settings=tuple(trial.parameters for trial in tuned.kept))
