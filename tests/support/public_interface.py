"""Describes the installed milpkit's public names, signatures, flags and options as plain data."""

import dataclasses
import importlib
import inspect
import json

import click

import milpkit

MODULES = (
    "milpkit",
    "milpkit.cli",
    "milpkit.graphs",
    "milpkit.sampling",
    "milpkit.testing",
    "milpkit.testing.instances",
    "milpkit_plugins.libraries.derived",
    "milpkit_plugins.libraries.scripts",
)


def names():
    """Each public name with its parameters, or None if it is not called."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        own = [n for n, item in vars(module).items() if getattr(item, "__module__", "") == module.__name__]
        for name in getattr(module, "__all__", own):
            if not name.startswith("_"):
                found |= _described(f"{module.__name__}.{name}", getattr(module, name))
    for plugin in milpkit.plugins()["plugins"]:
        if plugin.get("function"):
            found |= _described(f"milpkit.{plugin['name']}", getattr(milpkit, plugin["name"]))
    return found


def flags(command, path="milpkit"):
    """Each command's arguments, and every spelling of its flags."""
    found, arguments = {}, [p for p in command.params if isinstance(p, click.Argument)]
    for parameter in command.params:
        spellings = [f"<{arguments.index(parameter)}>"] if parameter in arguments else parameter.opts
        for spelling in (*spellings, *parameter.secondary_opts):
            found[f"{path} {spelling}"] = {
                "required": parameter.required,
                "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
                "repeats": parameter.multiple,
                "choices": list(getattr(parameter.type, "choices", ())),
            }
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= flags(command.get_command(context, name), f"{path} {name}")
    return found


def options():
    """Each plugin's options, in order."""
    listed = [plugin for plugin in milpkit.plugins()["plugins"] if "options" in plugin]
    return {f"{p['kind']} {p['name']}": [option["name"] for option in p["options"]] for p in listed}


def _described(name, item):
    ours = getattr(item, "__module__", "").startswith("milpkit")
    if not (ours and inspect.isclass(item)):
        return {name: parameters(item) if ours and inspect.isfunction(item) else None}
    built = not (issubclass(item, Exception) or getattr(item, "_is_protocol", False))
    found = {name: parameters(item) if built else None}
    members = [field.name for field in dataclasses.fields(item)] if dataclasses.is_dataclass(item) else []
    for base in item.__mro__:
        members += vars(base) if base.__module__.startswith("milpkit") else ()
    for member in sorted({member for member in members if not member.startswith(("_", "test_"))}):
        method = getattr(item, member, None)
        found[f"{name}.{member}"] = parameters(method) if inspect.isroutine(method) else None
    return found


def parameters(function):
    """As `NAME KIND`, and then `optional` if it has a default."""
    return [
        f"{p.name} {p.kind.name.lower()}{'' if p.default is p.empty else ' optional'}"
        for p in inspect.signature(function).parameters.values()
    ]


def as_json(command):
    """With one entry a line, so that the file can be read."""
    parts = {"names": names(), "flags": flags(command), "options": options()}
    blocks = (
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items())
        + "\n}"
        for part, entries in parts.items()
    )
    return "{" + ",\n".join(blocks) + "}\n"
