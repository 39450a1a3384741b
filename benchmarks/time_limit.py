"""Do the settings from `configure --time-limit` narrow the gap of a file that it never saw?

python benchmarks/time_limit.py OUT GROUP... [--search-on generated]

Each group is a folder of files. The last is left out, and solved with two seeds both ways. It resumes.
"""

import argparse
import math
import statistics
from pathlib import Path

import milpkit

TIME_LIMIT, BUDGET, SEEDS = 10, 600, (1, 2)


def gap(instance: milpkit.Instance, parameters: dict[str, str]) -> float:
    """The mean over the seeds, which is infinite if one finds no solution."""
    solver, gaps = milpkit.Toolkit().load_solver(), []
    for seed in SEEDS:
        result = solver.solve(instance, milpkit.SolveSettings(TIME_LIMIT, seed=seed, parameters=parameters))
        if result.objective and result.bound is not None:
            gaps.append(abs(result.objective - result.bound) / abs(result.objective))
        else:
            gaps.append(math.inf)
    return statistics.fmean(gaps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("groups", type=Path, nargs="+")
    parser.add_argument("--search-on")
    options = parser.parse_args()
    for group in options.groups:
        *targets, left_out = sorted(group.iterdir())
        found = milpkit.configure(
            targets,
            out=options.out / group.name,
            time_limit=TIME_LIMIT,
            budget=BUDGET,
            search_on=options.search_on,
        )
        print(f"{group.name}: {found.reason}", flush=True)
        if found.parameters:
            instance = milpkit.read(left_out)
            default, tuned = gap(instance, {}), gap(instance, found.parameters)
            print(f"{group.name}: the gap of {left_out.name} goes from {default:.3%} to {tuned:.3%}.")


if __name__ == "__main__":
    main()
