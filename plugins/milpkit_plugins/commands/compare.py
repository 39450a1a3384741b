"""`milpkit embed` and `milpkit compare`."""

import logging
from typing import Any

import click

import milpkit
from milpkit.cli import json_option, plugin_options, print_json, reading_options


@click.command()
@click.argument("targets", nargs=-1, required=True, type=click.Path())
@click.option("-o", "--out", required=True, type=click.Path(dir_okay=False), help="The .npz file to write.")
@plugin_options("embedder", "solver")
@reading_options
def embed(**arguments: Any) -> None:
    """Save the embeddings of TARGETS as the arrays `files` and `embeddings`, in order."""
    count, length = milpkit.embed(**arguments).embeddings.shape
    logging.getLogger("milpkit").info("Wrote %d vectors of length %d to %s", count, length, arguments["out"])


@click.command()
@click.argument("first", type=click.Path())
@click.argument("second", type=click.Path())
@plugin_options("metric", "embedder", "solver")
@reading_options
@json_option
def compare(as_json: bool, **arguments: Any) -> None:
    """Score how alike FIRST and SECOND are. Each is a file or a folder."""
    score = milpkit.compare(**arguments)
    if as_json:
        return print_json({"score": score, "metric": arguments["metric"]})
    click.echo(f"{score:.4f}")
