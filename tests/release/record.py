"""Writes what the tests beside it hold later versions to. Run it once, with the release itself installed:

    cd tests/release/VERSION && PYTHONPATH=.:plugin-template/src python ../record.py

The folder's plugin template, released_plugin.py and scripts are its inputs. Nothing there changes afterwards.
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import milpkit_example
import numpy as np
import released_plugin

import milpkit

RUNS = {
    "fitted": "generate targets/warehouses -n 2 --solutions --graphs",
    "given": "generate --formulation set-cover --set rows=12 --set columns=20 -n 2 --format lp --compress",
    "derived": "generate targets/strangers -n 2 --seed 3 --solutions",
    "banded": "generate --formulation multidimensional-knapsack --set items=12 --work 20 --trials 2 -n 2",
    "tuned": "tune --formulation multidimensional-knapsack --set items=12 --work 25 --trials 2 --confirm 2",
    "scripts": "generate --library scripts:scripts --formulation sack -n 2",
}


def stranger(seed):
    """A model that is in no library."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    x, y = model.integer((4, 4), -3, 9), model.continuous(4, -5, 50)
    model.maximize((rng.integers(-20, 90, (4, 4)) * x).sum() - y.sum())
    model.add((rng.integers(2, 9, (4, 4)) * x).sum(axis=0) - 2.5 * y == rng.integers(20, 60, 4))
    model.add((rng.integers(-9, 9, (4, 4)) * x).sum(axis=1) <= rng.integers(20, 60, 4))
    return model.build()


def main():
    warehouses = milpkit.library_show("facility-location")
    for seed in (1, 2):
        target = warehouses.build({"facilities": 4, "customers": 8}, 1000 + seed)
        milpkit.write(target, f"targets/warehouses/{seed}.mps")
        milpkit.write(stranger(seed), f"targets/strangers/{seed}.lp")
    for name, line in RUNS.items():
        subprocess.run(
            [sys.executable, "-m", "milpkit", *shlex.split(line), "-o", f"runs/{name}"], check=True
        )
    subprocess.run([sys.executable, "runs/given/formulation.py", "-o", "runs/rebuilt"], check=True)
    for lock in Path("runs").glob("*/.lock"):
        lock.unlink()
    Path("commands.json").write_text(json.dumps(RUNS, indent=2) + "\n")
    milpkit.register(milpkit_example)
    milpkit.register(released_plugin)
    milpkit.library_index("released-indexed", embedder="example", out="index.npz")
    milpkit.embed("targets/warehouses", embedder="example", out="embeddings.npz")


if __name__ == "__main__":
    main()
