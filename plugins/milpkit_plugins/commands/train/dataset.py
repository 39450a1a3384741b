"""Builds the classes in worker processes and encodes their descriptions."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from milpkit import Failure, Formulation, MilpkitError, Toolkit, Workers, progress
from milpkit_plugins.structure.arrays import unit

from ...embedders.graph import Graph
from ..sentences import Encoder
from .examples import build_class
from .recipe import Recipe

log = logging.getLogger("milpkit")
TEXTS_AT_ONCE = 1024
FEWEST_CLASSES = 10


@dataclass(frozen=True)
class Dataset:
    """One entry per example; a class's examples are together, from `starts[c]` to `starts[c + 1]`."""

    graphs: list[Graph]
    texts: np.ndarray
    classes: np.ndarray
    families: np.ndarray
    formulations: np.ndarray
    starts: np.ndarray

    @property
    def training_classes(self) -> int:
        """The last tenth is kept for validation."""
        return (len(self.starts) - 1) * 9 // 10

    @property
    def training_examples(self) -> int:
        return int(self.starts[self.training_classes])

    @property
    def validation(self) -> np.ndarray:
        """One example of each class that is not trained on."""
        return self.starts[self.training_classes : -1]

    def draw_pairs(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Two different examples from each of `count` training classes, which come in twos of one family."""
        order = rng.permutation(self.training_classes)
        order = order[np.argsort(self.families[self.starts[order]], kind="stable")]
        twos = order[: len(order) // 2 * 2].reshape(-1, 2)
        chosen = rng.permutation(twos)[: max(count // 2, 1)].ravel()
        sizes = np.diff(self.starts)[chosen]
        first = rng.integers(sizes)
        return (self.starts[chosen] + [first, (first + rng.integers(1, sizes)) % sizes]).ravel()


def build_dataset(
    formulations: Sequence[Formulation], recipe: Recipe, toolkit: Toolkit, encoder: Encoder, jobs: int
) -> Dataset:
    with Workers(jobs=jobs) as workers:
        outcomes = workers.map(partial(build_class, formulations, recipe, toolkit), range(recipe.classes))
        built = list(progress(outcomes, "Building classes", recipe.classes))
    if failures := [outcome.reason for outcome in built if isinstance(outcome, Failure)]:
        log.warning("%d of %d classes failed to build; the first: %s", len(failures), len(built), failures[0])
    classes = [outcome for outcome in built if not isinstance(outcome, Failure) and len(outcome.examples) > 1]
    if len(classes) <= FEWEST_CLASSES:
        raise MilpkitError(
            f"Only {len(classes)} classes have two usable instances, too few to train on. "
            "Run `milpkit library check`, or raise the settings classes and most_nonzeros."
        )
    examples = [example for found in classes for example in found.examples]
    sizes = [len(found.examples) for found in classes]
    _, families = np.unique([found.family for found in classes], return_inverse=True)
    _, models = np.unique([found.formulation for found in classes], return_inverse=True)
    return Dataset(
        graphs=[example.graph for example in examples],
        texts=_encode([recipe.instruction + example.text for example in examples], encoder),
        classes=np.repeat(np.arange(len(classes)), sizes),
        families=np.repeat(families, sizes),
        formulations=np.repeat(models, sizes),
        starts=np.cumsum([0, *sizes]),
    )


def _encode(texts: list[str], encoder: Encoder) -> np.ndarray:
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    distinct, starts = list(places), range(0, len(places), TEXTS_AT_ONCE)
    parts = [encoder(distinct[s : s + TEXTS_AT_ONCE]) for s in progress(starts, "Encoding", len(starts))]
    vectors = unit(np.concatenate(parts).astype(np.float32))[[places[text] for text in texts]]
    # Every text is about optimisation; taking that away leaves what tells them apart.
    return unit(vectors - vectors.mean(axis=0))
