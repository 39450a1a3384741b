"""How near tuning comes, on the paper's twelve seed classes.

    python benchmarks/tuning.py FOLDER [target] [maximise] [diverse] [--only NAME] [--jobs J]

- target: aim at 3 s with at most 40 trials, then solve 10 fresh seeds;
- maximise: search until a trial reaches a 20 s limit, in at most 50;
- diverse: accept 32 instances that take over 0.1 s, with each solve cut off at 3 s.

The first two run all twelve classes on HiGHS and three on SCIP. Times are CPU seconds on one thread. The
whole takes about an hour of them; each run resumes from FOLDER, so the script can be stopped at any time.
"""

import argparse
import json
import statistics
from pathlib import Path
from typing import Any

import milpkit

CLASSES = (
    "set-cover",
    "combinatorial-auction",
    "max-sat",
    "independent-set",
    "generalized-independent-set",
    "multiple-knapsack",
    "generalized-assignment",
    "facility-location",
    "multicommodity-flow",
    "fixed-charge-network-flow",
    "tsp",
    "vehicle-routing",
)
ON_SCIP = ("set-cover", "facility-location", "independent-set")
DIVERSE = ("fixed-charge-network-flow", "tsp", "generalized-assignment", "vehicle-routing")
PAIRS = [(name, "highs") for name in CLASSES] + [(name, "scip") for name in ON_SCIP]


def searched(run: milpkit.Run) -> list[dict[str, Any]]:
    entries = map(json.loads, (run.folder / "trials.jsonl").read_text().splitlines())
    return [entry for entry in entries if entry["stage"] == "search"]


def target(seconds: float, **arguments: Any) -> dict[str, Any]:
    run = milpkit.tune(solve_time=seconds, trials=40, confirm=10, **arguments)
    trials, median = searched(run), (run.tuning or {})["median"]
    return {
        "trials": len(trials),
        "best_error": min(abs(t["effort"] / seconds - 1) for t in trials if t["outcome"] == "solved"),
        "fresh_median": median,
        "within_1.5x": 1 / 1.5 <= median / seconds <= 1.5,
    }


def maximise(**arguments: Any) -> dict[str, Any]:
    trials = searched(
        milpkit.tune(time_limit=20, trials=50, confirm=0, options={"bo.repeats": 1}, **arguments)
    )
    return {
        "trials": len(trials),
        "longest": max(trial["effort"] or 0 for trial in trials),
        "nonzeros": trials[-1]["nonzeros"],
        "at_limit": any(trial["outcome"] == "limit" for trial in trials),
    }


def diverse(**arguments: Any) -> dict[str, Any]:
    options = {"diverse.trivial": 0.1}
    run = milpkit.tune(tuner="diverse", time_limit=3, size_limit=500_000, options=options, **arguments)
    nonzeros = [milpkit.read(file).size.nonzeros for file in run.files]
    seconds = (run.tuning or {})["kept"]
    return {
        "trials": len(searched(run)),
        "accepted": len(nonzeros),
        "nonzeros_span": max(nonzeros) / min(nonzeros),
        "time_span": max(seconds) / min(seconds),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=["target", "maximise", "diverse"])
    parser.add_argument("--only", action="append", help="a class; repeat for several")
    parser.add_argument("--seconds", type=float, default=3.0, help="the target")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    parts = {
        "target": (lambda **arguments: target(given.seconds, **arguments), PAIRS),
        "maximise": (maximise, PAIRS),
        "diverse": (diverse, [(name, "highs") for name in DIVERSE]),
    }
    for part in given.parts:
        measure, pairs = parts[part]
        rows = []
        for name, solver in pairs:
            if name in (given.only or CLASSES):
                out = given.folder / f"{part}-{name}-{solver}"
                row = measure(out=out, formulation=name, solver=solver, library="builtin", jobs=given.jobs)
                print(part, name, solver, *(f"{key}={value:.4g}" for key, value in row.items()), flush=True)
                rows.append(row)
        if rows:
            print(part, "mean", *(f"{key}={statistics.mean(r[key] for r in rows):.4g}" for key in rows[0]))


if __name__ == "__main__":
    main()
