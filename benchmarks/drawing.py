"""The CPU time of one more instance, over that of reading and writing it.

    python benchmarks/drawing.py models FOLDER [--scale 4] [--only NAME]
    python benchmarks/drawing.py growth FOLDER/NAME

FOLDER has NAME/targets, as the judges' data/models does. An instance is drawn, checked against the facts,
shown feasible and rendered, as a run does it. The solver runs in this process, so that its time counts, and
draws that are skipped count too. `growth` gives the time and the memory at 100,000 and 1M nonzeros.
"""

import argparse
import itertools
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import milpkit
from milpkit.runs.candidates import Maker
from milpkit.runs.draws import Draw
from milpkit.runs.job import Output
from milpkit.runs.planning import inspector_of
from milpkit_plugins.solvers.points import PointCarrier

COUNT = 10


def instances(folder: Path, scale: float) -> tuple[Iterator[bytes], int]:
    """The files of a run, and after how many it has used each of its settings."""
    toolkit, targets = milpkit.Toolkit(), milpkit.load_targets(folder / "targets")
    plan = milpkit.plan(targets, toolkit, scale=scale, probes=False)
    inspector = inspector_of(plan, targets, toolkit)
    maker = Maker(
        plan.formulation,
        toolkit,
        Output(""),
        toolkit.load_solver(),
        inspector=inspector,
        find_point=PointCarrier().find,
    )
    made = (maker(Draw(values, seed)) for seed, values in enumerate(itertools.cycle(plan.settings)))
    return (each.files["instances"] for each in made if not each.rejection), len(plan.settings)


def seconds_for_one(files: Iterator[bytes], count: int) -> tuple[float, list[bytes]]:
    started = time.process_time()
    made = list(itertools.islice(files, count))
    return (time.process_time() - started) / count, made


def reading_and_writing(files: list[bytes]) -> tuple[float, int]:
    """The mean seconds and nonzeros."""
    times, sizes = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for number, content in enumerate(files):
            (path := Path(scratch, f"{number}.mps")).write_bytes(content)
            started = time.process_time()
            milpkit.write(instance := milpkit.read(path), path.with_stem(f"{number}-again"))
            times.append(time.process_time() - started)
            sizes.append(instance.size.nonzeros)
    return statistics.mean(times), round(statistics.mean(sizes))


def models(folders: list[Path], scale: float) -> None:
    ratios = []
    for folder in folders:
        files, settings = instances(folder, scale)
        reading_and_writing(seconds_for_one(files, settings)[1][:1])  # Each learns or imports on first use.
        seconds, made = seconds_for_one(files, COUNT)
        plain, nonzeros = reading_and_writing(made)
        ratios.append(seconds / plain)
        print(f"{folder.name:20} {nonzeros:7} nonzeros {seconds:6.3f} s {ratios[-1]:5.1f}x", flush=True)
    print(f"median {statistics.median(ratios):.1f}x, worst {max(ratios):.1f}x")


def growth(folder: Path) -> None:
    own = statistics.median(each.instance.size.nonzeros for each in milpkit.load_targets(folder / "targets"))
    for wanted in (100_000, 1_000_000):
        files, _ = instances(folder, wanted / own)
        first, _ = seconds_for_one(files, 1)
        seconds, made = seconds_for_one(files, 2)
        tracemalloc.start()
        next(files)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        plain, nonzeros = reading_and_writing(made)
        further = f"each further {seconds:6.2f} s {seconds / plain:5.1f}x, {megabytes:.0f} MB in arrays"
        print(f"{nonzeros:8} nonzeros: the first {first:6.2f} s, {further}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("models", "growth"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=4.0)
    parser.add_argument("--only", default="*")
    given = parser.parse_args()
    if given.what == "growth":
        growth(given.folder)
    else:
        models(sorted(path.parent for path in given.folder.glob(f"{given.only}/targets")), given.scale)
