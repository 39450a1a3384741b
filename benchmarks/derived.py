"""Are derived instances new, as hard as their targets, and alike at other sizes?

    python benchmarks/derived.py FILE...

The files of one folder are a group. Those that HiGHS solves within 60 s of CPU time are its targets. Three
instances are derived from them and solved, and one more is built at each of the scales 0.5 and 4.
"""

import math
import sys
import time
from collections import defaultdict
from functools import partial
from itertools import combinations, product
from pathlib import Path

import numpy as np

import milpkit

INSTANCES = 3
TARGET_SECONDS = 60
TIME_FACTOR = 3
SCALES = (0.5, 4)
toolkit = milpkit.Toolkit()


def optimum(instance, seconds, workers):
    solve = partial(toolkit.load_solver().solve, settings=milpkit.SolveSettings())
    [result] = workers.map(solve, [instance], cpu_limit=seconds)
    if not isinstance(result, milpkit.Failure):
        return result if result.status == "optimal" else None
    if result.kind != "cpu":
        sys.exit(f"The solver failed: {result.reason}")
    return None


def same_decisions(first, second):
    """Only the integer variables are compared, since the others may just follow the data."""
    (a, x), (b, y) = first, second
    return np.array_equal(x.solution[a.integral].round(), y.solution[b.integral].round())


def scales_well(formulation, scale):
    template, instance = formulation.templates[0], formulation.build({"scale": scale})
    on_size = abs(instance.size.nonzeros / template.size.nonzeros / scale - 1) <= 0.25
    likeness = milpkit.signature(instance).likeness(milpkit.signature(template))
    return instance.is_feasible(instance.point) and on_size and likeness >= 0.8


def measure(name, files, workers):
    tried = [(target, optimum(target, TARGET_SECONDS, workers)) for target in map(milpkit.read, files)]
    if not (old := [(target, result) for target, result in tried if result]):
        print(f"{name:28} no target is solved in {TARGET_SECONDS} s")
        return None
    targets, times = [target for target, _ in old], [result.cpu_seconds for _, result in old]
    [formulation] = toolkit.make("library", "derived").tailor(targets)
    settings, started = formulation.fit(targets, 1), time.process_time()
    made = [formulation.build(settings[seed % len(settings)], seed) for seed in range(INSTANCES)]
    building = (time.process_time() - started) / INSTANCES
    results = [optimum(instance, TIME_FACTOR * max(times) + 3, workers) for instance in made]
    new = [(instance, result) for instance, result in zip(made, results, strict=True) if result]
    seconds = [result.cpu_seconds if result else math.inf for result in results]
    verdicts = {
        "new optima": not any(same_decisions(*pair) for pair in [*product(new, old), *combinations(new, 2)]),
        "time within 3x": min(times) / TIME_FACTOR <= np.median(seconds) <= max(times) * TIME_FACTOR,
        **{f"scale {scale}": scales_well(formulation, scale) for scale in SCALES},
    }
    solving = " ".join(f"{value:.2f}" for value in seconds)
    missed = ", ".join(check for check, passed in verdicts.items() if not passed)
    print(
        f"{name:28} targets {min(times):.2f}-{max(times):.2f} s, derived {solving} s, "
        f"built in {building:.2f} s{'; misses ' + missed if missed else ''}",
        flush=True,
    )
    return verdicts


def main():
    groups = defaultdict(list)
    for file in map(Path, sys.argv[1:]):
        groups[file.parent.name].append(file)
    with milpkit.Workers() as workers:
        rows = [row for name, files in groups.items() if (row := measure(name, files, workers))]
    if not rows:
        sys.exit(__doc__)
    for check in rows[0]:
        print(f"{check}: {sum(row[check] for row in rows)} of {len(rows)} groups")


if __name__ == "__main__":
    main()
