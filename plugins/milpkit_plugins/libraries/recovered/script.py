"""The formulation.py that `milpkit recover` writes: its text, and its command line."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import Any

import click

import milpkit
from milpkit.cli import assignments

from .algebra import flatten
from .algebra.folders import read_folder
from .formulation import Recovered

HEADER = '''"""The model behind your files. Edit it here, or its tables in data/, and run

    python formulation.py --data data/NAME -o FILE.mps    the instance that one folder of tables gives
    python formulation.py -n COUNT -o FOLDER              new instances; takes --set, --scale and --seed

A term counts only where its variable exists, so `stock[t - 1]` needs no rule for the first period.
"""

'''
FOOTER = '\nif __name__ == "__main__":\n    FORMULATION.main()\n'


def script_text(formulation: Recovered) -> str:
    return HEADER + formulation.source() + FOOTER


def run(formulation: Recovered) -> None:
    @click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
    @click.option(
        "-o", "--out", required=True, type=click.Path(path_type=Path), help="The file, or the run's folder."
    )
    @click.option(
        "--data", type=click.Path(True, False, path_type=Path), help="Write the instance of these tables."
    )
    @click.option("-n", "--count", type=int, help="Write so many new instances.")
    @click.option(
        "--set",
        "parameters",
        multiple=True,
        callback=assignments,
        metavar="NAME=VALUE",
        help="A size or a factor.",
    )
    @click.option("--scale", default=1.0, help="Multiply the nonzeros.")
    @click.option("--seed", default=0, help="Another seed gives other instances.")
    @click.option("-j", "--jobs", default=1, help="How many processes to use.")
    @click.option("--overwrite", is_flag=True, help="Replace the file, or another run in the folder.")
    def command(out: Path, data: Path | None, count: int | None, **options: Any) -> None:
        """Write instances of this script's model."""
        logging.basicConfig(format="%(message)s")
        logging.getLogger("milpkit").setLevel(logging.INFO)
        if (data is None) == (count is None):
            raise click.UsageError("Give either --data, for one folder of tables, or -n, for new instances.")
        if data and (options["parameters"] or options["scale"] != 1):
            raise click.UsageError("--set and --scale are for new instances. With --data, edit the tables.")
        if data and out.exists() and not options["overwrite"]:
            raise click.ClickException(f"{out} exists already. Choose another name, or pass --overwrite.")
        try:
            if data:
                milpkit.write(flatten(formulation.model, read_folder(formulation.model, data)).instance, out)
            elif count is not None:
                milpkit.generate(formulation=formulation, count=count, out=out, **options)
        except (milpkit.MilpkitError, OSError) as error:
            raise click.ClickException(str(error)) from error
        click.echo(f"Wrote {out}")

    command()
