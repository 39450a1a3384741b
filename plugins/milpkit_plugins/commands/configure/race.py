"""Iterated racing: settings meet the same cases, and drop out once they are clearly behind.

Each round adds proposals, which begin on the old, cheap cases, and then harder cases for those that last.
One setting, the pacemaker, solves each case first, to show that it is neither too easy nor too hard.
"""

from __future__ import annotations

import itertools
import logging
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from milpkit import MilpkitError, SolverSpace
from milpkit_plugins.commands.configure.bench import OutOfBudget
from milpkit_plugins.commands.configure.cases import DEFAULTS, Case, Setting, Timing
from milpkit_plugins.commands.configure.confirmation import Confirmation
from milpkit_plugins.commands.configure.criteria import Speed
from milpkit_plugins.commands.configure.proposals import at_limit, setting_of, untried_neighbours
from milpkit_plugins.commands.configure.supply import Supply

log = logging.getLogger("milpkit")
CASE_SHARE = 1 / 15
"""Of the search's budget, for one case and all the settings alive. So cases get harder as the field thins."""
FIELD_SHARE = 1 / 3
"""Of what is left of the search's budget: the most for the next case."""
LEAST_AIM = 0.05
LEADER_CAP, DEFAULTS_CAP = 2.5, 1.7
"""A solve is cut off at these multiples of their times."""
SCATTER = 0.4
"""Of the gain of one solve over another, until it has been measured."""
STANDARD_ERRORS = 1.7
FAR_AHEAD = 1.5
"""The leader's speed-up from which the defaults need not meet further cases."""
FIRST_CASES, NEW_CASES, NEWCOMERS, SURVIVORS = 6, 2, 4, 3
SPARED_CASES, HOPELESS_CASES = FIRST_CASES + 3, 3
FINAL = 0.55
"""After this share of the search, no newcomer enters."""
QUIET_ROUNDS, FINAL_CASES = 8, 30
"""These end a search whose solves are so quick that the budget would not."""


