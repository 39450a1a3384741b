"""The loop between a tuner and its trials."""

import logging
import math
from collections.abc import Collection, Iterator

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Inspector, Plan
from milpkit.extension.tuning import Goal, Trial, Tuner
from milpkit.model.parameters import Parameter
from milpkit.runs.difficulty import NO_NODES
from milpkit.runs.draws import first_seed
from milpkit.runs.folder import RunFolder
from milpkit.runs.job import Job
from milpkit.runs.outcome import UNITS, Tuned, commonest_fault, is_hit
from milpkit.runs.trials import Experiment, Trials
from milpkit.workers import Workers

log = logging.getLogger("milpkit")
FAILURES_AT_START = 8


def search(folder: RunFolder, job: Job, plan: Plan, workers: Workers, inspector: Inspector | None) -> Tuned:
    """Tune the plan's first setting. If one setting is kept, fresh seeds may then measure it."""
    toolkit, difficulty, output = job.toolkit, job.difficulty, job.output
    start = plan.formulation.resolve(plan.settings[0])
    free = _free_parameters(plan, job.choice.parameters or {}, difficulty.keep_size, inspector)
    if difficulty.nodes and not plan.formulation.build(start).integral.any():
        raise MilpkitError(f"{plan.formulation.name} {NO_NODES}")
    folder.update(solver_version=toolkit.load_solver().version)
    target = folder.record().get("target") or difficulty.target(job.choice.targets, toolkit, workers)
    folder.update(target=target)
    goal = difficulty.goal(target, output.keep, ordering=job.command != "tune")
    tuner: Tuner = toolkit.make(
        "tuner", toolkit.tuner, parameters=free, start=start, goal=goal, seed=output.seed
    )
    trials = Trials(Experiment(plan.formulation, toolkit, goal), workers, folder.trials, difficulty.budget)
    searched: list[Trial] = []
    stopped, hits = None, 0
    try:
        for trial in _ask_and_tell(tuner, trials, first_seed(output.seed, "search")):
            searched.append(trial)
            log.info("Trial %d: %s", len(searched), _told(trial, goal))
            if len(searched) == FAILURES_AT_START and all(each.outcome == "failed" for each in searched):
                raise MilpkitError("Put that right, and run the same command again.")
            if (hits := hits + is_hit(trial, goal)) == output.count:
                break
        if trials.out_of_time and hits != output.count:
            stopped = "The --budget ran out; run the same command again to go on."
    except MilpkitError as error:
        stopped = str(error)
    kept = tuner.best()
    if not kept:
        raise MilpkitError(
            f"Tuning found nothing to keep. {commonest_fault(searched)}{stopped or ''}".strip()
        )
    fresh = [kept[0].parameters] * (output.confirm if len(kept) == 1 else 0)
    confirmed = []
    for trial in trials.run(fresh, first_seed(output.seed, "confirm"), "confirm"):
        confirmed.append(trial)
        log.info("Fresh seed %d of %d: %s", len(confirmed), len(fresh), _told(trial, goal))
    return Tuned(goal, difficulty.tolerance, kept, searched, confirmed, stopped, paused=hits == output.count)


def _ask_and_tell(tuner: Tuner, trials: Trials, seed: int) -> Iterator[Trial]:
    most, done = trials.experiment.goal.trials, 0
    while done < (most or math.inf) and (proposals := tuner.ask()):
        proposals = proposals[: most and most - done]
        expected = done + len(proposals)
        for trial in trials.run(proposals, seed + done, "search"):
            done += 1
            tuner.tell(trial)
            yield trial
        if done < expected:
            return


def _free_parameters(
    plan: Plan, given: Collection[str], keep_size: bool, inspector: Inspector | None
) -> list[Parameter]:
    """The structure is what makes instances like the user's, and what the user has set stays set."""
    roles = ("data",) if keep_size else ("size", "data")
    parameters = plan.formulation.parameters
    free = [p for p in parameters if p.role in roles and p.name not in given and p.low < p.high]
    if inspector and (fixed := [p.name for p in free if not inspector.may_move(p, plan.settings[0])]):
        log.info("Tuning leaves %s alone, since moving them would change the model.", ", ".join(fixed))
        free = [p for p in free if p.name not in fixed]
    if not free:
        raise MilpkitError(
            f"{plan.formulation.name} has no parameter left to tune. Leave out --keep-size or some --set."
        )
    return free


def _told(trial: Trial, goal: Goal) -> str:
    if trial.effort is None:
        return f"{trial.outcome} ({trial.reason})"
    size = "" if trial.nonzeros is None else f", {trial.nonzeros:,} nonzeros"
    return f"{'over ' if trial.outcome == 'limit' else ''}{trial.effort:.3g} {UNITS[goal.measure]}{size}"
