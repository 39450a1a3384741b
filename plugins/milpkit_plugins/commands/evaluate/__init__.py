"""`milpkit evaluate`: the paper's experiments, for any plugins."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from milpkit import MilpkitError, ReadOptions, Toolkit, atomic_write
from milpkit.cli import json_option, plugin_options, print_json, print_table, reading_options
from milpkit_plugins.commands.evaluate import diving, on_files
from milpkit_plugins.commands.evaluate.study import Study, Table, labelled_groups

EVALUATION_VERSION = 1
ON_FILES = {
    "similarity": on_files.similarity,
    "fidelity": on_files.fidelity,
    "library-size": on_files.library_size,
    "timing": on_files.timing,
}
EXPERIMENTS = ON_FILES | {"diving": diving.diving}


def evaluate(
    folder: str | Path | None = None,
    *,
    out: str | Path,
    experiments: Sequence[str] = (),
    only: Sequence[str] = (),
    count: int | None = None,
    seeds: int = 3,
    embedder: str = Toolkit.embedder,
    library: str | Sequence[str] = Toolkit.library,
    solver: str = Toolkit.solver,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> dict[str, Table]:
    """Each experiment's table, also saved in `out`. `folder` has a subfolder of files for each label."""
    experiments = experiments or list(ON_FILES)
    if unknown := set(experiments) - set(EXPERIMENTS):
        raise MilpkitError(f"Unknown experiment {min(unknown)!r}. Choose from: {', '.join(EXPERIMENTS)}.")
    toolkit = Toolkit(embedder=embedder, library=library, solver=solver, options=options).check()
    groups = labelled_groups(folder, only, reading) if set(experiments) & set(ON_FILES) else {}
    study = Study(groups, list(only or diving.SEED_CLASSES), toolkit, Path(out), count, seeds)
    tables = {}
    for name in experiments:
        tables[name] = EXPERIMENTS[name](study)
        record = {"version": EVALUATION_VERSION, "plugins": study.plugins, "rows": tables[name]}
        with atomic_write(study.out / f"{name}.json") as file:
            file.write(json.dumps(record, indent=2).encode())
    return tables


@click.command("evaluate")
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False))
@click.option("-o", "--out", required=True, type=click.Path(file_okay=False), help="The folder for results.")
@click.option(
    "-e",
    "--experiment",
    "experiments",
    multiple=True,
    type=click.Choice(list(EXPERIMENTS)),
    help="Repeat for several.  [default: all but diving]",
)
@click.option("--only", multiple=True, metavar="LABEL", help="Just this label; for diving, this formulation.")
@click.option("-n", "--count", type=click.IntRange(1), help="Instances to generate, instead of the paper's.")
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="Repeats of diving.")
@plugin_options("embedder", "library", "solver")
@reading_options
@json_option
def command(as_json: bool, **arguments: Any) -> None:
    """Rerun the paper's experiments on FOLDER, which has a subfolder of MILP files for each label."""
    tables = evaluate(**arguments)
    if as_json:
        return print_json(tables)
    for name, rows in tables.items():
        click.echo(f"\n{name}")
        print_table(
            list(rows[0]), [[round(v, 3) if isinstance(v, float) else v for v in r.values()] for r in rows]
        )
