"""The share of a folder's scripts that index, and that generate one instance shown feasible.

    python benchmarks/scripts.py FOLDER RESULTS.jsonl [--count 200] [--seed 0]

Each script's result is appended to RESULTS.jsonl, and the same command resumes; `--summary` only reports.
Scripts refused as nonlinear are left out of the share. Any other failure counts against it.
"""

import argparse
import json
import logging
import os
import random
import shutil
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path

import milpkit

GENERATE_CPU_SECONDS = 120  # In this process, so mostly the solver's; `generate` alone would try 20 seeds.


class OutOfTime(BaseException):
    pass


def give_up(*_: object) -> None:
    raise OutOfTime(f"no instance was shown feasible in {GENERATE_CPU_SECONDS} s of CPU time")


def try_script(path: Path, scratch: Path) -> tuple[str, str]:
    """The outcome and its reason."""
    os.environ["MILPKIT_CACHE"] = str(scratch / "cache")
    shutil.copy(path, scratch)
    library = f"scripts:{scratch}"
    index = milpkit.library_index(library, embedder="profile")
    if not index["indexed"]:
        why = next(iter(index["failed"].values()), "not listed")
        return "nonlinear" if "is not linear" in why or "nonlinear objective" in why else "not indexed", why
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, GENERATE_CPU_SECONDS)
    try:
        milpkit.generate(formulation=path.stem, library=library, count=1, out=scratch / "out")
    except (milpkit.MilpkitError, OutOfTime) as error:
        return "not generated", str(error)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "generated", "by the " + json.loads((scratch / "out/manifest.jsonl").read_text())["feasibility"]


def report(results: list[dict]) -> None:
    for result in results:
        if result["outcome"].startswith("not"):
            print(f"{result['script']}: {result['outcome']}: {result['why'][:200]}")
    counts = Counter(result["outcome"] for result in results)
    linear = len(results) - counts["nonlinear"]
    print(f"{len(results)} scripts: {dict(counts)}")
    share = counts["generated"] / max(linear, 1)
    print(f"{counts['generated']} of {linear} linear ones index and generate: {share:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--summary", action="store_true")
    arguments = parser.parse_args()
    logging.getLogger("milpkit").setLevel(logging.ERROR)

    names = sorted(path.relative_to(arguments.folder).as_posix() for path in arguments.folder.rglob("*.py"))
    random.Random(arguments.seed).shuffle(names)
    drawn = names[: arguments.count]
    arguments.results.touch()
    done = {
        result["script"]: result for result in map(json.loads, arguments.results.read_text().splitlines())
    }
    for name in () if arguments.summary else (name for name in drawn if name not in done):
        started = time.perf_counter()
        with tempfile.TemporaryDirectory() as scratch:
            outcome, why = try_script(arguments.folder / name, Path(scratch))
        done[name] = {
            "script": name,
            "outcome": outcome,
            "why": why,
            "seconds": time.perf_counter() - started,
        }
        with arguments.results.open("a") as file:
            print(json.dumps(done[name]), file=file)
    report([done[name] for name in drawn if name in done])


if __name__ == "__main__":
    main()
