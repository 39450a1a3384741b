"""How often `acm-milp`'s raw output is infeasible, before `generate` drops those instances.

    python benchmarks/acm_milp.py FOLDER... [--steps N] [-n COUNT]

Each folder holds one class's files. HiGHS looks for a first solution.
"""

import argparse
import time
from collections import Counter

import milpkit
from milpkit_plugins.libraries.acm_milp import AcmMilp

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folders", nargs="+")
parser.add_argument("--steps", type=int, default=3000)
parser.add_argument("-n", "--count", type=int, default=20)
arguments = parser.parse_args()
solver, settings = milpkit.Toolkit().load_solver(), milpkit.SolveSettings(time_limit=60, first_solution=True)

for folder in arguments.folders:
    targets, start = [target.instance for target in milpkit.load_targets(folder)], time.process_time()
    [redrawn] = AcmMilp(arguments.steps).tailor(targets)
    seconds, outcomes = time.process_time() - start, Counter()
    for seed in range(arguments.count):
        result = solver.solve(redrawn.build({"target": seed % len(targets)}, seed), settings)
        outcomes[result.status if result.solution is None else "feasible"] += 1
    print(folder, dict(outcomes), f"trained in {seconds:.0f} s", flush=True)
