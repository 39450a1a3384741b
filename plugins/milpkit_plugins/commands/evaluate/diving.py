"""The paper's D.4: does Neural Diving do better when generated instances join five training instances?"""

from __future__ import annotations

import hashlib
import json
import logging
import sys
from collections.abc import Iterator, Sequence

import numpy as np

import milpkit
from milpkit import Formulation, Instance, MilpkitError, SolveSettings
from milpkit_plugins.commands.evaluate.study import DEFAULT_METHODS, Study, Table

log = logging.getLogger("milpkit")
# Sizes at which a solve takes about a second. Other formulations are used at their defaults.
SEED_CLASSES: dict[str, dict[str, int]] = {
    "fixed-charge-network-flow": {"nodes": 24},
    "tsp": {"cities": 16},
    "generalized-assignment": {"agents": 6, "jobs": 40},
    "vehicle-routing": {"customers": 10},
}
TRAINING, TESTING = 5, 15
ADDED = (10, 40)
# Node limits make the figures repeatable; the time limits only guard against a stray hard instance.
REFERENCE = SolveSettings(node_limit=5000, time_limit=120)
LABELLING = SolveSettings(gap=0.01, node_limit=20, time_limit=20)
DIVE = SolveSettings(node_limit=20, time_limit=20)

Examples = list[tuple[Instance, np.ndarray]]


def diving(study: Study) -> Table:
    """Mean and deviation over the seeds of the primal gap in percent. A dive with no solution counts 100."""
    rows = []
    for name in study.formulations:
        formulation = milpkit.library_show(name, study.toolkit.library, options=study.toolkit.options)
        testing = [formulation.build(SEED_CLASSES.get(name), seed) for seed in range(TESTING)]
        if not testing[0].binary.any():
            raise MilpkitError(f"{name} has no binary variables for Neural Diving to predict.")
        references = _solved(study, testing, REFERENCE)
        repeats = [_repeat(study, formulation, references, seed) for seed in range(study.seeds)]
        for same in zip(*repeats, strict=True):
            gaps = [row["gap"] for row in same]
            rows.append(
                {"class": name, "training": same[0]["training"], "gap": float(np.mean(gaps))}
                | {"gap std": float(np.std(gaps)), "no solution": sum(row["no solution"] for row in same)}
                | {
                    "dives": len(references) * len(same),
                    "from": ", ".join(sorted({row["from"] for row in same})),
                }
            )
    return rows


def _repeat(study: Study, formulation: Formulation, references: Examples, seed: int) -> Table:
    """One seed's rows, kept on disk so that an interrupted experiment resumes."""
    from milpkit_plugins.commands.evaluate.diver import train

    key = repr((milpkit.__version__, formulation.content_key(), study.plugins, study.count, seed))
    key += "" if tuple(study.methods) == DEFAULT_METHODS else repr(study.methods)
    checkpoint = study.out / "diving" / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
    if checkpoint.exists():
        return json.loads(checkpoint.read_bytes())
    rows = []
    for training, source, examples in _training_sets(study, formulation, seed):
        network = train(examples, seed)
        gaps = [
            _primal_gap(study, network.dive(instance), instance.objective(best))
            for instance, best in references
        ]
        gap = float(np.mean([100 if gap is None else gap for gap in gaps]))
        rows.append({"training": training, "from": source, "gap": gap, "no solution": gaps.count(None)})
        log.info("%s, seed %d, %s: gap %.2f%%", formulation.name, seed, training, gap)
    with milpkit.atomic_write(checkpoint) as file:
        file.write(json.dumps(rows).encode())
    return rows


def _training_sets(study: Study, formulation: Formulation, seed: int) -> Iterator[tuple[str, str, Examples]]:
    first = TESTING + seed * TRAINING
    targets = [
        formulation.build(SEED_CLASSES.get(formulation.name), s) for s in range(first, first + TRAINING)
    ]
    own = _solved(study, targets, LABELLING)
    yield "alone", "", own
    [ranking] = milpkit.retrieve(targets, top=sys.maxsize, **study.plugins)
    strangers = [
        match.formulation for match in ranking.matches if match.formulation.family != formulation.family
    ]
    methods = dict(study.methods)
    if strangers:
        methods["family left out"] = {"formulation": strangers[0]}
    counts = (study.count,) if study.count else ADDED
    for method, changes in methods.items():
        # Run seeds from 1 keep the generated instances apart from the test instances' seeds.
        try:
            source, made = study.generated(targets, max(counts), seed=seed + 1, **changes)
        except MilpkitError as error:
            log.warning("%s failed on %s, and adds nothing: %s", method, formulation.name, error)
            source, made = "failed", []
        added = _solved(study, made, LABELLING)
        for count in counts:
            yield f"+{count} {method}", source, own + added[:count]


def _solved(study: Study, instances: Sequence[Instance], settings: SolveSettings) -> Examples:
    solver = study.toolkit.load_solver()
    results = [
        (i, solver.solve(i, settings).verified(i).solution)
        for i in milpkit.progress(instances, "Solving", len(instances))
    ]
    return [(instance, solution) for instance, solution in results if solution is not None]


def _primal_gap(study: Study, dive: Instance, best: float) -> float | None:
    found = study.toolkit.load_solver().solve(dive, DIVE).verified(dive).objective
    if found is None:
        return None
    worse_by = max(0.0, found - best if dive.sense == "min" else best - found)
    return 100 * min(1.0, worse_by / max(abs(found), abs(best), 1e-9))
