"""Formulations and a make-believe solver, for testing runs without waiting for real solves."""

import os
import time
import zlib
from pathlib import Path

import numpy as np

import milpkit
from milpkit import Model, SolveResult, data, formulation, size


def knapsack(rng, items, tightness=0.5, heaviest=1000):
    weight = rng.integers(1, heaviest + 1, items)
    model = Model()
    packed = model.binary(items)
    model.maximize((weight + 1) @ packed)
    model.add(weight @ packed <= np.ceil(tightness * weight.sum()))
    return model, packed


@formulation("sack")
def sack(rng, items=size(10, 2, 100_000), tightness=data(0.5, 0.05, 0.95), heaviest=data(1000, 1, 10**6)):
    """A knapsack."""
    return knapsack(rng, items, tightness, heaviest)[0].build()


@formulation("moody")
def moody(rng, items=size(10, 2, 1000)):
    """Of every three instances, one is infeasible, one needs a solver, and one has a point."""
    model, packed = knapsack(rng, items)
    model.add(packed.sum() >= rng.choice([items + 1, 1, 0]))
    return model.build()


@formulation("fragile")
def fragile(rng, items=size(10, 2, 100_000)):
    """Takes its process down with it when large."""
    if items > 40:
        os._exit(9)
    return knapsack(rng, items)[0].build()


@formulation("unlucky")
def unlucky(rng):
    """Its process is killed once, if TOY_FUSE names a file."""
    if (fuse := Path(os.environ.get("TOY_FUSE", ""))).is_file():
        fuse.unlink()
        os.kill(os.getpid(), 9)
    return knapsack(rng, 10)[0].build()


@formulation("slow")
def slow(rng, items=size(10, 2, 1000), pause=data(0.05, 0, 100)):
    """Takes its time."""
    time.sleep(pause)
    return knapsack(rng, items)[0].build()


@formulation("split")
def split(rng, rows=size(6, 2, 10)):
    """A market split, which keeps any solver busy."""
    weights = rng.integers(0, 100, (rows, 10 * rows - 10))
    model = Model()
    chosen, slack = model.binary(weights.shape[1]), model.continuous(rows)
    model.minimize(slack.sum())
    model.add(weights @ chosen + slack == weights.sum(axis=1) // 2)
    model.start(slack, weights.sum(axis=1) // 2)
    return model.build()


class Pretend:
    """Claims a time that grows with a knapsack's items and its tightness, and scatters between instances."""

    version = "1"

    def solve(self, instance, settings):
        noise = np.random.default_rng(zlib.crc32(instance.matrix.data)).normal(0, 0.3)
        tightness = instance.row_upper[0] / instance.matrix.sum()
        seconds = float((instance.size.variables / 20) ** 2 * np.exp(noise + 6 * (tightness - 0.5)))
        nothing = np.zeros(instance.size.variables)
        return SolveResult("optimal", 0.0, 0.0, seconds, seconds, round(100 * seconds), 7 * seconds, nothing)


class Deaf:
    def solve(self, instance, settings):
        time.sleep(600)


class Library:
    def formulations(self, targets=()):
        return [sack, moody, fragile, slow, split]


@milpkit.hookimpl
def milpkit_solvers():
    return [
        milpkit.Plugin("pretend", "Makes its times up", "toy_runs:Pretend"),
        milpkit.Plugin("deaf", "Ignores its time limit", "toy_runs:Deaf"),
    ]


@milpkit.hookimpl
def milpkit_libraries():
    return [milpkit.Plugin("toy-runs", "Knapsacks with bad habits", "toy_runs:Library")]
