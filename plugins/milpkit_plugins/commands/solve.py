"""The `solve` command."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import milpkit
from milpkit.cli import json_option, plugin_options, print_json, print_table, reading_options

FIELDS = ("status", "objective", "bound", "seconds", "cpu_seconds", "nodes", "work")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--time-limit", type=float, metavar="SECONDS", help="Stop with the best solution so far.")
@click.option("--gap", default=1e-4, show_default=True, help="The relative gap that counts as optimal.")
@click.option("--threads", default=1, show_default=True, help="The most threads that the solver may use.")
@click.option("--seed", default=0, show_default=True, help="The solver's random seed.")
@click.option(
    "-o", "--out", type=click.Path(dir_okay=False), help="Write the solution: FILE.sol or FILE.npz."
)
@plugin_options("solver")
@reading_options
@json_option
def solve(file: Path, as_json: bool, **arguments: Any) -> None:
    """Solve FILE. The objective and the bound are in the file's own sense."""
    result = milpkit.solve(file, **arguments)
    figures = {name: getattr(result, name) for name in FIELDS}
    if as_json:
        print_json(figures)
        return
    for name in ("objective", "bound"):
        figures[name] = "none" if figures[name] is None else f"{figures[name]:.12g}"
    print_table(FIELDS, [list(figures.values())])
