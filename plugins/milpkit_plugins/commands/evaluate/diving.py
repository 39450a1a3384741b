"""The paper's D.4: does Neural Diving do better when generated instances join five training instances?"""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

import milpkit
from milpkit import Formulation, Instance, MilpkitError, SolveSettings
from milpkit_plugins.commands.evaluate.study import (
    DIVE,
    LABELLING,
    REFERENCE,
    Example,
    Study,
    Table,
    primal_gap,
)
from milpkit_plugins.structure.selection import shuffled

log = logging.getLogger("milpkit")
# Sizes at which a solve takes about a second. Other formulations are used at their defaults.
SEED_CLASSES: dict[str, dict[str, int]] = {
    "fixed-charge-network-flow": {"nodes": 24},
    "tsp": {"cities": 16},
    "generalized-assignment": {"agents": 6, "jobs": 40},
    "vehicle-routing": {"customers": 10},
}
PROTOCOL = 3
"""Seeds that were kept under another protocol are run again."""
TRAINING, VALIDATION, TESTING = 5, 10, 30
ADDED = (10, 40)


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
        key = (PROTOCOL, formulation.content_key(), study.plugins, study.methods, study.count)
        repeat = partial(_repeat, study, formulation, references, validation)
        repeats = [study.kept("diving", (key, seed), partial(repeat, seed)) for seed in range(study.seeds)]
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
    study: Study, formulation: Formulation, references: list[Example], validation: list[Example], seed: int
) -> Table:
    from milpkit_plugins.commands.evaluate.diver import train

    rows, solver = [], study.toolkit.load_solver()
    for training, source, examples in _training_sets(study, formulation, seed):
        network = train(examples, validation, seed)
        rng = np.random.default_rng(seed)
        found = [
            [solver.solve(dive, DIVE).verified(dive).objective for dive in network.dives(test.instance, rng)]
            for test in references
        ]
        gaps = [
            min(primal_gap(test, value) for value in values)
            for test, values in zip(references, found, strict=True)
        ]
        gap, failures = float(np.mean(gaps)), sum(set(values) == {None} for values in found)
        rows.append({"training": training, "from": source, "gap": gap, "no solution": failures})
        rows[-1]["loss"] = network.loss_on(references)
        log.info("%s, seed %d, %s: gap %.2f%%", formulation.name, seed, training, gap)
    return rows


def _training_sets(
    study: Study, formulation: Formulation, seed: int
) -> Iterator[tuple[str, str, list[Example]]]:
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


def _solved(study: Study, instances: Sequence[Instance], settings: SolveSettings) -> list[Example]:
    return study.solved(milpkit.progress(instances, "Solving", len(instances)), settings)
