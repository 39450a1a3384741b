"""The `tune` command."""

from __future__ import annotations

from typing import Any

import click

import milpkit
from milpkit.cli import print_json, print_table

from .run_flags import run_options


@click.command()
@click.option("-n", "--count", type=int, help="How many instances to keep.  [default: 32 for diverse]")
@click.option(
    "--confirm",
    default=10,
    type=click.IntRange(0),
    show_default=True,
    help="Fresh seeds on which to measure the tuned parameters.",
)
@run_options
def tune(as_json: bool, **arguments: Any) -> None:
    """Tune the formulation for the TARGETS, or --formulation, and write its trials and tuned code.

    The tuner bo aims at --solve-time, --nodes or --work; with none of them, at the longest solve. The tuner
    diverse spreads instances over sizes and solve times. The same command resumes a run that was cut short.
    """
    run = milpkit.tune(**arguments)
    if as_json:
        print_json(run.summary())
        return
    tuning = run.tuning or {}
    efforts = [tuning["median"]] if len(run.settings) == 1 else tuning["kept"]
    rows = [
        [effort, " ".join(f"{name}={value}" for name, value in values.items())]
        for effort, values in zip(efforts, run.settings, strict=True)
    ]
    print_table([tuning["measure"], "parameters"], rows)
    click.echo(run.account)
