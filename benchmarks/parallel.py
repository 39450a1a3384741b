"""How much faster `generate` is with two jobs than with one, and its peak memory against -n.

    python benchmarks/parallel.py [COUNT] [ROWS]

Times are by the clock, for the whole command, so run it on an idle machine. The instances are set covers
with 1,000 columns and 50 nonzeros in each of ROWS (1,000) rows. It takes about a minute.
Starting Python is a fixed cost, which `-n 1` shows; the smaller the instances, the more it lowers the ratio.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

SHAPE = ("--formulation", "set-cover", "--set", "columns=1000", "--set", "density=0.05")


def measure(count: int, jobs: int, rows: int) -> tuple[float, float]:
    """The seconds taken, and the greatest memory of all the processes together, in MB."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "milpkit", "-q", "generate", *SHAPE, "--set", f"rows={rows}"]
        command += ["-n", str(count), "--jobs", str(jobs), "-o", out]
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            with contextlib.suppress(psutil.TimeoutExpired):
                if process.wait(0.25):
                    sys.exit("milpkit generate failed.")
        return time.perf_counter() - started, peak / 1e6


def main(count: int = 600, rows: int = 1000) -> None:
    seconds = {}
    for n, jobs in ((1, 2), (count // 5, 2), (count, 2), (count, 1)):
        seconds[n, jobs], megabytes = measure(n, jobs, rows)
        print(f"-n {n} --jobs {jobs}: {seconds[n, jobs]:.1f} s, {megabytes:.0f} MB", flush=True)
    print(f"Two jobs are {seconds[count, 1] / seconds[count, 2]:.2f} times as fast as one.")
    started = time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda _: measure(count // 2, 1, rows), range(2)))
    ceiling = seconds[count, 1] / (time.perf_counter() - started)
    print(f"Two separate commands, with half of the instances each, are {ceiling:.2f} times as fast.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