class Race:
    def __init__(self, real: Confirmation, space: SolverSpace, supply: Supply, seed: int) -> None:
        criterion = real.criterion
        space = at_limit(space) if criterion.time_limit else space
        self.real, self.bench, self.space, self.supply = real, real.bench, space, supply
        self.rng = np.random.default_rng(seed)
        self.start = self.bench.spent
        self.cases: list[Case] = []
        self.pacemakers: list[Setting] = []
        """Of each case."""
        self._turns = itertools.count()
        self.timings: dict[Setting, list[Timing]] = defaultdict(list)
        """On the first so many cases."""
        self.rejected: set[Setting] = set()
        self.portfolio = [setting_of(space, values) for values in space.portfolio]
        self.alive = list(dict.fromkeys([*self.portfolio, DEFAULTS]))
        """The leader first. Before any solve, the order is the portfolio's."""
        self.shift = max(self._aim() / 5, 0.01)
        self.criterion = criterion if criterion.time_limit else Speed(self.shift)

    def run(self, otherwise: str) -> None:
        """`otherwise` tells the user what happens if the supply has not one case."""
        try:
            self._round([], FIRST_CASES)
            self._round([], FIRST_CASES)  # Harder cases tell more than further settings do.
            self._improve()
            self._round([], FINAL_CASES)
        except OutOfBudget:
            pass
        except MilpkitError as error:
            log.warning("%s %s", error, "The search ends here." if self.cases else otherwise)

    @property
    def leader(self) -> Setting:
        return next((setting for setting in self.alive if setting not in self.rejected), DEFAULTS)

    def factor(self, setting: Setting) -> float | None:
        return math.exp(-self._behind(setting, DEFAULTS).mean()) if self.timings.get(setting) else None

    def _improve(self) -> None:
        quiet = 0
        while quiet < QUIET_ROUNDS and self._progress < FINAL and self._affordable >= NEWCOMERS * NEW_CASES:
            leader = self.leader
            if not (neighbours := untried_neighbours(self.space, leader, self.timings, self.rng)):
                return
            self._round(neighbours[: max(NEWCOMERS, self.bench.workers.slots // 2)], NEW_CASES)
            quiet = quiet + 1 if self.leader == leader else 0

    def _round(self, newcomers: Sequence[Setting], new_cases: int) -> None:
        """Newcomers join those alive only when they have caught up, so a round may be cut off anywhere."""
        for done in range(1, len(self.cases) + 1):
            self._catch_up(newcomers, done)
            newcomers = [setting for setting in newcomers if self._may_win(setting)]
        self._rank([*self.alive, *newcomers])
        old_cases = len(self.cases)
        while len(self.cases) < old_cases + new_cases and not self._is_settled:
            self._add_cases()
            self._catch_up([self.leader], len(self.cases))
            self._catch_up(self.alive, len(self.cases))
            self._rank(self.alive)
            self.bench.limit = self.bench.budget - self.real.reserve(self._lead)
            self.alive = self.alive[: self._affordable]
            self._give_up_if_hopeless()
        self.alive = self.alive[:SURVIVORS]
        if len(self.cases) > old_cases:
            words = "The best after %d cases is %.2f times as good as the defaults, where both were tried."
            log.info(words, len(self.cases), self.factor(self.leader))

    def _add_cases(self) -> None:
        """Defaults that are far behind would take most of the time, so the rivals then set the pace.

        They take turns, since a case that is dropped hides the pacemaker's bad luck.
        """
        is_far_behind = DEFAULTS not in self.alive and self._lead > FAR_AHEAD
        pacemaker = self.alive[next(self._turns) % len(self.alive)] if is_far_behind else DEFAULTS
        self._catch_up([pacemaker], len(self.cases))
        aim = self._aim(self._lead if is_far_behind else 1.0)
        at_once = max(1, self.bench.workers.slots // len(self.alive))
        for case, timing in self.supply.draw(pacemaker, aim, at_once):
            self.cases.append(case)
            self.pacemakers.append(pacemaker)
            self.timings[pacemaker].append(timing)

    def _give_up_if_hopeless(self) -> None:
        """Many solves spend their whole limit in the first LP or its cuts, whatever the setting."""
        if self.supply.grows or not self.criterion.time_limit or len(self.cases) < HOPELESS_CASES:
            return
        gains = np.concatenate([self._behind(DEFAULTS, setting) for setting in self.timings])
        if gains.max() < math.log(self.criterion.least_factor):
            self.alive = [DEFAULTS]
            raise MilpkitError(
                f"No setting got clearly further than the defaults in {len(self.cases)} tries. "
                "A longer --time-limit may tell them apart."
            )

    def _catch_up(self, settings: Sequence[Setting], cases: int) -> None:
        missing = [(setting, k) for setting in settings for k in range(len(self.timings[setting]), cases)]
        attempts = [self.cases[k].attempt(setting, self._cap(k)) for setting, k in missing]
        for (setting, k), timing in zip(missing, self.bench.solve(attempts), strict=True):
            self.timings[setting].append(timing)
            if timing.went_wrong:
                self._reject(setting, timing.reason.rstrip(".") or timing.status)
            elif self.bench.disagree(timing, self.timings[self.pacemakers[k]][k]):
                self._reject(self._mistaken({setting, self.pacemakers[k]}, k), "it changed an optimum")

    def _mistaken(self, settings: set[Setting], k: int) -> Setting:
        """The defaults are taken at their word. Else the worse optimum is wrong, as solutions are checked."""
        sign = 1 if self.cases[k].instance.sense == "min" else -1
        optima = {setting: self.timings[setting][k].objective for setting in settings - {DEFAULTS}}
        return max(optima, key=lambda setting: math.inf if (own := optima[setting]) is None else sign * own)

    def _reject(self, setting: Setting, why: str) -> None:
        if setting != DEFAULTS and setting not in self.rejected:
            self.rejected.add(setting)
            log.warning("Rejected %s: %s.", ", ".join(map("=".join, setting)), why)

    def _pace(self, k: int) -> float:
        return self.timings[self.pacemakers[k]][k].seconds

    def _cap(self, k: int) -> float:
        """Never short of the pacemaker's time by much, lest a leader's luck cut off all its rivals."""
        by_pace = (DEFAULTS_CAP if self.pacemakers[k] == DEFAULTS else LEADER_CAP) * self._pace(k)
        by_leader = [LEADER_CAP * timing.seconds for timing in self.timings[self.leader][k : k + 1]]
        return max(min([by_pace, *by_leader]), self._pace(k) / 2) + self.shift

    def _rank(self, settings: Sequence[Setting]) -> None:
        self.alive = list(dict.fromkeys([*settings, DEFAULTS]))
        if self.cases:
            # Against the whole field, since all may beat the defaults by the largest gain that counts.
            field = list(self.alive)
            self.alive.sort(key=lambda setting: sum(self._behind(setting, other).mean() for other in field))
        # What is best on small instances is often not on large ones, so a few must live to meet those.
        is_early = self.supply.grows and len(self.cases) < SPARED_CASES
        spared = set(self.alive[:SURVIVORS]) - self.rejected if is_early else set()
        self.alive = [setting for setting in self.alive if setting in spared or self._may_win(setting)]

    def _may_win(self, setting: Setting) -> bool:
        behind = self._behind(setting, self.leader)
        # A seed alone can triple a solve. The portfolio has earned more patience than a proposal.
        if setting in self.rejected or len(behind) < (3 if setting in self.portfolio else 2):
            return setting not in self.rejected
        variance = (3 * SCATTER**2 + len(behind) * behind.var()) / (len(behind) + 2)
        return bool(behind.mean() <= STANDARD_ERRORS * math.sqrt(variance / len(behind)))

    def _behind(self, setting: Setting, other: Setting) -> np.ndarray:
        """The other's gain over the setting, on each case that both have met."""
        pairs = zip(self.timings[setting], self.timings[other], strict=False)
        return np.array([self.criterion.gain(mine, theirs) for mine, theirs in pairs])

    @property
    def _is_settled(self) -> bool:
        """Whether the leader has no rival but the defaults, which it will meet in the confirmation."""
        return bool(self.cases) and set(self.alive[1:]) <= {DEFAULTS}

    @property
    def _progress(self) -> float:
        return (self.bench.spent - self.start) / self._length

    @property
    def _length(self) -> float:
        return max(self.bench.limit - self.start, 1e-9)

    @property
    def _lead(self) -> float:
        """The leader's speed-up, once enough cases show it. At a time limit, all take equally long."""
        is_known = not self.real.criterion.time_limit and len(self.cases) >= FIRST_CASES
        return (is_known and self.factor(self.leader)) or 1.0

    @property
    def _affordable(self) -> int:
        """How many settings may go on. This thins the field where cases cannot be made cheaper."""
        seconds = statistics.fmean(map(self._pace, range(len(self.cases)))) + self.shift
        return max(int(FIELD_SHARE * (self.bench.limit - self.bench.spent) / seconds), 2)

    def _aim(self, speedup: float = 1.0) -> float:
        """The next case's time for a pacemaker with this speed-up. Never more than on the user's files."""
        affordable = CASE_SHARE * self._length / max(len(self.alive), SURVIVORS)
        return max(min(affordable, self.real.usual / speedup), LEAST_AIM)
