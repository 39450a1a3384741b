"""Do the settings from `configure --time-limit` narrow the gap of files that it never saw?

python benchmarks/time_limit.py OUT GROUP... [--time-limit 10] [--search-on generated]

Each group is a folder whose last file is left out, or one with the subfolders `targets` and `future`.
The budget is 60 limits. What is left out is solved with two seeds both ways. The search resumes.
"""

import argparse
import itertools
import math
import statistics
from pathlib import Path

import milpkit

SEEDS, LEAST_GAP = (1, 2), 1e-4


def gap(files: list[Path], time_limit: float, parameters: dict[str, str]) -> float:
    """The geometric mean over the files and seeds, which is infinite if one solve finds no solution."""
    solver, gaps = milpkit.Toolkit().load_solver(), []
    for instance, seed in itertools.product(map(milpkit.read, files), SEEDS):
        result = solver.solve(instance, milpkit.SolveSettings(time_limit, seed=seed, parameters=parameters))
        if not result.objective or result.bound is None:
            return math.inf
        gaps.append(max(abs(result.objective - result.bound) / abs(result.objective), LEAST_GAP))
    return statistics.geometric_mean(gaps)


def targets_and_left_out(group: Path) -> tuple[list[Path], list[Path]]:
    if (group / "future").is_dir():
        return sorted((group / "targets").iterdir()), sorted((group / "future").iterdir())
    *targets, last = sorted(group.iterdir())
    return targets, [last]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("groups", type=Path, nargs="+")
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--search-on")
    options = parser.parse_args()
    limit = options.time_limit
    for group in options.groups:
        targets, left_out = targets_and_left_out(group)
        found = milpkit.configure(
            targets,
            out=options.out / group.name,
            time_limit=limit,
            budget=60 * limit,
            search_on=options.search_on,
        )
        print(f"{group.name}: {found.reason}", flush=True)
        if found.parameters:
            default, tuned = gap(left_out, limit, {}), gap(left_out, limit, found.parameters)
            print(
                f"{group.name}: the gap of what was left out goes from {default:.3%} to {tuned:.3%}.",
                flush=True,
            )


if __name__ == "__main__":
    main()
