"""Train on generated instances and test on real files, for five of the judges' models.

    python benchmarks/transfer.py OUT [--only NAME]

Each model's own code draws the real files, and its modelling tool writes them, which needs PuLP, Pyomo and
gurobipy. The same command resumes.
"""

import argparse
import sys
from pathlib import Path

from milpkit_plugins.commands.evaluate import command

JUDGES = Path(__file__).parent / "judges"
SCALES = {
    "cloud_placement": 0.2,
    "freight_network": 0.5,
    "nurse_roster": 0.8,
    "power_commitment": 0.5,
    "spare_parts": 0.4,
}
"""At these, HiGHS takes about a tenth of a second for a file."""
FILES, COUNT, SEEDS = 80, 30, 5


def write_files(name: str, folder: Path) -> None:
    sys.path.insert(0, str(JUDGES / "truth"))
    import writers
    from sampling import Rng
    from truth import load

    model = load(JUDGES / "data" / "models" / name)
    write = {"pyomo": writers.with_pyomo, "gurobi": writers.with_gurobi}.get(model.TOOL, writers.with_pulp)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(FILES):
        data = model.sample(Rng(f"{name} transfer {number}"), SCALES[name])
        write(model.build(data), model.TOOL, folder / f"{number:02}.{model.FORMAT}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--only", action="append", choices=SCALES)
    arguments = parser.parse_args()
    flags = f"-e transfer -m milpkit -n {COUNT} --seeds {SEEDS}".split()
    for name in arguments.only or SCALES:
        write_files(name, arguments.out / "files" / name)
        flags += ["--only", name]
    command([str(arguments.out / "files"), "-o", str(arguments.out), *flags])
