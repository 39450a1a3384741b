"""Recovery's time and memory by size, its speed of building, and how soon it declines."""

import multiprocessing
import resource
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import milpkit
from milpkit_plugins.recovery.recovery import recover_model

FILES = 5
SIDES = (35, 160, 500)
"""Facilities and customers alike, for about 5,000, 100,000 and 1,000,000 nonzeros."""


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def write_targets(side, folder, named=True):
    formulation = milpkit.library_show("facility-location")
    for seed in range(FILES):
        instance = formulation.build({"facilities": side, "customers": side}, seed)
        unnamed = replace(instance, row_names=None, column_names=None)
        milpkit.write(instance if named else unnamed, folder / f"{seed}.mps")
    return instance.size.nonzeros


def measure(side, folder):
    seconds, found = timed(lambda: milpkit.recover(folder, out=folder / "model"))
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"  recover: {seconds:.1f} s, {gigabytes:.2f} GB, {found.explained:.0%} explained")
    builtin = milpkit.library_show("facility-location")
    for formulation, values in ((found.formulation, {}), (builtin, {"facilities": side, "customers": side})):
        builds = [timed(formulation.build, values, seed) for seed in range(5)]
        building = min(seconds for seconds, _ in builds)
        writing = min(timed(milpkit.to_bytes, instance)[0] for _, instance in builds)
        print(f"  {formulation.family}: built in {building:.4f} s, written in {writing:.4f} s", flush=True)


def decline(folder):
    reading, targets = timed(milpkit.load_targets, folder)
    start = time.process_time()
    try:
        recover_model([target.instance for target in targets])
    except milpkit.MilpkitError:
        print(f"Without names: read in {reading:.2f} s, declined {time.process_time() - start:.3f} s later")


if __name__ == "__main__":
    for side in map(int, sys.argv[1:] or SIDES):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{FILES} files of {write_targets(side, Path(scratch)):,} nonzeros", flush=True)
            # A new process, so that its peak memory is recovery's own.
            child = multiprocessing.get_context("spawn").Process(target=measure, args=(side, Path(scratch)))
            child.start()
            child.join()
    with tempfile.TemporaryDirectory() as scratch:
        write_targets(SIDES[1], Path(scratch), named=False)
        decline(Path(scratch))
