"""The CPU seconds that `generate --solve-time` spends on a few instances.

    python benchmarks/ordering.py [--seconds T] [--seed S] [FORMULATION...]

It orders seven instances of each formulation, and counts the whole command with its workers. Each instance
is then solved again, to see how many are still within the band.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import milpkit

COUNT, TOLERANCE = 7, 0.5


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def order(name: str, seconds: float, seed: int) -> str:
    with tempfile.TemporaryDirectory() as out:
        flags = f"--formulation {name} -n {COUNT} --solve-time {seconds} --seed {seed}".split()
        before = cpu_seconds()
        command = [sys.executable, "-m", "milpkit", "-q", "generate", *flags, "-o", out]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        spent = cpu_seconds() - before
        trials = json.loads(Path(out, "run.json").read_text())["tuning"]["trials"]
        again = sorted(milpkit.solve(file).cpu_seconds for file in Path(out).glob("instances/*"))
    inside = sum(seconds / (1 + TOLERANCE) <= time <= seconds * (1 + TOLERANCE) for time in again)
    times = f"{again[0]:.2f} to {again[-1]:.2f} s"
    return f"{spent:.0f} CPU s, {trials} trials; solved again, {inside} of {COUNT} in the band ({times})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=["combinatorial-auction"])
    parser.add_argument("--seconds", type=float, default=3.0)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for name in given.names:
        print(f"{name}: {order(name, given.seconds, given.seed)}", flush=True)
