"""The command line of a run's formulation.py."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from milpkit import (
    Choice,
    Formulation,
    Job,
    MilpkitError,
    Output,
    Plan,
    Resources,
    RunFolder,
    Toolkit,
    Values,
    execute,
)
from milpkit_plugins.solvers.points import PointCarrier


def run_script(
    script: str,
    formulation: Formulation,
    parameters: Sequence[Values],
    *,
    count: int,
    seed: int = 0,
    solver: str = Toolkit.solver,
    **rest: Any,
) -> None:
    """Read the command line, write the script's instances and exit. The keywords are its RUN block."""
    beside = Path(script).parent / "rebuilt"

    @click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
    @click.option("-n", "--count", default=count, help="How many instances to write.")
    @click.option("-o", "--out", default=beside, type=click.Path(path_type=Path), help="The run's folder.")
    @click.option("--seed", default=seed, help="Another seed gives other instances.")
    @click.option("-j", "--jobs", default=1, help="How many processes to use.")
    @click.option("--overwrite", is_flag=True, help="Replace another run in the folder.")
    def command(out: Path, jobs: int, **given: Any) -> None:
        """Write instances of this script's formulation."""
        logging.basicConfig(format="%(message)s")
        logging.getLogger("milpkit").setLevel(logging.INFO)
        try:
            # The chosen seeds belong to the script's own seed.
            chosen: dict[str, Any] = {} if given["seed"] == seed else {"first": (), "trials": {}}
            output = Output(out, **given, **rest | chosen)
            if output.overwrite:
                RunFolder(out).spare([script])
            settings = tuple(map(formulation.resolve, parameters or [{}]))
            plan = Plan(formulation, settings, "given", f"{formulation.name}, as in {Path(script).name}.")
            choice, toolkit = Choice(formulation=formulation, plan=plan), Toolkit(solver=solver).check()
            resources = Resources(jobs, find_point=PointCarrier().find)
            run = execute(Job("script", choice, output, resources=resources, toolkit=toolkit))
        except (MilpkitError, OSError) as error:
            raise click.ClickException(str(error)) from error
        click.echo(f"{run.count} instances are in {out / 'instances'}")

    command()
