"""Facts that tie the numbers of a row or variable to each other and to its neighbours'.

The strongest tie that explains a feature is kept: equality, a formula, a curve, and then a correlation.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from . import exceptions
from .evidence import Evidence
from .exceptions import PRECISION, correlation, larger, share_equal, unequal
from .facts import UNLIKELY, VERY_UNLIKELY, Fact, witnesses
from .features import COLUMNS, FINE_ROWS, OWN, Feature
from .lines import last_digit, line_through
from .varying import is_same_number, varies, varying_features

MOST_FEATURES, SAMPLE, SCREENED = 36, 400, 24
"""Of one kind: the features compared, the members on which they are, and those that screen triples."""
FEWEST_VALUES = 6
CLOSELY, CLEARLY, CORRELATION_ROOM = 0.9, 0.7, 0.4
SOMETIMES, OFTEN, OVER_CHANCE = 0.15, 0.25, 4
MOST_ORDERS = 2
ROUND_OFF = 1e-6
Test = Callable[..., np.ndarray]


def dependence_facts(evidence: Evidence, side: str, kind: int) -> Iterator[Fact]:
    ties = _Ties(evidence, side, kind)
    yield from ties.equalities()
    for y in ties.sample:
        if y.summary != "count":
            formula = ties.line(y) or ties.of_two(y) or ties.bound(y)
            yield from filter(None, [formula])
            yield from ties.frequent_equalities(y)
            if not formula or (formula.gives_way_to and side != FINE_ROWS):
                yield from ties.curve(y) or filter(None, [ties.correlation(y)])
        yield from itertools.islice(ties.orders(y), MOST_ORDERS)
    if side != COLUMNS:
        yield from _big_ms(evidence, Feature(side, kind, OWN, "excess"))


def _big_ms(evidence: Evidence, excess: Feature) -> Iterator[Fact]:
    values = evidence.pooled(excess)
    if np.isnan(values).any() or values.max() > ROUND_OFF:
        return
    if values.min() >= -ROUND_OFF:
        yield evidence.within("dependence", "the big-M is just large enough", excess, -ROUND_OFF, ROUND_OFF)
    else:
        yield evidence.within("dependence", "the big-M is large enough", excess, -math.inf, ROUND_OFF)


class _Ties:
    """Looks for ties in a sample of one kind's members, and confirms each on all of them."""

    def __init__(self, evidence: Evidence, side: str, kind: int) -> None:
        self.evidence = evidence
        sizes = [len(target.nodes[side].members(kind)) for target in evidence.targets]
        rng = np.random.default_rng(0)
        chosen = rng.permutation(sum(sizes))[:SAMPLE]
        features = itertools.islice(varying_features(evidence, side, kind), 3 * MOST_FEATURES)
        self.sample = {feature: evidence.pooled(feature)[chosen] for feature in features}
        file = np.repeat(np.arange(len(sizes)), sizes)[chosen]
        self._other = np.empty(len(chosen), int)
        """For each member, another of its own file, which shows what chance does."""
        self._other[np.argsort(file, kind="stable")] = np.lexsort((rng.random(len(chosen)), file))
        self._tied: set[frozenset[Feature]] = set()
        self._compared: set[frozenset[Feature]] = set()

    def equalities(self) -> Iterator[Fact]:
        """Of equal features, only the first stays in the sample."""
        kept: dict[Feature, np.ndarray] = {}
        for y, values in self.sample.items():
            equal = (x for x, others in kept.items() if not unequal(values, others).any())
            if (x := next((x for x in equal if self._is_equal(y, x)), None)) is None:
                kept[y] = values
                continue
            is_law = len(np.unique(values)) >= FEWEST_VALUES and self._surprise(unequal, y, x) > VERY_UNLIKELY
            make = self.evidence.law if is_law else self.evidence.tendency
            yield make("dependence", "{} equals {}", unequal, y, x)
        self.sample = dict(itertools.islice(kept.items(), MOST_FEATURES))

    def line(self, y: Feature) -> Fact | None:
        """Perhaps rounded, as a capacity that is three quarters of its row's weights."""
        values = self.sample[y]
        step = last_digit(values)
        for x in self._partners(y):
            line = line_through(values, self.sample[x], step)
            if line and self.evidence.holds(test := partial(exceptions.off_the_line, *line), y, x):
                words = f"{{}} is {abs(line.slope):.3g} times {{}}" + ", but for a constant" * bool(
                    line.offset
                )
                # The rate of such a total may hold the size of a set, which a curve leaves open.
                if any(each.summary == "sum" and each.number != "coefficient" for each in (y, x)):
                    return self.evidence.law("dependence", words, test, y, x, gives_way_to=("size",))
                return self._law(words, test, y, x)
        return None

    def of_two(self, y: Feature) -> Fact | None:
        """The sum, the difference or the product of two others."""
        pairs, wanted, a, b = self._screen(y)
        tries: list[tuple[int, str, Test]] = []
        test: Test
        for sign in (1, -1):
            test = partial(exceptions.off_the_sum, sign)
            fits = ~(test(wanted, a, b) | np.isnan(a + b)).any(axis=1)
            tries += [(k, "{} is the sum or difference of {} and {}", test) for k in fits.nonzero()[0]]
        step = last_digit(self.sample[y])
        with np.errstate(all="ignore"):
            factors = (a * b) @ wanted / np.square(a * b).sum(axis=1)
            fits = (abs(wanted - factors[:, None] * a * b) <= step + 50 * PRECISION * abs(wanted)).all(axis=1)
        for k in fits.nonzero()[0]:
            line = line_through(self.sample[y], self.sample[pairs[k][0]] * self.sample[pairs[k][1]], step)
            if line and not line.offset:
                test = partial(exceptions.off_the_product, line.slope, line.room)
                tries.append((k, "{} is in proportion to {} times {}", test))
        for k, words, test in tries:
            if self._needs_both(test, y, *pairs[k]) and self.evidence.holds(test, y, *pairs[k]):
                return self._law(words, test, y, *pairs[k])
        return None

    def bound(self, y: Feature) -> Fact | None:
        """A limit that it sometimes reaches, as a task fills at most the time up to its successor's start."""
        if y.label != OWN or y.side == FINE_ROWS:
            return None
        pairs, wanted, a, b = self._screen(y)
        # A count of periods may be one short, since a file leaves out the term of period 0.
        room = int(last_digit(self.sample[y]) == 1)
        for sign, way in itertools.product((1, -1), repeat=2):
            test = partial(exceptions.past_the_sum, sign, way, room)
            for k in np.flatnonzero(~test(wanted, a, b).any(axis=1)):
                if self._is_reached(y, sign, *pairs[k]) and self.evidence.holds(test, y, *pairs[k]):
                    words = (
                        "{} is at " + ("most" if way > 0 else "least") + " the sum or difference of {} and {}"
                    )
                    return self.evidence.tendency("dependence", words, test, y, *pairs[k], by_value=True)
        return None

    def curve(self, y: Feature) -> list[Fact]:
        """Within each file, so a rate that changes from file to file does no harm."""
        for x in self._partners(y):
            if abs(slant := correlation(self.sample[y], self.sample[x])) > 1 - CLOSELY:
                test = partial(exceptions.off_the_curve, 1 if slant > 0 else -1)
                if self.evidence.holds(test, y, x) and self._orderings(y, x) > VERY_UNLIKELY:
                    words = "{} follows {} along a curve that never turns"
                    law = self._law(words, test, y, x, **self.evidence.within_a_file(y))
                    return [law, *self._shared_curve(1 if slant > 0 else -1, y, x)]
        return []

    def _shared_curve(self, direction: int, y: Feature, x: Feature) -> Iterator[Fact]:
        """One curve through all the files is a formula, which a draw that only comes near it breaks."""
        files = self.evidence.by_file(x)
        overlap = np.max(list(map(np.fmin.reduce, files))) < np.min(list(map(np.fmax.reduce, files)))
        points = np.array([self.evidence.pooled(y), self.evidence.pooled(x)])
        if len(files) > 1 and overlap and not exceptions.off_the_curve(direction, *points).any():
            known = np.unique(np.array([self.sample[y], self.sample[x]]), axis=1)
            test = partial(exceptions.off_the_known_curve, direction, known)
            words = "{} follows {} along the same curve in every file"
            yield self.evidence.law("dependence", words, test, y, x, gives_way_to=("size", "data"))

    def correlation(self, y: Feature) -> Fact | None:
        if len(np.unique(self.sample[y])) < 3 * FEWEST_VALUES:
            return None
        pooled = {x: correlation(self.sample[y], self.sample[x]) for x in self._partners(y)}
        # A count has few values and so correlates less, as the items of a bid do with its price.
        needed = {x: CLEARLY if x.summary == "count" and y.label == OWN else CLOSELY for x in pooled}
        for x in sorted((x for x in pooled if abs(pooled[x]) >= needed[x]), key=lambda x: -abs(pooled[x]))[
            :2
        ]:
            direction = 1 if pooled[x] > 0 else -1
            files = map(correlation, self.evidence.by_file(y), self.evidence.by_file(x))
            if (least := np.min([direction * each for each in files])) >= needed[x]:
                test = partial(exceptions.uncorrelated, direction, least - CORRELATION_ROOM)
                return self._law("{} closely follows {}", test, y, x, gives_way_to=("size",))
        return None

    def frequent_equalities(self, y: Feature) -> Iterator[Fact]:
        """A big-M that is the smaller of two limits often equals each."""
        for x in self._partners(y):
            a, b = self.sample[y], self.sample[x]
            if (
                x.summary != "count"
                and frozenset((x, y)) not in self._compared
                and share_equal(a, b) >= OFTEN
            ):
                self._compared.add(frozenset((x, y)))
                least = np.min(list(map(share_equal, self.evidence.by_file(y), self.evidence.by_file(x))))
                is_rich = len(np.unique(a[~unequal(a, b)])) > 2 * FEWEST_VALUES
                if is_rich and least >= max(OFTEN, OVER_CHANCE * share_equal(a, b[self._other])):
                    test = partial(exceptions.seldom_equal, least / 2)
                    yield self.evidence.law("dependence", "{} often equals {}", test, y, x)

    def orders(self, y: Feature) -> Iterator[Fact]:
        """Such as a minimum below its maximum, where chance would often have put it above."""
        for x in self._partners(y):
            if (y.summary == "count") != (x.summary == "count"):
                continue
            if y.side == FINE_ROWS and y.number == x.number:
                continue  # Fine kinds may be told apart by just such an order, as early and late tasks are.
            if larger(self.sample[y], self.sample[x]).any() or self._surprise(larger, y, x) <= UNLIKELY:
                continue
            if self.evidence.holds(larger, y, x):
                rest: dict[str, Any] = {"by_value": True, "gives_way_to": ("data",)}
                yield self.evidence.tendency("numbers", "{} is at most {}", larger, y, x, **rest)

    def _law(self, words: str, test: Test, *features: Feature, **rest: Any) -> Fact:
        self._tied |= set(map(frozenset, itertools.combinations(features, 2)))
        return self.evidence.law("dependence", words, test, *features, **rest)

    def _partners(self, y: Feature) -> list[Feature]:
        return [x for x in self.sample if not is_same_number(x, y) and frozenset((x, y)) not in self._tied]

    def _screen(self, y: Feature) -> tuple[list[tuple[Feature, Feature]], np.ndarray, np.ndarray, np.ndarray]:
        """Every pair of partners; and for a few members, the values of `y` and a line for each of a pair."""
        partners, few = self._partners(y), np.flatnonzero(abs(self.sample[y]) > 0)[:SCREENED]
        lines = np.array([self.sample[x][few] for x in partners]).reshape(len(partners), len(few))
        first, second = np.triu_indices(len(partners) if len(few) >= FEWEST_VALUES else 0, 1)
        pairs = [(partners[a], partners[b]) for a, b in zip(first, second, strict=True)]
        return pairs, self.sample[y][few], lines[first], lines[second]

    def _is_equal(self, y: Feature, x: Feature) -> bool:
        both = abs(self.sample[y] * self.sample[x])
        return bool((both > 0).sum() >= FEWEST_VALUES and varies(both) and self.evidence.holds(unequal, y, x))

    def _surprise(self, test: Test, y: Feature, x: Feature) -> float:
        """How unlikely it is that unrelated numbers would pass the test, counting each distinct pair once."""
        a, b = self.sample[y], self.sample[x]
        pairs = np.count_nonzero(~np.isnan(a + b[self._other]))
        failing = np.count_nonzero(test(a, b[self._other])) / (pairs + 1)
        return -math.log(1 - failing) * witnesses([a, b], by_value=True)

    def _needs_both(self, test: Test, y: Feature, a: Feature, b: Feature) -> bool:
        """Whether the formula fails often once either ingredient is another member's."""
        values, first, second = (self.sample[feature] for feature in (y, a, b))
        shuffles = (first[self._other], second), (first, second[self._other])
        is_rich = witnesses([values, first, second], by_value=True) >= 2 * FEWEST_VALUES
        return is_rich and all(test(values, *pair).mean() > OFTEN + SOMETIMES for pair in shuffles)

    def _is_reached(self, y: Feature, sign: int, a: Feature, b: Feature) -> bool:
        """Whether it equals the sum, at several values, clearly more often than by chance."""
        first, second = self.sample[a], sign * self.sample[b]
        values = self.sample[y] * (first * second != 0)
        if not (share := share_equal(values, first + second)) >= SOMETIMES:
            return False
        shuffles = first[self._other] + second, first + second[self._other]
        chance, count = np.max([share_equal(values, each) for each in shuffles]), np.sum(abs(values) > 0)
        is_rich = len(np.unique(values[~unequal(values, first + second)])) >= FEWEST_VALUES
        return bool(is_rich and share > max(2 * chance, chance + OVER_CHANCE * math.sqrt(chance / count)))

    def _orderings(self, y: Feature, x: Feature) -> float:
        """The logarithm of the number of orders that the values could have had. A file's repeat adds none."""
        files = zip(self.evidence.by_file(y), self.evidence.by_file(x), strict=True)
        levels = {tuple(min(np.unique(a[a == a]), np.unique(b[b == b]), key=len)[:SAMPLE]) for a, b in files}
        return sum(math.lgamma(1 + len(own)) for own in levels)
