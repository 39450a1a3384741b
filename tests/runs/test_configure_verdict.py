"""How often `configure` keeps a setting, with solve times drawn at random in place of solves."""

from types import SimpleNamespace

import numpy as np
import pytest

from milpkit import Target
from milpkit.testing.instances import knapsack
from milpkit_plugins.commands.configure.bench import Bench, OutOfBudget
from milpkit_plugins.commands.configure.cases import Timing
from milpkit_plugins.commands.configure.confirmation import Confirmation
from milpkit_plugins.commands.configure.criteria import Speed
from milpkit_plugins.commands.configure.evidence import evidence_of
from milpkit_plugins.commands.configure.outcome import verdict_of

TARGETS = [Target(str(seed), knapsack(seed, 2, 8)) for seed in range(5)]
SEED_SCATTER = 0.3


class Simulated(Bench):
    """Each file has its own time and speed-up, which each seed scatters. A held seed repeats its solve."""

    def __init__(self, rng, seconds, speedup, file_scatter, held):
        self.workers, self.gap, self.held = SimpleNamespace(slots=5), 1e-4, held
        self.budget, self.limit, self.spent = 300.0, 300.0, 0.0
        self.rng, self.files, self.solves = rng, {}, {}
        self.new_file = lambda: (seconds * rng.lognormal(0, 0.5), speedup * rng.lognormal(0, file_scatter))

    def solve(self, attempts):
        timings = []
        for case, setting, cap in attempts:
            if cap > self.limit - self.spent:
                raise OutOfBudget
            usual, speedup = self.files[case.name] = self.files.get(case.name) or self.new_file()
            drawn = usual / (speedup if setting else 1) * self.rng.lognormal(0, SEED_SCATTER)
            seconds = self.solves.setdefault((case.name, setting, self.held.get("seed", case.seed)), drawn)
            self.spent += min(seconds, cap)
            timings.append(Timing("optimal", seconds, 1.0) if seconds <= cap else Timing("capped", cap))
        return timings


def share_kept(runs, files, seconds, speedup=1.0, file_scatter=0.0, held=()):
    rng, kept = np.random.default_rng(0), 0
    for _ in range(runs):
        bench = Simulated(rng, seconds, speedup, file_scatter, dict(held))
        confirmation = Confirmation(bench, TARGETS[:files], Speed())
        bench.spent = bench.budget - confirmation.reserve(speedup)  # The search has taken all that it may.
        kept += verdict_of(confirmation.judge((("some", "setting"),)), Speed())[0] != "defaults"
        assert bench.spent <= bench.budget
    return kept / runs


@pytest.mark.parametrize(
    ("files", "seconds", "held"), [(1, 2, {}), (5, 0.3, {}), (5, 2, {}), (5, 6, {}), (5, 0.3, {"seed": 7})]
)
def test_a_setting_that_does_nothing_is_seldom_kept(files, seconds, held):
    assert share_kept(300, files, seconds, held=held) < 0.05


def test_more_seeds_confirm_a_small_gain():
    assert share_kept(100, 5, 0.3, speedup=1.25) > 0.9
    assert share_kept(100, 5, 2, speedup=1.5, file_scatter=0.3) > 0.8


def test_a_large_gain_is_confirmed_with_less_of_the_budget():
    bench = Simulated(np.random.default_rng(0), 6, 4, 0.3, {})
    confirmation = Confirmation(bench, TARGETS, Speed())
    assert confirmation.reserve(4) < 0.6 * confirmation.reserve(1.2)
    assert share_kept(100, 5, 6, speedup=4, file_scatter=0.3) > 0.95


def test_the_verdict_follows_the_interval_and_the_seeds():
    def verdict(*gains, seeds=1):
        files = {str(k): [gain] * seeds for k, gain in enumerate(gains)}
        return verdict_of(evidence_of(files, Speed()), Speed())[0]

    assert verdict(0.5, 0.6, 0.7) == "faster"
    assert verdict(-0.1, 0.3, 0.7, seeds=5) == "probably faster"
    assert verdict(-0.1, 0.3, 0.7) == verdict(-0.6, 0.3, 1.2, seeds=20) == "defaults"
    assert verdict(-0.1, 0.0, 0.1) == verdict(0.9) == verdict() == "defaults"
