"""Does `report` pass real files, and catch near copies of the targets?

    python benchmarks/report_checks.py FOLDER

Each FOLDER/*/*/targets is a model. Its other real files are in `future` beside it, or are its last two.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import milpkit
from milpkit_plugins.structure.selection import shuffled, unnamed


def nudged(instance):
    cost = instance.cost.copy()
    cost[abs(cost).argmax()] += 1
    return replace(instance, cost=cost)


def reordered(instance):
    return shuffled(unnamed(instance), np.random.default_rng(0))


def failures(targets, others):
    checks = milpkit.report(targets, others, probe=False, scores=False)["checks"]
    return [check["name"] for check in checks if check["passed"] is False]


def main(data):
    rows = []
    for folder in sorted(Path(data).glob("*/*/targets")):
        targets, future = [t.instance for t in milpkit.load_targets(folder)], folder.with_name("future")
        targets, real = (targets, future) if future.exists() else (targets[:-2], targets[-2:])
        failed, copies = failures(targets, real), list(map(nudged, targets[:2]))
        caught = ["novelty" in failures(targets, group) for group in (copies, list(map(reordered, copies)))]
        rows.append([not failed, *caught])
        print(f"{folder.parent.name:20} real files fail: {', '.join(failed) or 'nothing'}; caught: {caught}")
    for what, count in zip(
        ("real files pass", "copies caught", "reordered too"), np.sum(rows, 0), strict=True
    ):
        print(f"{what}: {count} of {len(rows)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
