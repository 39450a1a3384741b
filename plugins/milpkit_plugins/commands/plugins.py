"""`milpkit plugins`."""

import click

import milpkit
from milpkit.cli import json_option, print_json, print_table


@click.command()
@json_option
def plugins(as_json: bool) -> None:
    """List the installed plugins and their options."""
    found = milpkit.plugins()
    if as_json:
        return print_json(found)
    rows = []
    for plugin in found["plugins"]:
        rows.append((plugin["kind"], plugin["name"], plugin["summary"], plugin["provider"]))
        for option in plugin.get("options", ()):
            rows.append(
                ("", f"  -O {plugin['kind']}.{option['name']}={option['default']}", option["help"], "")
            )
    rows += [("broken", "", broken["error"], broken["provider"]) for broken in found["broken"]]
    for clash in found["clashes"]:
        rows.append(
            ("clash", clash["name"], f"Two {clash['kind']} plugins", " and ".join(clash["providers"]))
        )
    print_table(["kind", "name", "summary", "provider"], rows)
