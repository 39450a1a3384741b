"""CPU time and peak memory of reading and writing model files, beside HiGHS's.

    python benchmarks/reading.py [--nonzeros 1000000 10000000] [--formats mps lp]

The model has 20 nonzeros a column, all different, and HiGHS writes the file. Each reading runs in a fresh
process: its time is the best of three without imports, and its memory is the whole process's peak.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import highspy
import numpy as np
from scipy import sparse

import milpkit

PER_COLUMN = 20


def random_instance(nonzeros: int) -> milpkit.Instance:
    rng = np.random.default_rng(0)
    columns, rows = nonzeros // PER_COLUMN, nonzeros // 50
    matrix = sparse.random_array((rows, columns), density=PER_COLUMN / rows, rng=rng, format="csr")
    no_lower, zeros = np.full(rows, -np.inf), np.zeros(columns)
    integral = np.arange(columns) < columns // 2
    return milpkit.Instance(
        matrix, no_lower, rng.random(rows), zeros, zeros + 9, integral, rng.random(columns)
    )


def seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def highs_read(path: Path) -> highspy.Highs:
    highs = highspy.Highs()
    highs.silent()
    if highs.readModel(str(path)) == highspy.HighsStatus.kError:
        raise RuntimeError(f"HiGHS cannot read {path}")
    return highs


def writing(nonzeros: int, path: Path) -> tuple[float, float]:
    instance, write = random_instance(nonzeros), milpkit.write
    ours = seconds(lambda: write(instance, path))
    highs = highs_read(path)
    return ours, seconds(lambda: highs.writeModel(str(path)))


def reading(reader: Callable[[Path], object], path: Path) -> tuple[float, float]:
    first = seconds(lambda: reader(path))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return min(first, *(seconds(lambda: reader(path)) for _ in range(2))), megabytes


def in_fresh_process(function: Callable[..., tuple[float, float]], *arguments: Any) -> tuple[float, float]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nonzeros", type=int, nargs="+", default=[1_000_000, 10_000_000])
    parser.add_argument("--formats", nargs="+", choices=["mps", "lp"], default=["mps"])
    arguments = parser.parse_args()
    for format in arguments.formats:
        for nonzeros in arguments.nonzeros:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"model.{format}")
                our_write, highs_write = in_fresh_process(writing, nonzeros, path)
                ours, our_memory = in_fresh_process(reading, milpkit.read, path)
                theirs, their_memory = in_fresh_process(reading, highs_read, path)
                print(f"{format}, {nonzeros:,} nonzeros, {path.stat().st_size / 1e6:.0f} MB")
                print(
                    f"  read   {ours:.2f} s, {our_memory:.0f} MB; HiGHS {theirs:.2f} s, {their_memory:.0f} MB"
                )
                print(f"  write  {our_write:.2f} s; HiGHS {highs_write:.2f} s")
                print(f"  reading takes {ours / theirs:.2f} times HiGHS's time", flush=True)


if __name__ == "__main__":
    main()
