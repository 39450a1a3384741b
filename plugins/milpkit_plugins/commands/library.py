"""`milpkit library`."""

from __future__ import annotations

from typing import Any

import click

import milpkit
from milpkit.cli import json_option, plugin_options, print_json, print_table


@click.group()
def library() -> None:
    """List, show, index and check formulations."""


@library.command("list")
@plugin_options("library")
@json_option
def list_formulations(as_json: bool, **arguments: Any) -> None:
    """List the formulations."""
    summaries = [_summary(formulation) for formulation in milpkit.library(**arguments)]
    if as_json:
        return print_json({"formulations": summaries})
    rows = [(s["name"], s["family"], ", ".join(s["options"])) for s in summaries]
    print_table(["name", "family", "options"], rows)


@library.command()
@click.argument("name")
@click.option("--code", is_flag=True, help="Print the formulation's code.")
@plugin_options("library")
@json_option
def show(code: bool, as_json: bool, **arguments: Any) -> None:
    """Show a formulation and its parameters."""
    formulation = milpkit.library_show(**arguments)
    if code:
        return click.echo(formulation.source())
    parameters = [
        (p.name, p.role, p.default, ", ".join(map(str, p.choices)) or f"{p.low:g} to {p.high:g}")
        for p in formulation.parameters
    ]
    header = ["name", "role", "default", "values"]
    if as_json:
        described = [dict(zip(header, row, strict=True)) for row in parameters]
        return print_json(_summary(formulation) | {"parameters": described})
    click.echo(
        click.wrap_text(f"{formulation.name}: {formulation.description} {formulation.reference}") + "\n"
    )
    meanings = [
        "; ".join(f"{value}: {words}" for value, words in p.choices.items() if words)
        for p in formulation.parameters
    ]
    print_table(
        [*header, "meaning"], [(*row, words) for row, words in zip(parameters, meanings, strict=True)]
    )


@library.command()
@click.option("-j", "--jobs", type=click.IntRange(1), default=1, show_default=True, help="Worker processes.")
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler to run on.")
@click.option("--retry", is_flag=True, help="Try again the formulations that failed before.")
@click.option("-o", "--out", type=click.Path(dir_okay=False), help="Also write the index as one file.")
@plugin_options("embedder", "library", "solver")
@json_option
def index(as_json: bool, **arguments: Any) -> None:
    """Index what is not indexed yet. An interrupted run carries on where it stopped."""
    result = milpkit.library_index(**arguments)
    if as_json:
        return print_json(result)
    if result["failed"]:
        print_table(["skipped", "why"], result["failed"].items())
    click.echo(f"{result['indexed']} indexed, {len(result['failed'])} skipped")


@library.command()
@click.argument("names", nargs=-1)
@click.option("--draws", type=click.IntRange(0), default=2, show_default=True, help="Cases for each variant.")
@plugin_options("library", "solver")
@json_option
def check(as_json: bool, **arguments: Any) -> None:
    """Check that formulations are repeatable, feasible and bounded, and that their variants differ."""
    found = milpkit.library_check(**arguments)
    faulty = {name: problems for name, problems in found.items() if problems}
    if as_json:
        print_json({"checked": len(found), "problems": faulty})
    else:
        for name, problems in faulty.items():
            click.echo("\n".join(f"{name} {problem}" for problem in problems))
        click.echo(f"{len(found)} checked, {len(faulty)} with problems")
    if faulty:
        raise SystemExit(1)


def _summary(formulation: milpkit.Formulation) -> dict[str, Any]:
    texts = {key: getattr(formulation, key) for key in ("name", "family", "description", "reference")}
    return texts | {
        "options": [p.name for p in formulation.parameters if p.role == "structure"],
        "variants": len(formulation.variants()),
        "aliases": [alias.name for alias in formulation.aliases],
    }
