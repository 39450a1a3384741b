"""A make-believe solver whose time depends on its settings, and a generator that needs no fitting."""

import math
import zlib
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import cloudpickle
import numpy as np
import toy_runs

import milpkit
from milpkit import MilpkitError, Option, SolveResult, SolverSpace
from milpkit.workers.child import attempt

REAL_WEIGHT = 5000
"""The tests' own files have heavier items than this, and generated instances lighter ones."""


class Sacks(milpkit.Formulation):
    name = family = description = reference = "sacks"
    parameters = (milpkit.Parameter("items", "size", 10, 2, 1000),)

    def make(self, values, rng):
        instance = toy_runs.knapsack(rng, values["items"])[0].build()
        return replace(instance, cost=rng.integers(1, 100, values["items"]))  # Something to learn from.

    def source(self):
        return "import toy_settings\nFORMULATION = toy_settings.Sacks()\n"

    def fit(self, targets, scale):
        return [{"items": max(round(scale * targets[0].size.variables), 2)}]


class Tunable:
    """`lean` and `hidden` help, and no portfolio has `hidden`. `cheat` is fastest, but wrong.

    At a time limit, the gap grows with the time that is still needed.
    """

    version = "1"
    cpu_share = 1

    def __init__(self, on_real="", patience=math.inf):
        self.on_real, self.patience = on_real, patience

    def space(self):
        choices = dict.fromkeys(("lean", "hidden", "slow", "cheat", "broken"), ("no", "yes"))
        portfolio = [{name: "yes"} for name in ("slow", "cheat", "broken", "lean")]
        return SolverSpace(choices, portfolio, "toy.txt", lambda given: "".join(f"{n}\n" for n in given))

    def solve(self, instance, settings):
        on, real = settings.parameters, instance.matrix.data.max() > REAL_WEIGHT
        if "broken" in on:
            raise MilpkitError("It broke.")
        if instance.row_upper.min() < 0:
            return SolveResult("infeasible", None, None, 0.0, 0.0, 0, 0.0)
        factors = {"lean": 0.5, "twin": 0.5, "hidden": 0.6, "slow": 2.0, "cheat": 0.1}
        seconds = (instance.size.variables / 20) ** 2 * np.prod([factors[name] for name in on])
        noise = np.random.default_rng(zlib.crc32(f"{instance.digest()} {settings.seed} {on}".encode()))
        seconds *= noise.lognormal(0, 0.1) * (5 if on and real and self.on_real == "slow" else 1)
        point = np.zeros(instance.size.variables)
        point[instance.matrix.data.argmin()] = not (
            "cheat" in on or (on and real and self.on_real == "wrong")
        )
        optimum, limit = instance.objective(point), settings.time_limit or self.patience
        if seconds <= limit:
            return SolveResult("optimal", optimum, optimum, seconds, float(seconds), 1, 1.0, point)
        gap = (seconds / limit - 1) / 100
        bound = optimum * (1 + gap)  # Sacks are maximised.
        return SolveResult("time-limit", optimum, bound, limit, limit * self.cpu_share, 1, 1.0, point)


class Inline:
    """An executor that saves the tests the start of a process. It enforces no limit."""

    slots = 1

    def __init__(self, jobs):
        pass

    def job(self, function, limits):
        return nullcontext(lambda item: partial(attempt, cloudpickle.loads(function)[1], item))

    def result(self, future, timeout):
        return future()

    def close(self):
        pass


@milpkit.hookimpl
def milpkit_executors():
    return [milpkit.Plugin("inline", "Runs in this process", "toy_settings:Inline")]


@milpkit.hookimpl
def milpkit_solvers():
    on_real = Option("on_real", "", "What any setting is on the real files: slow or wrong.")
    patience = Option("patience", math.inf, "Stands in for a cap, which a made-up time would not meet.")
    return [milpkit.Plugin("tunable", "Makes its times up", "toy_settings:Tunable", (on_real, patience))]
