"""Train on generated instances, test on real files: how much of the worth of many real files do they have?"""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import milpkit
from milpkit import Instance, MilpkitError, SolveSettings, Target
from milpkit_plugins.commands.evaluate.shares import is_above_zero, share_of
from milpkit_plugins.commands.evaluate.study import LABELLING, REFERENCE, Example, Study, Table, primal_gap
from milpkit_plugins.structure.arrays import per_entry, with_entries
from milpkit_plugins.structure.selection import shuffled

log = logging.getLogger("milpkit")
PROTOCOL = 1
"""Results that were kept under another protocol are computed again."""
TARGETS, COUNT, VALIDATION, FEWEST_TESTS, MOST_TESTS = 5, 30, 8, 10, 32
JITTER = 0.2
"""The deviation of the logarithm of the factor by which a jittered number changes."""
FEW, REORDERED, JITTERED, MANY = "five targets", "reordered copies", "jittered copies", "real files"
FAILED = "failed"
LEAST_GAP = {"loss": 0.002, "primal gap": 0.1}
"""For each measure, a difference that is too small to matter, however steady it is."""


def transfer(study: Study) -> Table:
    """For each label, measure and training set: the mean over the seeds, and its share of the gap."""
    count = study.count or COUNT
    if count <= TARGETS:
        raise MilpkitError(f"transfer compares {TARGETS} targets with more files, so -n {count} is too few.")
    pools = [Pool(study, label, files, count) for label, files in study.groups.items()]
    rows = []
    for pool in pools:
        trainings = (FEW, REORDERED, JITTERED, *study.methods, MANY)
        repeats = [{name: pool.result(name, seed) for name in trainings} for seed in range(study.seeds)]
        rows += [{"label": pool.label, **row} for measure in LEAST_GAP for row in compared(repeats, measure)]
    return rows


class MethodFailed(Exception):
    pass


class Pool:
    """One model's real files, which each seed deals anew to training, validation and the test."""

    def __init__(self, study: Study, label: str, files: Sequence[Target], count: int) -> None:
        self.study, self.label, self.count = study, label, count
        self.files = _usable(label, files, count)
        self.digests = [file.instance.digest() for file in self.files]
        self._solved: dict[tuple[int, SolveSettings], list[Example]] = {}

    def result(self, training: str, seed: int) -> dict[str, Any]:
        study = self.study
        key = (PROTOCOL, self.digests, self.count, training, seed, study.plugins, study.methods.get(training))
        try:
            return study.kept("transfer", key, partial(self._measured, training, seed))
        except MethodFailed as error:  # Not kept, so that a resume tries it again.
            words = "%s failed on %s, so seed %d gives it no figure: %s"
            log.warning(words, training, self.label, seed, error)
            return {"label": self.label, "seed": seed, "training": training, "from": FAILED}

    def _measured(self, training: str, seed: int) -> dict[str, Any]:
        from milpkit_plugins.commands.evaluate.diver import train

        order = np.random.default_rng(seed).permutation(len(self.files))
        many, validation, tests = np.split(order, [self.count, self.count + VALIDATION])
        source, examples = self._training_set(training, many, seed)
        result = {"label": self.label, "seed": seed, "training": training, "from": source}
        network = train(examples, self._examples(validation), seed)
        references, solver = self._examples(tests[:MOST_TESTS], REFERENCE), self.study.toolkit.load_solver()
        gaps = [primal_gap(test, network.search(test.instance, solver)) for test in references]
        scores = {"loss": network.loss_on(references), "primal gap": float(np.mean(gaps))}
        log.info(
            "%s, seed %d, %s: loss %.3f, primal gap %.2f%%", self.label, seed, training, *scores.values()
        )
        return result | scores

    def _training_set(self, training: str, many: np.ndarray, seed: int) -> tuple[str, list[Example]]:
        """Its examples, and for a method the formulation that made them."""
        if training in (FEW, MANY):
            return "", self._examples(many[:TARGETS] if training == FEW else many)
        targets, rng = [self.files[number] for number in many[:TARGETS]], np.random.default_rng(seed)
        if training in (REORDERED, JITTERED):
            originals = [targets[number % TARGETS].instance for number in range(self.count)]
            return "", [e for each in originals for e in self._copy(each, training == JITTERED, rng)]
        try:
            source, made = self.study.generated(
                targets, self.count, seed=seed, **self.study.methods[training]
            )
            examples = self.study.solved(made, LABELLING)
        except MilpkitError as error:
            raise MethodFailed(str(error)) from None
        if not examples:
            raise MethodFailed("None of its instances has both binaries and a solution.")
        return source, examples

    def _copy(self, instance: Instance, jitter: bool, rng: np.random.Generator) -> list[Example]:
        """The network is blind to order, but the solver takes another path and may find other solutions."""
        copy = shuffled(instance, rng)
        if not jitter:
            return self.study.solved([copy], LABELLING)
        changed = jittered(copy, rng)
        costs_only = replace(copy, cost=changed.cost)
        return self.study.solved([changed], LABELLING) or self.study.solved([costs_only], LABELLING)

    def _examples(self, numbers: np.ndarray, settings: SolveSettings = LABELLING) -> list[Example]:
        for number in milpkit.progress(numbers, "Solving", len(numbers)):
            if (number, settings) not in self._solved:
                self._solved[number, settings] = self._stored(number, settings)
        examples = [example for number in numbers for example in self._solved[number, settings]]
        if not examples:
            raise MilpkitError(
                f"{self.label}: the solver found no solution to any of {len(numbers)} files within "
                f"{settings.node_limit} nodes and {settings.time_limit} s. transfer needs easier files."
            )
        return examples

    def _stored(self, number: int, settings: SolveSettings) -> list[Example]:
        """The file's example, or none if the solver finds no solution."""
        file, toolkit = self.files[number], self.study.toolkit

        def solutions() -> list[list[float]]:
            return [
                x.tolist() for each in self.study.solved([file.instance], settings) for x in each.solutions
            ]

        key = (self.digests[number], settings, toolkit.solver, toolkit.options)
        if found := self.study.kept("transfer/solutions", key, solutions):
            return [Example(file.instance, list(np.array(found)))]
        log.warning("%s is left out, since the solver found no solution.", file.name)
        return []


