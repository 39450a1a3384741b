"""`milpkit report`: generated instances beside their targets, as figures and as one page."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from milpkit import MilpkitError, ReadOptions, Targets, Toolkit, atomic_write, load_targets
from milpkit.cli import json_option, plugin_options, print_json, reading_options
from milpkit_plugins.commands.report.figures import figures_of
from milpkit_plugins.commands.report.page import render
from milpkit_plugins.commands.report.verdict import judge

REPORT_VERSION = 1


def report(
    targets: Targets,
    generated: Targets,
    *,
    out: str | Path | None = None,
    solve: bool = False,
    time_limit: float = 60.0,
    sample: int = 12,
    embedder: str = Toolkit.embedder,
    solver: str = Toolkit.solver,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> dict[str, Any]:
    """The figures for up to `sample` files of each group; `out` also gets them as a page."""
    if sample < 1:
        raise MilpkitError(f"The sample is 1 file or more, not {sample}.")
    toolkit = Toolkit(embedder=embedder, solver=solver, options=options).check()
    groups = {
        "targets": load_targets(targets, reading, at_most=sample),
        "generated": load_targets(generated, reading, at_most=sample),
    }
    figures = figures_of(groups, toolkit, time_limit if solve else None)
    figures = {"version": REPORT_VERSION, **judge(figures), **figures}
    if out is not None:
        with atomic_write(out) as file:
            file.write(render(figures, groups).encode(errors="replace"))
    return figures


@click.command("report")
@click.argument("targets", type=click.Path())
@click.argument("generated", type=click.Path())
@click.option("-o", "--out", type=click.Path(dir_okay=False), help="The HTML page to write.")
@click.option("--solve", is_flag=True, help="Also compare solve time, nodes and root gap.")
@click.option("--time-limit", type=click.FloatRange(0, min_open=True), default=60.0, show_default=True)
@click.option("--sample", type=int, default=12, show_default=True, help="The most files from each group.")
@plugin_options("embedder", "solver")
@reading_options
@json_option
def command(as_json: bool, **arguments: Any) -> None:
    """Check that the GENERATED instances stand in for the TARGETS. Each is a file or a folder."""
    figures = report(**arguments)
    if arguments["out"]:
        logging.getLogger("milpkit").info("Wrote %s", arguments["out"])
    if as_json:
        return print_json(figures)
    click.echo(figures["verdict"])
    for check in figures["checks"]:
        click.echo(f"  {'pass' if check['passed'] else 'FAIL'}  {check['name']}: {check['finding']}")
