"""Building, checking and writing against a plain PySCIPOpt loop; fitting time; memory at 10M nonzeros."""

import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pyscipopt

import milpkit

REPEATS = 7


def plain_set_cover(rng, path):
    model = pyscipopt.Model()
    chosen = [model.addVar(vtype="B", obj=cost) for cost in rng.integers(1, 101, 2000).tolist()]
    for row in rng.random((1000, 2000)) < 0.05:
        model.addCons(pyscipopt.quicksum(chosen[j] for j in np.flatnonzero(row).tolist()) >= 1)
    model.writeProblem(str(path), verbose=False)


def plain_facility_location(rng, path):
    everyone = range(100)
    demand, capacity = rng.integers(5, 36, 100).tolist(), rng.integers(10, 161, 100).tolist()
    transport = rng.integers(1, 300, (100, 100)).tolist()
    model = pyscipopt.Model()
    is_open = [model.addVar(vtype="B", obj=cost) for cost in rng.integers(300, 1400, 100).tolist()]
    serves = [[model.addVar(ub=1, obj=cost) for cost in costs] for costs in transport]
    for j in everyone:
        model.addCons(pyscipopt.quicksum(serves[i][j] for i in everyone) == 1)
    for i in everyone:
        load = pyscipopt.quicksum(demand[j] * serves[i][j] for j in everyone)
        model.addCons(load <= capacity[i] * is_open[i])
        for j in everyone:
            model.addCons(serves[i][j] <= is_open[i])
    model.addCons(pyscipopt.quicksum(capacity[i] * is_open[i] for i in everyone) >= sum(demand))
    model.writeProblem(str(path), verbose=False)


def cpu_seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def against_plain_loop(name, parameters, plain, path):
    formulation = milpkit.library_show(name)

    def ours(rng, path):
        instance = formulation.build(parameters, rng)
        if not instance.is_feasible(instance.point):
            raise SystemExit(f"{name} is infeasible")
        milpkit.write(instance, path)

    rng = np.random.default_rng(0)
    pairs = [[cpu_seconds(work, rng, path) for work in (ours, plain)] for _ in range(REPEATS)]
    mine, theirs = np.median(pairs, axis=0)
    print(f"{name}: {mine * 1e3:.0f} ms against {theirs * 1e3:.0f} ms, {theirs / mine:.1f}x")


def fitting(name, parameters):
    target = milpkit.library_show(name).build(parameters, 12345)
    seconds = cpu_seconds(milpkit.plan, milpkit.load_targets(target), milpkit.Toolkit(library="builtin"))
    print(f"retrieving and fitting a {name} of {target.size.nonzeros:,} nonzeros: {seconds:.1f} s")


def peak_memory(name, parameters):
    nonzeros = milpkit.library_show(name).build(parameters).size.nonzeros
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{name} of {nonzeros:,} nonzeros: {kilobytes * 1024 / 1e9:.2f} GB at the peak"


if __name__ == "__main__":
    for case in (
        ("set-cover", {"rows": 10_000, "columns": 20_000, "density": 0.05}),
        ("facility-location", {"facilities": 1000, "customers": 2500}),
    ):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            print(fresh.submit(peak_memory, *case).result())
    cover = {"rows": 1000, "columns": 2000, "density": 0.05}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "model.mps")
        against_plain_loop("set-cover", cover, plain_set_cover, file)
        against_plain_loop(
            "facility-location", {"facilities": 100, "customers": 100}, plain_facility_location, file
        )
    fitting("set-cover", cover)
    fitting("facility-location", {"facilities": 100, "customers": 250})
