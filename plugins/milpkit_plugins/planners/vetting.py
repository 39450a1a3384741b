"""Sets samples of an offer against the targets' facts, and holds its parts until they pass."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Solver, Values, find_point
from milpkit_plugins.checks.checker import checker_for
from milpkit_plugins.checks.novelty import Novelty, Shared
from milpkit_plugins.structure import PATTERN

from .inspection import changes_among
from .settling import in_proportion

SAMPLES, FEW_SAMPLES, LARGE = 6, 2, 200_000
"""How many instances are built; fewer if each takes seconds or has so many nonzeros."""
FIRST_SEED, TRIAL_SEED = 2000, 3000
MOST_TRIALS = 48
SEARCH_SECONDS, SEARCH_NODES = 10, 100
MOST_NONZEROS_TO_SOLVE = 100_000
FEASIBLE = "the instances are feasible"


@dataclass(frozen=True)
class Examination:
    """What samples of some settings show."""

    broken: Sequence[str]
    """The facts that they break, in words. Sound samples break none."""
    shared: Shared
    is_wired_alike: bool = True
    has_new_pattern: bool = True
    """False if each has its nonzeros just where some target has."""


@dataclass(frozen=True)
class Vetted:
    """A formulation at the targets' own size, with as few parts held as keeps it sound."""

    formulation: Formulation
    settings: Sequence[Values]
    examination: Examination
    if_drawn: Examination | None = None
    """What the checks found before they had any part held. None if they had none held."""

    @property
    def broken_if_drawn(self) -> Sequence[str]:
        return (self.if_drawn or self.examination).broken


class Vetter:
    def __init__(self, targets: Sequence[Instance], solver: Solver | None) -> None:
        """Without a solver, as for infeasible targets, samples need not be feasible."""
        self.targets, self.solver, self.checker = targets, solver, checker_for(targets)
        self._novelty = cache(partial(Novelty, targets))

    def vetted(self, formulation: Formulation, settings: Sequence[Values] | None = None) -> Vetted:
        """Without `settings`, the formulation fits itself."""
        # Fitting a misread model can take minutes, since it tries to make the draws feasible.
        settings, is_fitted = settings or [formulation.resolve()], settings is not None
        examination = self.examined(formulation, settings, solve=is_fitted)
        if not (is_fitted or (examination.broken and formulation.drawn)):
            settings = self._fitted(formulation)
            examination = self.examined(formulation, settings)
        as_drawn = Vetted(formulation, settings, examination)
        if not (examination.broken and formulation.drawn):
            return as_drawn
        everything = [*formulation.held, *formulation.drawn]
        like_targets = self._fitted(formulation.holding(everything))
        # A pattern that was ever drawn wrong is not understood, though a few draws may pass by luck.
        kept = [] if examination.is_wired_alike else [PATTERN]
        for is_thorough in (False, True):
            needed = self._fewest(formulation, kept, like_targets, is_thorough)
            held = formulation.holding(needed)
            fitted = self._fitted(held)
            if not (found := self.examined(held, fitted)).broken:
                is_varied = len({sample.digest() for sample in self._samples(held, fitted[:1], 2)}) > 1
                return Vetted(held, fitted, found, examination) if is_varied else as_drawn
        return as_drawn

    def examined(
        self,
        formulation: Formulation,
        settings: Sequence[Values],
        own: Sequence[Values] | None = None,
        solve: bool = True,
    ) -> Examination:
        """`own` are the settings for the targets' size, if these are not.

        A run skips the draws that break a fact, so a tendency may fail in a few. A law that fails twice shows
        that the numbers are related in a way that the formulation does not know.
        """
        changes = changes_among(formulation, settings, own or settings)
        samples = list(self._samples(formulation, settings, SAMPLES))
        each = [self.checker.broken([sample], changes) for sample in samples]
        passing = [sample for sample, broken in zip(samples, each, strict=True) if not broken]
        facts = list(dict.fromkeys(itertools.chain(*each)))
        if 2 * len(passing) >= len(samples):
            facts = [f for f in facts if f.witnesses is None and sum(f in broken for broken in each) > 1]
            facts += self.checker.broken(passing, changes)
        words = list(dict.fromkeys(fact.words for fact in facts))
        if solve and not words and not any(map(self._may_be_feasible, passing)):
            words = [FEASIBLE]
        is_new = any(not any(_same_pattern(sample, target) for target in self.targets) for sample in samples)
        is_wired_alike = all(fact.subject != "wiring" for fact in facts)
        # One file cannot show that its pattern is the model's, so the rules that place all of it must.
        is_ruled = formulation.explained == 1 and PATTERN not in (*formulation.drawn, *formulation.held)
        novelty = self._novelty(not (is_ruled and len(self.targets) == 1))
        return Examination(words, novelty.shared(samples), is_wired_alike, is_new)

    def _fitted(self, formulation: Formulation) -> Sequence[Values]:
        return in_proportion(map(formulation.resolve, formulation.fit_around(self.targets, 1.0, {}) or [{}]))

    def _fewest(
        self, formulation: Formulation, kept: Sequence[str], settings: Sequence[Values], is_thorough: bool
    ) -> list[str]:
        """Starts with all parts held, and lets go of as many at a time as will pass, bar those `kept`."""
        held, trials = [*formulation.held, *formulation.drawn], itertools.count()

        def release(parts: Sequence[str]) -> None:
            rest = [part for part in held if part not in parts]
            is_worth_trying = len(rest) > len(formulation.held) and next(trials) < MOST_TRIALS
            if is_worth_trying and self._passes(formulation.holding(rest), settings, is_thorough):
                held[:] = rest
            elif len(parts) > 1:
                release(parts[: len(parts) // 2])
                release(parts[len(parts) // 2 :])

        release([part for part in formulation.drawn if part not in kept])
        return held

    def _passes(self, formulation: Formulation, settings: Sequence[Values], is_thorough: bool) -> bool:
        names = [parameter.name for parameter in formulation.parameters]
        settings = [{name: values[name] for name in names if name in values} for values in settings]
        samples = []
        try:
            for sample in self._samples(
                formulation, settings, SAMPLES * (1 + is_thorough) // 2 + 1, TRIAL_SEED
            ):
                if self.checker.broken([sample]):
                    return False
                samples.append(sample)
        except MilpkitError:
            return False
        return not self.checker.broken(samples) and (
            not is_thorough or any(map(self._may_be_feasible, samples[:2]))
        )

    def _samples(
        self, formulation: Formulation, settings: Sequence[Values], count: int, first_seed: int = FIRST_SEED
    ) -> Iterator[Instance]:
        for k, values in zip(range(count), itertools.cycle(settings)):
            yield (sample := formulation.build(values, first_seed + k))
            if k + 1 >= FEW_SAMPLES and (formulation.costly or sample.size.nonzeros > LARGE):
                return

    def _may_be_feasible(self, sample: Instance) -> bool:
        """False only if a brief search proves that it is not."""
        if not self.solver or sample.size.nonzeros > MOST_NONZEROS_TO_SOLVE:
            return True
        try:
            result = find_point(sample.without_objective(), self.solver, SEARCH_SECONDS, SEARCH_NODES)
        except MilpkitError:  # Such as a licence that is too small, which the run will report.
            return True
        return result.status != "infeasible"


def _same_pattern(first: Instance, second: Instance) -> bool:
    a, b = first.matrix, second.matrix
    return a.shape == b.shape and np.array_equal(a.indptr, b.indptr) and np.array_equal(a.indices, b.indices)
