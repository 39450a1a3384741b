"""`milpkit evaluate`: the paper's experiments and a test of training, for any plugins."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from milpkit import MilpkitError, ReadOptions, Toolkit, atomic_write
from milpkit.cli import json_option, plugin_options, print_json, print_table, reading_options
from milpkit_plugins.commands.evaluate import diving, on_files, transfer
from milpkit_plugins.commands.evaluate.study import (
    DEFAULT_METHODS,
    Study,
    Table,
    labelled_groups,
    own_options,
    with_methods,
)

EVALUATION_VERSION = 1
ON_FILES = {
    "similarity": on_files.similarity,
    "fidelity": on_files.fidelity,
    "library-size": on_files.library_size,
    "timing": on_files.timing,
}
EXPERIMENTS = ON_FILES | {"diving": diving.diving, "transfer": transfer.transfer}


def evaluate(
    folder: str | Path | None = None,
    *,
    out: str | Path,
    experiments: Sequence[str] = (),
    only: Sequence[str] = (),
    count: int | None = None,
    seeds: int = 3,
    methods: Sequence[str] = DEFAULT_METHODS,
    embedder: str | Sequence[str] = Toolkit.embedder,
    library: str | Sequence[str] = Toolkit.library,
    solver: str = Toolkit.solver,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> dict[str, Table]:
    """Each experiment's table, also saved in `out`. `folder` has a subfolder of files for each label.

    With several embedders, each one's files go in a subfolder of `out`, and the rows name theirs.
    """
    experiments = experiments or list(ON_FILES)
    if unknown := set(experiments) - set(EXPERIMENTS):
        raise MilpkitError(f"Unknown experiment {min(unknown)!r}. Choose from: {', '.join(EXPERIMENTS)}.")
    embedders = list(dict.fromkeys([embedder] if isinstance(embedder, str) else embedder))
    toolkits = [
        with_methods(
            Toolkit(
                name,
                library=library,
                solver=solver,
                options=options and own_options(options, [name], embedders),
            ),
            methods or DEFAULT_METHODS,
        )
        for name in embedders
    ]
    groups = labelled_groups(folder, only, reading) if set(experiments) != {"diving"} else {}
    formulations, several = list(only or diving.SEED_CLASSES), len(toolkits) > 1
    tables: dict[str, Table] = {name: [] for name in experiments}
    for toolkit, changes in toolkits:
        place = Path(out, quote(toolkit.embedder, safe="")) if several else Path(out)
        study = Study(groups, formulations, toolkit, place, count, seeds, changes)
        for name, table in tables.items():
            rows = EXPERIMENTS[name](study)
            record = {
                "version": EVALUATION_VERSION,
                "plugins": study.plugins,
                "methods": changes,
                "rows": rows,
            }
            with atomic_write(place / f"{name}.json") as file:
                file.write(json.dumps(record, indent=2).encode())
            table += [{"embedder": toolkit.embedder, **row} for row in rows] if several else rows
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
    help="Repeat for several.  [default: all but diving and transfer]",
)
@click.option(
    "-m",
    "--method",
    "methods",
    multiple=True,
    default=DEFAULT_METHODS,
    show_default=True,
    metavar="LIBRARY",
    help="A library to generate with, or `milpkit` for those of --library; repeat for several.",
)
@click.option("--only", multiple=True, metavar="LABEL", help="Just this label; for diving, this formulation.")
@click.option(
    "-n", "--count", type=click.IntRange(1), help="Instances to generate.  [default: by experiment]"
)
@click.option(
    "--seeds", type=click.IntRange(1), default=3, show_default=True, help="Repeats of diving and transfer."
)
@plugin_options("embedder", "library", "solver", repeatable=("embedder", "library"))
@reading_options
@json_option
def command(as_json: bool, **arguments: Any) -> None:
    """Rerun the paper's experiments on FOLDER, which has a subfolder of MILP files for each label.

    `-e transfer` trains a network on generated instances, and tests it on FOLDER's files.
    """
    tables = evaluate(**arguments)
    if as_json:
        return print_json(tables)
    for name, rows in tables.items():
        click.echo(f"\n{name}")
        print_table(list(rows[0]), [list(map(_cell, row.values())) for row in rows])


def _cell(value: Any) -> Any:
    if value is None:
        return "-"
    return round(value, 3) if isinstance(value, float) else value
