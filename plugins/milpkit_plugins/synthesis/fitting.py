"""Finds sizes for a wanted number of nonzeros, and factors with which most draws are feasible."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from milpkit import MilpkitError, Solver, find_point
from milpkit_plugins.algebra import flatten
from milpkit_plugins.scales import check_scale

from .sampler import ABOUT_THE_SAME, Request, Sampler

FEW_MEMBERS = 5
NEAR_ENOUGH, MOST_STEPS, FAR_OFF = 0.04, 6, math.log(1.4)
MOST_NONZEROS_TO_SOLVE, NODES = 100_000, 100
VOTES = 3
SOME_OVERLOAD = 0.1
LOOSENINGS = (1.1, 1.25, 1.6, 2.5, 4.0)


def growable(sampler: Sampler, held: Collection[str] = ()) -> list[list[str]]:
    """Choices of sets to grow, the most natural first. Each holds the one before, and the last has all."""
    sizes, usage = sampler.examples.sizes, sampler.examples.usage
    names = [name for name in sizes if name not in {*sampler.fixed, *sampler.followers, *held}]
    large = [name for name in names if sizes[name].max() > FEW_MEMBERS]
    words = {name for name in names if not sampler.member_samplers[name].is_counted}
    # Words that the model names are kinds of thing, and not a stock of them.
    kinds = {name for name in words if usage.named[name]}
    # A fixed table over time, such as a discount, may follow a formula that new periods would break.
    curves = {name for table in sampler.tables.profiles.values() if table.lasts for name in table.sets}
    curves |= sampler.inheriting

    def without(some: list[str], unwanted: Collection[str]) -> list[str]:
        return [name for name in some if name not in unwanted] or some

    # If it names most of them, they are the parts of one plant, and even time had better grow.
    parts = {name for name in kinds if 2 * len(usage.named[name]) > sizes[name].max()}
    natural = without(without(without(large, parts), usage.timelike), kinds)
    usual = [name for name in names if np.ptp(sizes[name])] or natural
    usual = without(usual or sorted(names, key=lambda name: -sizes[name].max())[:1], curves & usage.timelike)
    best = usual if set(usual) <= words | usage.timelike else without(usual, words)
    choices = [best, usual, usual + natural, usual + large, names]
    return [list(each) for each in dict.fromkeys(tuple(n for n in names if n in c) for c in choices) if each]


def edge_sets(sampler: Sampler) -> dict[str, str]:
    """The sets of arcs, each with the set of nodes that it must keep pace with."""
    profiles = [law.relation for law in sampler.relations]
    return {s.sets[s.key[0]]: s.sets[s.pair[0]] for s in profiles if len(s.key) == 1 and s.connection}


class Fitter:
    def __init__(
        self, sampler: Sampler, bounds: Mapping[str, tuple[float, float]], solver: Solver | None
    ) -> None:
        self.sampler, self.bounds, self.solver = sampler, bounds, solver
        self._outcomes: dict[tuple[str, int], str] = {}
        self._is_too_large = False

    def requests(self, scale: float, held: Request, pinned: Collection[str]) -> list[Request]:
        """A request for each target. `held` has what the user set, and `pinned` those parameters' names."""
        tried: list[tuple[float, list[Request]]] = []
        for names in self._choices(scale, held):
            growth, miss = self._growth(names, scale) if names else (1.0, 0.0)
            files = range(self.sampler.examples.files)
            requests = [replace(held, sizes=self._sizes(file, names, growth, held.sizes)) for file in files]
            if self.sampler.held and held.template is None:
                requests = [replace(request, template=file) for file, request in enumerate(requests)]
            tried.append((miss, requests))
            is_own_size = scale == 1 and not held.sizes
            # The limits are then those of real files. To skip draws instead would favour the loosest target.
            prefers_repair = is_own_size and not held.factors and self._often_need_repair(requests)
            if prefers_repair and (repaired := self._repaired(requests)):
                return self._at_new_sizes(repaired)
            if abs(miss) < FAR_OFF and (factors := self._loosened(requests, pinned)) is not None:
                requests = self._at_new_sizes(requests) if is_own_size else requests
                return [replace(request, factors=factors) for request in requests]
        miss, requests = min(tried, key=lambda each: max(abs(each[0]), FAR_OFF))
        if abs(miss) > FAR_OFF:
            check_scale("The model", scale, scale * math.exp(miss))
        # No limit is to blame, so the equations' sides may have been made from a solution.
        return (abs(miss) < FAR_OFF and self._repaired(requests)) or requests

    def _often_need_repair(self, requests: Sequence[Request]) -> bool:
        outcomes = (self._outcome(requests[seed % len(requests)], seed) for seed in range(2 * VOTES - 1))
        return bool(self.sampler.repairable) and list(outcomes).count("infeasible") >= VOTES - 1

    def _repaired(self, requests: Sequence[Request]) -> list[Request] | None:
        repaired = [replace(request, repair=True) for request in requests]
        return (
            repaired if self.sampler.repairable and self._mostly_feasible(repaired, readily=False) else None
        )

    def _at_new_sizes(self, requests: Sequence[Request]) -> list[Request]:
        """A size that only one target has is unlikely to recur, so it moves to a near one that none has."""
        seen = self.sampler.examples.sizes
        bound = {*self.sampler.fixed, *self.sampler.inheriting, *edge_sets(self.sampler)}
        varying = [name for name in self.bounds if np.ptp(seen[name]) and name not in bound]
        if not varying:
            return list(requests)
        name, moved = max(varying, key=lambda name: seen[name].min()), []
        for file, request in enumerate(requests):
            size, middle = seen[name][file], seen[name].mean()
            reach = int(ABOUT_THE_SAME * size) * ((seen[name] == size).sum() == 1)
            free = set(range(size - reach, size + reach + 1)) - set(seen[name])
            size = min(free, key=lambda other: (abs(other - size), abs(other - middle), other), default=size)
            moved.append(replace(request, sizes=self._sizes(file, [], 1.0, {name: size})))
        return moved

    def _choices(self, scale: float, held: Request) -> Iterator[list[str]]:
        """The choices of sets to resize, from the first that overloads no limit."""
        if scale == 1:
            yield []
            return
        if not growable(self.sampler):
            fixed = self.sampler.fixed
            alike = {why: ", ".join(name for name in fixed if fixed[name] == why) for why in fixed.values()}
            reasons = "; ".join(f"{names}: {why}" for why, names in alike.items())
            raise MilpkitError(f"No set of this model can change size ({reasons or 'it has none'}).")
        choices = growable(self.sampler, held.sizes) or [[]]
        trials, profiles = [], self.sampler.tables.profiles
        for k, names in enumerate(choices):
            trials.append(self.sampler.scaling(0, self._sizes(0, names, 2.0 if scale > 1 else 0.5, {})))
            is_last_resort = any(self.sampler.examples.sizes[name].max() <= FEW_MEMBERS for name in names)
            keeps_constants = not any(profiles[name].constant for name in trials[-1].factors)
            if trials[-1].overload < SOME_OVERLOAD and keeps_constants and not (k and is_last_resort):
                yield from choices[k:]
                return
        least = min(trial.overload for trial in trials)
        yield from choices[[trial.overload < least + SOME_OVERLOAD for trial in trials].index(True) :]

    def _sizes(
        self, file: int, names: Sequence[str], growth: float, held: Mapping[str, int]
    ) -> dict[str, int]:
        own = self.sampler.sizes(file, {})
        sizes = {name: size * growth if name in names else size for name, size in own.items()} | dict(held)
        for arcs, nodes in edge_sets(self.sampler).items():
            if arcs not in held and arcs not in self.sampler.fixed:
                sizes[arcs] = own[arcs] * round(sizes[nodes]) / own[nodes]
        return {name: round(np.clip(sizes[name], *self.bounds[name])) for name in own if name in self.bounds}

    def _growth(self, names: Sequence[str], scale: float) -> tuple[float, float]:
        """The factor on these sets that gives `scale` times the nonzeros, and the log of the ratio missed.

        It is found by the secant method, since the nonzeros are about a power of the sizes.
        """
        sampler = self.sampler
        volumes = np.prod([sampler.examples.sizes[name] for name in names], axis=0, dtype=float)
        file = int(np.argsort(volumes, kind="stable")[len(volumes) // 2])
        start = flatten(sampler.model, sampler.examples.data.file(file)).instance.size.nonzeros
        wanted, errors = math.log(scale), {}
        step = np.clip(wanted / (len(names) + 1), -1, 1)
        for _ in range(MOST_STEPS):
            request = Request(self._sizes(file, names, math.exp(step), {}))
            drawn = flatten(sampler.model, sampler.draw(request, np.random.default_rng(0), file)).instance
            reached = math.log(max(drawn.size.nonzeros, 1) / max(start, 1))
            errors[step] = reached - wanted
            if abs(errors[step]) < NEAR_ENOUGH:
                break
            step *= np.clip(wanted / reached, 0.25, 4) if reached * wanted > 0 else 2
        step = min(errors, key=lambda step: abs(errors[step]))
        return math.exp(step), errors[step]

    def _loosened(self, requests: Sequence[Request], pinned: Collection[str]) -> dict[str, float] | None:
        """The mildest factors with which most draws are feasible, if there are any."""
        given = dict(requests[0].factors)

        def works(factors: Mapping[str, float], readily: bool) -> bool:
            changed = [replace(request, factors=given | dict(factors)) for request in requests]
            return self._mostly_feasible(changed, readily)

        # At other sizes than the targets', a draw in which the solver finds no point is of no use either.
        is_resized = self.sampler.sizes(0, requests[0].sizes) != self.sampler.sizes(0, {})
        if works({}, is_resized):
            return given
        rescaler, profiles = self.sampler.rescaler, self.sampler.tables.profiles
        ways = {n: way for n, way in rescaler.loosening.items() if n in rescaler.movable and n not in pinned}
        # Raising limits leaves more of the problem as it is than lowering loads does. Constants come last.
        varying = {name: way for name, way in ways.items() if not profiles[name].constant}
        raised = {name: way for name, way in varying.items() if way > 0}
        attempts = [(raised, True)] * is_resized + [(group, False) for group in ({}, raised, varying, ways)]
        for group, readily in attempts:
            if works({name: LOOSENINGS[-1] ** way for name, way in group.items()}, readily):
                return given | _mildest(group, partial(works, readily=readily))
        return None

    def _mostly_feasible(self, requests: Sequence[Request], readily: bool) -> bool:
        """Unless a point must be found `readily`, a draw counts if it is not shown infeasible."""
        counts = [0, 0]
        while max(counts) < VOTES:
            outcome = self._outcome(requests[sum(counts) % len(requests)], sum(counts))
            counts[outcome == "found" or (outcome == "open" and not readily)] += 1
        return counts[1] == VOTES

    def _outcome(self, request: Request, seed: int) -> str:
        """Of the search for a feasible point of one draw: `found`, `infeasible` or `open`."""
        if self.solver is None or self._is_too_large:
            return "found"
        if (key := (repr(request), seed)) not in self._outcomes:
            data = self.sampler.draw(request, np.random.default_rng(seed))
            instance = flatten(self.sampler.model, data).instance
            if instance.size.nonzeros > MOST_NONZEROS_TO_SOLVE:
                self._is_too_large = True
                return "found"
            result = find_point(instance.without_objective(), self.solver, node_limit=NODES)
            found = "open" if result.solution is None else "found"
            self._outcomes[key] = "infeasible" if result.status == "infeasible" else found
        return self._outcomes[key]


def _mildest(ways: Mapping[str, int], works: Callable[[Mapping[str, float]], bool]) -> dict[str, float]:
    """The smallest step that works for all these tables together, and then only for those that need it."""
    steps = ({name: round(step**way, 3) for name, way in ways.items()} for step in LOOSENINGS)
    factors = next((each for each in steps if works(each)), {})
    for name in list(factors):
        fewer = {other: factor for other, factor in factors.items() if other != name}
        factors = fewer if fewer and works(fewer) else factors
    return factors
