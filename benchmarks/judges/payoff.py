#!/usr/bin/env python3
"""Do the settings that `milpkit configure` finds speed HiGHS up on real files that it never saw?

  payoff.py data/behaviour [--only NAME] [milpkit's arguments, such as --budget 300]

milpkit gets the 5 files of NAME/targets. Those of NAME/future are solved on one thread with two seeds,
with the default settings and with milpkit's in turn. The last line is JSON.

  speedup  CPU time by default over CPU time as configured (geometric means, shifted by 0.1 s)
  wrong    solves whose optimum differs from the default's by more than the default gap allows
"""

from __future__ import annotations

import json
import math
import shutil
import tempfile
import time
from pathlib import Path

import highspy
import numpy as np
from behaviour import SECONDS, loaded
from score import milpkit
from series import arguments, show

KEPT = ("mip_rel_gap", "mip_abs_gap", "mip_feasibility_tolerance")  # loosening these is no speed-up


def solve(path: Path, seed: int, settings: Path | None) -> tuple[float, float | None]:
    highs = loaded(path)
    fixed = {name: highs.getOptionValue(name)[1] for name in (*KEPT, "threads", "time_limit")}
    if settings and highs.readOptions(str(settings)) == highspy.HighsStatus.kError:
        raise SystemExit("HiGHS cannot read the settings")
    for name, value in {**fixed, "random_seed": seed}.items():
        highs.setOptionValue(name, value)
    start = time.process_time()
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return SECONDS, None
    return time.process_time() - start, highs.getObjectiveValue()


def judge(future: list[Path], settings: Path) -> dict[str, float]:
    pairs = [(solve(path, seed, None), solve(path, seed, settings)) for path in future for seed in (1, 2)]
    speedup = np.exp(np.mean([np.log((plain[0] + 0.1) / (tuned[0] + 0.1)) for plain, tuned in pairs]))
    optima = [(plain[1], tuned[1]) for plain, tuned in pairs if None not in (plain[1], tuned[1])]
    wrong = sum(not math.isclose(a, b, rel_tol=2e-4, abs_tol=1e-5) for a, b in optima)
    return {"speedup": speedup, "wrong": wrong, "passed": bool(speedup >= 0.9 and not wrong)}


if __name__ == "__main__":
    folders, extra = arguments(__doc__)
    rows = []
    for folder in folders:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            targets = sorted((folder / "targets").iterdir())
            copies = [shutil.copyfile(path, scratch / f"t{i}.mps.gz") for i, path in enumerate(targets)]
            milpkit("configure", *copies, "--solver", "highs", "-o", scratch / "out", *extra)
            rows.append(judge(sorted((folder / "future").iterdir()), scratch / "out/highs.opt"))
        show(folder.name, rows[-1])
    print(
        json.dumps(
            {
                "models": len(rows),
                "speedup": round(float(np.exp(np.mean([np.log(row["speedup"]) for row in rows]))), 2),
                "slower_or_wrong": sum(not row["passed"] for row in rows),
            }
        )
    )
