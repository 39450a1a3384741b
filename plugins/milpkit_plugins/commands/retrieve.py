"""`milpkit retrieve`."""

from __future__ import annotations

from typing import Any

import click

import milpkit
from milpkit.cli import json_option, plugin_options, print_json, print_table, reading_options

MEANINGS = {
    "close": "the first match has the targets' structure",
    "related": "the first match shares only part of the targets' structure",
    "none": "no match is like the targets; `generate` can derive a formulation from them",
}


@click.command()
@click.argument("targets", nargs=-1, required=True, type=click.Path())
@click.option("--top", type=click.IntRange(1), default=5, show_default=True, help="How many matches.")
@click.option("--each", is_flag=True, help="One result for each file, not one for all.")
@plugin_options("embedder", "library", "metric", "solver")
@reading_options
@json_option
def retrieve(as_json: bool, **arguments: Any) -> None:
    """Find the formulations closest to TARGETS, which are MPS or LP files or folders of them."""
    results = milpkit.retrieve(**arguments)
    if as_json:
        return print_json(
            {"results": [vars(r) | {"matches": list(map(_as_json, r.matches))} for r in results]}
        )
    for result in results:
        subject = result.targets[0] if len(result.targets) == 1 else f"{len(result.targets)} targets"
        click.echo(f"{click.format_filename(subject)}: {result.verdict} ({MEANINGS[result.verdict]})")
        reasons = [match.reason.split("; formulation: ") for match in result.matches]
        rows = [
            (match.formulation.name, f"{match.score:.3f}", f"{match.structure:.2f}", classes)
            for match, (_, classes) in zip(result.matches, reasons, strict=True)
        ]
        targets_row = ("(targets)", "", "", reasons[0][0].removeprefix("targets: "))
        print_table(["formulation", "score", "structure", "constraint classes"], [targets_row, *rows])
        if result.same_matrix:
            families = ", ".join([result.matches[0].formulation.family, *result.same_matrix])
            click.echo(f"These families can be one and the same matrix, and fit alike: {families}.")


def _as_json(match: milpkit.Match) -> dict[str, Any]:
    return vars(match) | {"formulation": match.formulation.name, "family": match.formulation.family}
