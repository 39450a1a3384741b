"""The `retrieve` command: the best formulations for some targets, and why."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, ReadOptions, Target, Toolkit, Values, load_targets
from milpkit_plugins.index.build import IndexEntry, load_index
from milpkit_plugins.index.rank import Ranked, rank, verdict_of
from milpkit_plugins.index.rerank import reranked, same_matrix
from milpkit_plugins.structure.constraint_classes import CONSTRAINT_CLASSES, class_counts
from milpkit_plugins.structure.habits import plain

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
    same_matrix: Sequence[str] = ()
    """The families that the targets cannot tell from the first match's."""


def retrieve(
    targets: Any,
    *,
    top: int = 5,
    each: bool = False,
    embedder: str = Toolkit.embedder,
    library: str | Sequence[str] = Toolkit.library,
    metric: str = Toolkit.metric,
    solver: str = Toolkit.solver,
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


def _retrieve_group(
    targets: list[Target], entries: list[IndexEntry], toolkit: Toolkit, top: int
) -> Retrieval:
    instances = [target.instance for target in targets]
    forms = list(map(plain, instances))
    ranked = rank(forms, entries, toolkit)
    if toolkit.metric == Toolkit.metric:
        ranked = reranked(ranked, toolkit)
        alike = same_matrix(ranked)
    else:
        shortlist = max(top, COSTLY_RESCORED)
        affordable = [
            r for place, r in enumerate(ranked) if place < shortlist or not r.entry.formulation.costly
        ]
        ranked = sorted((_rescored(r, instances, toolkit) for r in affordable), key=lambda r: -r.scores.max())
        alike = []
    counts = [class_counts(form) for form in forms]
    classes = np.mean([count / max(1, count.sum()) for count in counts], axis=0)
    matches = [_match(item, classes) for item in ranked[:top]]
    return Retrieval([target.name for target in targets], verdict_of(matches[0].structure), matches, alike)


def _rescored(item: Ranked, instances: list[Instance], toolkit: Toolkit) -> Ranked:
    """Any other metric needs instances, so the formulation's best sample is built again."""
    seed = int(item.scores.argmax())
    rebuilt = item.entry.formulation.build(item.entry.samples.parameters[seed], seed)
    score = toolkit.load_metric().compare(instances, [rebuilt])
    return replace(item, scores=np.full(len(item.scores), score))


def _match(item: Ranked, target_classes: np.ndarray) -> Match:
    formulation, samples = item.entry.formulation, item.entry.samples
    best = item.best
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
