"""The `retrieve` command: ranks formulations against targets (Eq. 6), and says how far to trust the best."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from milpkit.classification import CONSTRAINT_CLASSES, class_counts
from milpkit.comparison import unit_vectors
from milpkit.errors import MilpkitError
from milpkit.formulations import Formulation
from milpkit.indexing import Indexed, load_index
from milpkit.instance import Instance
from milpkit.io import ReadOptions, Target, load_targets
from milpkit.parameters import Values
from milpkit.signatures import signature
from milpkit.toolkit import DEFAULT_EMBEDDER, DEFAULT_LIBRARIES, DEFAULT_METRIC, DEFAULT_SOLVER, Toolkit

# In structure likeness, which unlike a cosine has one scale for every embedder. See benchmarks/verdicts.py.
CLOSE, RELATED = 0.75, 0.5
COSTLY_RESCORED = 10
CLASSES_NAMED = 4


@dataclass(frozen=True)
class Match:
    formulation: Formulation
    library: str
    score: float
    variant: Values
    structure: float
    """The variant's structure likeness to the targets, from 0 to 1."""
    reason: str


@dataclass(frozen=True)
class Retrieval:
    targets: list[str]
    verdict: str
    matches: list[Match]


@dataclass(frozen=True)
class Ranked:
    """How each sample of an indexed formulation compares with the targets."""

    entry: Indexed
    scores: np.ndarray
    structures: np.ndarray


def retrieve(
    targets: Any,
    *,
    top: int = 5,
    each: bool = False,
    embedder: str = DEFAULT_EMBEDDER,
    library: str | Sequence[str] = DEFAULT_LIBRARIES,
    metric: str = DEFAULT_METRIC,
    solver: str = DEFAULT_SOLVER,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> list[Retrieval]:
    """The best formulations: one result for all the targets, or one for each."""
    if top < 1:
        raise MilpkitError(f"top must be at least 1, not {top}.")
    toolkit = Toolkit(embedder, metric, library, solver, options=options).check()
    loaded = load_targets(targets, reading)
    entries, _ = load_index(toolkit)
    if not entries:
        libraries = ", ".join(toolkit.chosen("library"))
        raise MilpkitError(f"There is no formulation to retrieve in {libraries}. Try `--library builtin`.")
    groups = [[target] for target in loaded] if each else [loaded]
    return [_retrieve_group(group, entries, toolkit, top) for group in groups]


def rank(instances: Sequence[Instance], entries: Sequence[Indexed], toolkit: Toolkit) -> list[Ranked]:
    """The formulations by their best sample's mean cosine to the instances, best first."""
    centre = unit_vectors(toolkit.load_embedder(), instances).mean(axis=0)
    signatures = [signature(instance) for instance in instances]
    ranked = [
        Ranked(
            entry,
            np.minimum(entry.samples.vectors.astype(np.float32) @ centre, 1),
            np.mean([entry.samples.structure_likeness(found) for found in signatures], axis=0),
        )
        for entry in entries
    ]
    return sorted(ranked, key=lambda item: -item.scores.max())


def verdict(structure: float) -> str:
    return "close" if structure >= CLOSE else "related" if structure >= RELATED else "none"


def _retrieve_group(targets: list[Target], entries: list[Indexed], toolkit: Toolkit, top: int) -> Retrieval:
    instances = [target.instance for target in targets]
    ranked = rank(instances, entries, toolkit)
    if toolkit.metric != DEFAULT_METRIC:
        shortlist = max(top, COSTLY_RESCORED)
        affordable = [
            r for place, r in enumerate(ranked) if place < shortlist or not r.entry.formulation.costly
        ]
        ranked = sorted((_rescored(r, instances, toolkit) for r in affordable), key=lambda r: -r.scores.max())
    counts = [class_counts(i) for i in instances]
    classes = np.mean([count / max(1, count.sum()) for count in counts], axis=0)
    matches = [_match(item, classes) for item in ranked[:top]]
    return Retrieval([target.name for target in targets], verdict(matches[0].structure), matches)


def _rescored(item: Ranked, instances: list[Instance], toolkit: Toolkit) -> Ranked:
    """Any other metric needs instances, so the formulation's best sample is built again."""
    seed = int(item.scores.argmax())
    rebuilt = item.entry.formulation.build(item.entry.samples.parameters[seed], seed)
    score = toolkit.load_metric().compare(instances, [rebuilt])
    return replace(item, scores=np.full(len(item.scores), score))


def _match(item: Ranked, target_classes: np.ndarray) -> Match:
    formulation, samples = item.entry.formulation, item.entry.samples
    best = int((item.scores + item.structures).argmax())
    reason = f"targets: {_in_words(target_classes)}; formulation: {_in_words(samples.classes[best])}"
    score, structure = float(item.scores.max()), float(item.structures[best])
    return Match(formulation, item.entry.library, score, item.entry.variant(best), structure, reason)


def _in_words(counts: np.ndarray) -> str:
    commonest = [k for k in np.argsort(-counts, kind="stable")[:CLASSES_NAMED] if counts[k]]
    shares = [(counts[k] / counts.sum(), CONSTRAINT_CLASSES[k]) for k in commonest]
    return (
        ", ".join(f"{f'{share:.0%}' if share > 0.005 else '<1%'} {name}" for share, name in shares)
        or "no rows"
    )
