"""CPU time and peak memory of reading and writing model files, beside HiGHS's.

    python benchmarks/reading.py [--nonzeros 1000000 10000000] [--formats mps lp] [--shapes long short]

A `long` model has 50 nonzeros a row, all different, and no names. A `short` one has 4 small whole numbers a
row, binary variables and names. The file to read is the one that HiGHS wrote. Each measurement runs in a
fresh process: its time is the best of three, and its memory is the whole process's peak.
"""

import argparse
import itertools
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


def long_rows(nonzeros: int) -> milpkit.Instance:
    rng = np.random.default_rng(0)
    columns, rows = nonzeros // 20, nonzeros // 50
    matrix = sparse.random_array((rows, columns), density=20 / rows, rng=rng, format="csr")
    no_lower, zeros = np.full(rows, -np.inf), np.zeros(columns)
    integral = np.arange(columns) < columns // 2
    return milpkit.Instance(
        matrix, no_lower, rng.random(rows), zeros, zeros + 9, integral, rng.random(columns)
    )


def short_rows(nonzeros: int) -> milpkit.Instance:
    rng = np.random.default_rng(0)
    columns, rows = nonzeros // 5, nonzeros // 4
    column = (np.arange(nonzeros) // 5 + np.arange(nonzeros) % 4 * 1000) % columns
    entries = (rng.choice([1, 1, -1, 5], nonzeros), (np.arange(nonzeros) // 4, column))
    return milpkit.Instance(
        sparse.csr_array(entries, shape=(rows, columns)),
        np.full(rows, -np.inf),
        rng.integers(0, 4, rows),
        np.zeros(columns),
        np.ones(columns),
        np.ones(columns, bool),
        rng.integers(1, 100, columns),
        row_names=[f"link({k // 500},{k % 500})" for k in range(rows)],
        column_names=[f"assign({k // 500},{k % 500})" for k in range(columns)],
    )


SHAPES = {"long": long_rows, "short": short_rows}


def seconds(action: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def highs_read(path: Path) -> highspy.Highs:
    highs = highspy.Highs()
    highs.silent()
    if highs.readModel(str(path)) == highspy.HighsStatus.kError:
        raise RuntimeError(f"HiGHS cannot read {path}")
    return highs


def writing(shape: str, nonzeros: int, path: Path) -> tuple[float, float]:
    instance, write = SHAPES[shape](nonzeros), milpkit.write
    ours = seconds(lambda: write(instance, path))
    highs = highs_read(path)
    return ours, seconds(lambda: highs.writeModel(str(path)))


def reading(reader: Callable[[Path], object], path: Path) -> tuple[float, float]:
    first = seconds(lambda: reader(path), 1)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return min(first, seconds(lambda: reader(path), 2)), megabytes


def in_fresh_process(function: Callable[..., tuple[float, float]], *arguments: Any) -> tuple[float, float]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def beside(ours: float, theirs: float) -> str:
    return f"{ours:.2f} s, {ours / theirs:.2f} times HiGHS's {theirs:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nonzeros", type=int, nargs="+", default=[1_000_000])
    parser.add_argument("--formats", nargs="+", choices=["mps", "lp"], default=["mps", "lp"])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    arguments = parser.parse_args()
    for format, shape, nonzeros in itertools.product(arguments.formats, arguments.shapes, arguments.nonzeros):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"model.{format}")
            our_write, their_write = in_fresh_process(writing, shape, nonzeros, path)
            ours, our_memory = in_fresh_process(reading, milpkit.read, path)
            theirs, their_memory = in_fresh_process(reading, highs_read, path)
            print(f"{format}, {shape} rows, {nonzeros:,} nonzeros, {path.stat().st_size / 1e6:.0f} MB")
            print(f"  read   {beside(ours, theirs)}; {our_memory:.0f} MB, HiGHS {their_memory:.0f} MB")
            print(f"  write  {beside(our_write, their_write)}", flush=True)


if __name__ == "__main__":
    main()
