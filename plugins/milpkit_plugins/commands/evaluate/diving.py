"""The paper's D.4: does Neural Diving do better when generated instances join five training instances?"""

from __future__ import annotations

import hashlib
import json
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

import milpkit
from milpkit import Formulation, Instance, MilpkitError, SolveSettings
from milpkit_plugins.commands.evaluate.study import DEFAULT_METHODS, Study, Table
from milpkit_plugins.structure.selection import shuffled

if TYPE_CHECKING:
    from milpkit_plugins.commands.evaluate.diver import Examples

log = logging.getLogger("milpkit")
# Sizes at which a solve takes about a second. Other formulations are used at their defaults.
SEED_CLASSES: dict[str, dict[str, int]] = {
    "fixed-charge-network-flow": {"nodes": 24},
    "tsp": {"cities": 16},
    "generalized-assignment": {"agents": 6, "jobs": 40},
    "vehicle-routing": {"customers": 10},
}
PROTOCOL = 2
"""Seeds that were kept under another protocol are run again."""
TRAINING, VALIDATION, TESTING = 5, 10, 30
ADDED = (10, 40)
# Node limits make the figures repeatable; the time limits only guard against a stray hard instance.
REFERENCE = SolveSettings(node_limit=1000, time_limit=120)
LABELLING = SolveSettings(gap=0.01, node_limit=20, time_limit=20, all_solutions=True)
DIVE = SolveSettings(node_limit=20, time_limit=20)


def diving(study: Study) -> Table:
    """Mean and deviation over the seeds of the primal gap in percent, which is 100 if every dive fails."""
    rows = []
    for name in study.formulations:
        formulation = milpkit.library_show(name, study.toolkit.library, options=study.toolkit.options)
        held_out = [formulation.build(SEED_CLASSES.get(name), seed) for seed in range(TESTING + VALIDATION)]
        if not held_out[0].binary.any():
            raise MilpkitError(f"{name} has no binary variables for Neural Diving to predict.")
        references = _solved(study, held_out[:TESTING], REFERENCE)
        validation = _solved(study, held_out[TESTING:], LABELLING)
        repeats = [_repeat(study, formulation, references, validation, seed) for seed in range(study.seeds)]
        for same in zip(*repeats, strict=True):
            gaps = [row["gap"] for row in same]
            rows.append(
                {"class": name, "training": same[0]["training"], "gap": float(np.mean(gaps))}
                | {"gap std": float(np.std(gaps)), "no solution": sum(row["no solution"] for row in same)}
                | {
                    "loss": float(np.mean([row["loss"] for row in same])),
                    "loss std": float(np.std([row["loss"] for row in same])),
                    "dives": len(references) * len(same),
                    "from": ", ".join(sorted({row["from"] for row in same})),
                }
            )
    return rows


def _repeat(
    study: Study, formulation: Formulation, references: Examples, validation: Examples, seed: int
) -> Table:
    """One seed's rows, kept on disk so that an interrupted experiment resumes."""
    from milpkit_plugins.commands.evaluate.diver import train

    key = repr((PROTOCOL, milpkit.__version__, formulation.content_key(), study.plugins, study.count, seed))
    key += "" if tuple(study.methods) == DEFAULT_METHODS else repr(study.methods)
    checkpoint = study.out / "diving" / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
    if checkpoint.exists():
        return json.loads(checkpoint.read_bytes())
    rows = []
    for training, source, examples in _training_sets(study, formulation, seed):
        network = train(examples, validation, seed)
        rng = np.random.default_rng(seed)
        gaps = [
            _primal_gap(study, network.dives(instance, rng), instance.objective(best))
            for instance, [best, *_] in references
        ]
        gap = float(np.mean([100 if gap is None else gap for gap in gaps]))
        rows.append({"training": training, "from": source, "gap": gap, "no solution": gaps.count(None)})
        rows[-1]["loss"] = network.loss_on(references)
        log.info("%s, seed %d, %s: gap %.2f%%", formulation.name, seed, training, gap)
    with milpkit.atomic_write(checkpoint) as file:
        file.write(json.dumps(rows).encode())
    return rows


def _training_sets(study: Study, formulation: Formulation, seed: int) -> Iterator[tuple[str, str, Examples]]:
    first = TESTING + VALIDATION + seed * TRAINING
    targets = [
        formulation.build(SEED_CLASSES.get(formulation.name), s) for s in range(first, first + TRAINING)
    ]
    own = _solved(study, targets, LABELLING)
    yield "alone", "", own
    counts, rng = (study.count,) if study.count else ADDED, np.random.default_rng(seed)
    # The network sees the same graph, but the solver takes another path and finds other solutions.
    copies = [shuffled(targets[number % TRAINING], rng) for number in range(max(counts))]
    yield f"+{len(copies)} copies", "", [*own, *_solved(study, copies, LABELLING)]
    [ranking] = milpkit.retrieve(targets, top=sys.maxsize, **study.plugins)
    strangers = [
        match.formulation for match in ranking.matches if match.formulation.family != formulation.family
    ]
    methods = dict(study.methods)
    if strangers:
        methods["family left out"] = {"formulation": strangers[0]}
    for method, changes in methods.items():
        # Run seeds from 1 keep the generated instances apart from the test instances' seeds.
        try:
            source, made = study.generated(targets, max(counts), seed=seed + 1, **changes)
        except MilpkitError as error:
            log.warning("%s failed on %s, and adds nothing: %s", method, formulation.name, error)
            source, made = "failed", []
        added = _solved(study, made, LABELLING)
        for count in counts:
            yield f"+{count} {method}", source, [*own, *added[:count]]


def _solved(study: Study, instances: Sequence[Instance], settings: SolveSettings) -> Examples:
    solver, examples = study.toolkit.load_solver(), []
    for instance in milpkit.progress(instances, "Solving", len(instances)):
        result = solver.solve(instance, settings).verified(instance)
        if (best := result.solution) is not None:
            examples.append((instance, [best, *(x for x in result.solutions if not np.allclose(x, best))]))
    return examples


def _primal_gap(study: Study, dives: Iterable[Instance], best: float) -> float | None:
    """Of the best solution that any of the dives finds."""
    gaps = []
    for dive in dives:
        if (found := study.toolkit.load_solver().solve(dive, DIVE).verified(dive).objective) is not None:
            worse_by = max(0.0, found - best if dive.sense == "min" else best - found)
            gaps.append(100 * min(1.0, worse_by / max(abs(found), abs(best), 1e-9)))
    return min(gaps, default=None)
