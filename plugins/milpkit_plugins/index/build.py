"""Builds the index on demand: each formulation is sampled once per embedder, and kept as soon as it is."""

from __future__ import annotations

import hashlib
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from milpkit import (
    Failure,
    Formulation,
    MilpkitError,
    Toolkit,
    Values,
    Workers,
    atomic_write,
    cache_folder,
    progress,
)
from milpkit_plugins.coordinates import random_value
from milpkit_plugins.structure.constraint_classes import class_counts
from milpkit_plugins.structure.embedding import unit_vectors
from milpkit_plugins.structure.habits import plain
from milpkit_plugins.structure.signatures import signature

from .store import INDEX_VERSION, Samples, read_index, write_index

log = logging.getLogger("milpkit")
SAMPLES_PER_VARIANT = 2
FEWEST_SAMPLES = 24
SIZE_SPREAD = 2.5
FAILURES_NAMED = 5


@dataclass(frozen=True)
class IndexEntry:
    library: str
    formulation: Formulation
    samples: Samples

    def variant(self, sample: int) -> Values:
        """The structure options that a sample was built with."""
        values = self.samples.parameters[sample]
        return {p.name: values[p.name] for p in self.formulation.parameters if p.role == "structure"}


def load_index(
    toolkit: Toolkit, *, jobs: int = 1, cluster: str | None = None, retry: bool = False
) -> tuple[list[IndexEntry], dict[str, str]]:
    """The indexed formulations of the chosen libraries, and why each of the others failed."""
    offered = [
        (name, f) for name, library in toolkit.load_libraries().items() for f in library.formulations()
    ]
    if not offered:
        return [], {}
    identity = toolkit.load_embedder().identity
    folder = cache_folder() / f"index-v{INDEX_VERSION}" / hashlib.sha256(identity.encode()).hexdigest()[:16]
    known: dict[str, Samples] = {}
    for library in toolkit.load_libraries().values():
        if (shipped := getattr(library, "index_file", None)) and Path(shipped).exists():
            known |= read_index(Path(shipped), identity)

    keys = [formulation.content_key() for _, formulation in offered]
    by_key = {key: formulation for key, (_, formulation) in zip(keys, offered, strict=True)}
    for key in by_key.keys() - known.keys():
        if os.access(folder / f"{key}.npz", os.R_OK):
            known |= read_index(folder / f"{key}.npz", identity)
    reasons = {
        key: path.read_text("utf-8")
        for key in by_key.keys() - known.keys()
        if not retry and os.access(path := folder / f"{key}.failed", os.R_OK)
    }
    missing = [key for key in by_key if key not in known and key not in reasons]
    outcomes = _sample_all(toolkit, [by_key[key] for key in missing], jobs, cluster)
    unsaved = None
    for key, outcome in zip(missing, outcomes, strict=True):
        try:
            if isinstance(outcome, Failure):
                reasons[key] = outcome.reason
                with atomic_write(folder / f"{key}.failed") as file:
                    file.write(outcome.reason.encode(errors="replace"))
            else:
                known[key] = outcome
                write_index(folder / f"{key}.npz", identity, {key: outcome})
        except OSError as error:
            unsaved = error.strerror
    if unsaved:
        log.warning(
            "The index was not saved in %s (%s). Set MILPKIT_CACHE to another folder.", folder, unsaved
        )
    failed = {f.name: reasons[key] for key, f in by_key.items() if key in reasons}
    _report(failed)
    return [
        IndexEntry(*pair, known[key]) for key, pair in zip(keys, offered, strict=True) if key in known
    ], failed


def sample(toolkit: Toolkit, formulation: Formulation) -> Samples | Failure:
    """A formulation's faults are its own failure. The embedder's are raised, since they would hit all."""
    parameters = list(_sample_parameters(formulation))
    try:
        instances = [plain(formulation.build(values, seed)) for seed, values in enumerate(parameters)]
        signatures = [signature(instance) for instance in instances]
    except Exception as error:
        return Failure(str(error) if isinstance(error, MilpkitError) else f"{type(error).__name__}: {error}")
    return Samples(
        parameters,
        unit_vectors(toolkit.load_embedder(), instances).astype(np.float16),
        np.array([class_counts(i) for i in instances], np.int32),
        np.array([len(found.keys) for found in signatures]),
        np.concatenate([found.keys for found in signatures]),
        np.concatenate([found.shares for found in signatures]).astype(np.float16),
    )


def _sample_all(
    toolkit: Toolkit, formulations: Sequence[Formulation], jobs: int, cluster: str | None
) -> Iterator[Samples | Failure]:
    if not formulations:
        return
    log.info("Indexing %d formulations for %s; this is done once.", len(formulations), toolkit.embedder)
    task = partial(sample, toolkit)
    if jobs == 1 and cluster is None:
        yield from progress(map(task, formulations), "Indexing", len(formulations))
        return
    with Workers(jobs=jobs, cluster=cluster) as workers:
        yield from progress(workers.map(task, formulations), "Indexing", len(formulations))


def _sample_parameters(formulation: Formulation) -> Iterator[Values]:
    """Each variant at its defaults, then at other sizes and with other data."""
    variants = formulation.variants()
    if formulation.costly:
        yield from variants
        return
    rng = np.random.default_rng(0)
    for number in range(max(FEWEST_SAMPLES, SAMPLES_PER_VARIANT * len(variants))):
        values = dict(variants[number % len(variants)])
        for parameter in formulation.parameters if number >= len(variants) else ():
            if parameter.role == "size":
                factor = SIZE_SPREAD ** rng.uniform(-1, 1)
                values[parameter.name] = parameter.nearest(np.multiply(parameter.default, factor))
            elif parameter.role == "data" and rng.random() < 0.5:
                values[parameter.name] = random_value(parameter, rng)
        yield values


def _report(failed: dict[str, str]) -> None:
    for name, reason in list(failed.items())[:FAILURES_NAMED]:
        log.warning("Skipping %s: %s", name, reason.removeprefix(name).lstrip(": "))
    if failed:
        log.warning("%d skipped; `milpkit library index` lists them, and `--retry` tries again.", len(failed))