def _usable(label: str, files: Sequence[Target], count: int) -> list[Target]:
    """Each model once, so that no test file is trained on."""
    if plain := [file.name for file in files if not file.instance.binary.any()]:
        raise MilpkitError(f"{plain[0]} has no binary variables for the network to predict.")
    distinct = list({file.instance.digest(): file for file in files}.values())
    held_out = VALIDATION + FEWEST_TESTS
    most = len(distinct) - held_out
    if count > most:
        remedy = f"Add files, or pass -n {most}." if most > TARGETS else "Add files."
        raise MilpkitError(
            f"{label} has {len(distinct)} distinct files, and transfer needs {count + held_out}: "
            f"{count} to train on (-n), {VALIDATION} to validate and {FEWEST_TESTS} to test. {remedy}"
        )
    return distinct


def jittered(instance: Instance, rng: np.random.Generator) -> Instance:
    """With noise on its data. Zeros, ones and the coefficients of equations are its logic, and stay."""

    def noisy(values: np.ndarray, noise: np.ndarray) -> np.ndarray:
        changed = values * np.exp(JITTER * noise)
        changed = np.where(values == values.round(), changed.round(), changed)
        return np.where((abs(values) == 1) | (changed == 0), values, changed)

    matrix = instance.matrix
    of_costs, of_rows, of_entries = map(rng.standard_normal, instance.size)
    of_entries[per_entry(instance.row_lower == instance.row_upper, matrix)] = 0
    return replace(
        instance,
        cost=noisy(instance.cost, of_costs),
        row_lower=noisy(instance.row_lower, of_rows),
        row_upper=noisy(instance.row_upper, of_rows),
        matrix=with_entries(matrix, noisy(matrix.data, of_entries)),
        point=None,
    )


def compared(repeats: Sequence[Mapping[str, Mapping[str, Any]]], measure: str) -> Table:
    """A row for each training set, from each seed's result for it."""
    return [_row(name, repeats, measure) for name in repeats[0]]


def _row(name: str, repeats: Sequence[Mapping[str, Mapping[str, Any]]], measure: str) -> dict[str, Any]:
    """A method is judged on the seeds for which it gave instances."""
    row: dict[str, Any] = {"measure": measure, "training": name}
    row |= dict.fromkeys(("mean", "share", "low", "high"))
    row["from"] = ", ".join(sorted({repeat[name]["from"] for repeat in repeats}))
    measured = [repeat for repeat in repeats if repeat[name]["from"] != FAILED]
    failures = f"failed on {len(repeats) - len(measured)} of {len(repeats)} seeds"
    if not measured:
        return row | {"note": failures}

    def scores(training: str) -> np.ndarray:
        return np.array([repeat[training][measure] for repeat in measured])

    own, gaps = scores(name), scores(FEW) - scores(MANY)
    row["mean"], doubt = float(own.mean()), _doubt(gaps, LEAST_GAP[measure])
    if not doubt and name not in (FEW, MANY):
        row["share"], row["low"], row["high"] = share_of(scores(FEW) - own, gaps)
    if name in (FEW, REORDERED, JITTERED, MANY):
        return row | {"note": doubt if name == MANY else ""}
    note = _against_copies([scores(copies) - own for copies in (REORDERED, JITTERED)])
    return row | {"note": note if len(measured) == len(repeats) else f"{failures}; on the rest, {note}"}


def _doubt(gaps: np.ndarray, least: float) -> str:
    """Why a share of this gap would mean nothing, if it would."""
    if gaps.mean() < least:
        return "no shares: many real files do hardly better than five, or worse"
    if not is_above_zero(gaps):
        return "no shares: the gap from five real files to many is within the noise; try more --seeds"
    return ""


def _against_copies(leads: Sequence[np.ndarray]) -> str:
    if all(is_above_zero(lead) for lead in leads):
        return "ahead of both kinds of copy"
    if any(is_above_zero(-lead) for lead in leads):
        return "behind copies"
    return "within the noise of copies"
