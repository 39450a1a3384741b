"""One whole search: choose the criterion, race settings, and confirm the winner on the user's files."""

from __future__ import annotations

import logging
from pathlib import Path

from milpkit import Choice, Plan, SolverSpace, Toolkit
from milpkit_plugins.commands.configure.bench import Bench
from milpkit_plugins.commands.configure.cases import DEFAULTS
from milpkit_plugins.commands.configure.confirmation import Confirmation
from milpkit_plugins.commands.configure.criteria import AtLimit, Criterion, Speed
from milpkit_plugins.commands.configure.evidence import Evidence
from milpkit_plugins.commands.configure.instances import Instances
from milpkit_plugins.commands.configure.outcome import Configuration, verdict_of
from milpkit_plugins.commands.configure.race import Race
from milpkit_plugins.commands.configure.supply import Reseeded, Shortened, Solvable

log = logging.getLogger("milpkit")
USUAL_SOLVES = 60
"""Of a time limit's length, which make a budget where the user gives only one of the two."""


def search(
    bench: Bench,
    space: SolverSpace,
    choice: Choice,
    asked: Criterion,
    search_on: str | None,
    seed: int,
    out: Path,
) -> Configuration:
    # A generator that the user names is planned first, so that a mistake in it shows at once.
    is_library_named = bench.toolkit.chosen("library") != list(Toolkit.library)
    is_generator_named = is_library_named or choice.formulation or choice.parameters
    instances = Instances(bench, choice, seed) if is_generator_named and search_on != "targets" else None
    real = _baseline(bench, choice, asked)
    criterion = real.criterion
    bench.limit = bench.budget - real.reserve()
    if instances is None and (search_on or _usual_source(criterion)) == "generated":
        instances = Instances(bench, choice, seed)
    if instances:
        supply = Shortened(instances, real) if criterion.time_limit else Solvable(instances, real)
        race = Race(real, space, supply, seed)
        race.run(otherwise="Searching on your files instead.")
        instances = instances if race.cases else None
    if not instances:
        race = Race(real, space, Reseeded(real), seed)
        race.run(otherwise="Trying only the solver's likeliest setting.")
    bench.limit = bench.budget
    evidence = None if race.leader == DEFAULTS else real.judge(race.leader)
    verdict, reason = verdict_of(evidence, criterion)
    if instances is None and verdict != "defaults":
        reason += " The search used the same files, so expect less on others."
    evidence = evidence or Evidence(None, None, {})
    plan = instances and instances.plan
    return Configuration(
        file=out / space.file_name,
        verdict=verdict,
        reason=reason,
        parameters={} if verdict == "defaults" else dict(race.leader),
        candidate=dict(race.leader),
        criterion=criterion.name,
        time_limit=criterion.time_limit,
        factor=evidence.factor,
        interval=evidence.interval,
        files=evidence.files,
        search={
            "on": "generated" if instances else "targets",
            "formulation": plan.formulation.name if isinstance(plan, Plan) else None,
            "cases": len(race.cases),
            "settings": sum(map(bool, race.timings.values())),
            "rejected": [dict(setting) for setting in sorted(race.rejected)],
            "factor": race.factor(race.leader),
        },
        cpu_seconds=bench.spent,
    )


def _baseline(bench: Bench, choice: Choice, criterion: Criterion) -> Confirmation:
    """The defaults on the user's files, by another criterion if this one cannot tell settings apart."""
    real = Confirmation(bench, choice.targets, criterion)
    if not real.telling and criterion.time_limit:
        log.warning("Your files are solved within %g s, so settings are ranked by their speed.", real.cap)
        real = Confirmation(bench, choice.targets, Speed())
    elif not real.telling:
        limit = float(f"{bench.budget / USUAL_SOLVES:.2g}")
        log.warning(
            "None of your files was solved in the %.3g s that this budget allows, so settings are ranked by "
            "the gap that they leave after %g s. Choose another limit with --time-limit.",
            real.cap,
            limit,
        )
        real = Confirmation(bench, choice.targets, AtLimit("gap", limit))
    solved = sum(timing.finished for _, timing in real.baseline)
    log.info("The defaults solve %d of %d files within %.3g s.", solved, len(real.baseline), real.cap)
    return real


def _usual_source(criterion: Criterion) -> str:
    """Files that do not solve are mostly large, so planning alone could take a fifth of the budget."""
    return "targets" if criterion.time_limit else "generated"
