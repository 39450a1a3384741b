"""`milpkit inspect`."""

from typing import Any

import click

import milpkit
from milpkit.cli import json_option, print_json, print_table, reading_options


@click.command()
@click.argument("file", type=click.Path())
@reading_options
@json_option
def inspect(as_json: bool, **arguments: Any) -> None:
    """Show a file's sizes, variable types and constraint classes."""
    found = milpkit.inspect(**arguments)
    if as_json:
        return print_json(found)
    types, classes = found.pop("variable_types"), found.pop("constraint_classes")
    for header, rows in (("model", found), ("variable type", types), ("constraint class", classes)):
        print_table([header, ""], rows.items())
        click.echo()
