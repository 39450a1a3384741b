"""Writes the folder 6944f1c, which later versions must open. It was run once, with that commit installed:

    cd tests/release/6944f1c && PYTHONPATH=../../support python ../record_6944f1c.py

Nothing there changes afterwards.
"""

import json
import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from scripted_endpoint import scripted_endpoint
from written import reply

import milpkit

HERE = Path(__file__).resolve().parent
RUNS = {
    "recovered": "generate targets/named --library recovered --no-probe -n 2 --solutions --graphs",
    "anonymous": "generate targets/named --library recovered --no-probe --set anonymous=true -n 2",
    "default": "generate targets/named -n 2 --format lp",
    "series": "generate targets/days --library series --no-probe -n 2",
    "builtin": "generate targets/named --formulation facility-location --no-probe -n 2 --compress",
    "derived": "generate targets/days --library derived --no-probe -n 2",
    "scripts": "generate --library scripts:scripts --formulation sack -n 2",
    "bowly": "generate targets/days --library bowly --no-probe -n 2",
    "acm-milp": "generate targets/days --library acm-milp -O acm-milp.steps=2 --no-probe -n 2",
    "few-shot": "generate targets/days --library few-shot -O few-shot.endpoint={url} -O few-shot.model=m "
    "-O few-shot.tries=1 --no-probe -n 2",
}
OTHERS = {
    "recover": "recover targets/named -o model",
    "dataset": "dataset targets/named --library recovered --no-probe --split train=2 --split valid=1 "
    "--pool 2 -o dataset",
    "report": "report targets/named runs/recovered -o report.html --json",
    "configure": "configure targets/named --solver highs --search-on targets --budget 4 -o settings",
    "grow": "grow -o grown --endpoint {url} --model m -n 1 --solve-time 0,5 --library scripts:scripts "
    "--embedder profile",
}


def day(seed):
    """One matrix, with no names, whose costs and sides change."""
    fixed, rng, model = np.random.default_rng(0), np.random.default_rng(seed), milpkit.Model()
    x, y = model.integer((4, 4), 0, 9), model.continuous(4, 0, 50)
    model.maximize((rng.integers(20, 90, (4, 4)) * x).sum() - y.sum())
    model.add((fixed.integers(2, 9, (4, 4)) * x).sum(axis=0) - 2.5 * y <= rng.integers(20, 60, 4))
    model.add((fixed.integers(1, 9, (4, 4)) * x).sum(axis=1) <= rng.integers(20, 60, 4))
    return model.build()


def main():
    warehouses = runpy.run_path(str(HERE / "../../examples/write_warehouses.py"))["warehouses"]
    Path("targets/named").mkdir(parents=True)
    for seed, region in enumerate(("north", "south", "east")):
        warehouses(seed, 3, 6).writeLP(f"targets/named/{region}.lp")
        milpkit.write(day(seed + 1), f"targets/days/{seed + 1}.lp")
    shutil.copytree(HERE / "0.1.0/scripts", "scripts")
    shutil.copy(HERE / "0.1.0/.gitattributes", ".")
    with scripted_endpoint() as endpoint:
        endpoint.script += [reply(), reply(rows="model.add(x[1:] <= x[:-1])")]
        runs = {name: line.format(url=endpoint.url) for name, line in RUNS.items()}
        others = {name: line.format(url=endpoint.url) for name, line in OTHERS.items()}
        for line in [*(f"{line} -o runs/{name}" for name, line in runs.items()), *others.values()]:
            command = [sys.executable, "-m", "milpkit", *shlex.split(line)]
            said = subprocess.check_output(command, env=os.environ | {"no_proxy": "127.0.0.1"})
            if line.startswith("report"):
                Path("report.json").write_bytes(said)
    for lock in Path().rglob(".lock"):
        lock.unlink()
    Path("commands.json").write_text(json.dumps({"runs": runs, "others": others}, indent=2) + "\n")


if __name__ == "__main__":
    main()
