"""Flags that commands share."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from milpkit.extension.toolkit import Toolkit

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")


def assignments(context: click.Context, parameter: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    """A click callback that turns repeated NAME=VALUE into a dict."""
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"write {pair!r} as NAME=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


def _only(context: click.Context, parameter: click.Parameter, names: Sequence[str]) -> str:
    if len(set(names)) > 1:
        raise click.BadParameter(f"this command takes one, not {' and '.join(names)}. Run it once for each.")
    return names[0]


def plugin_options(*kinds: str, repeatable: Sequence[str] = ("library",)) -> Decorator:
    """Add `--KIND` for each kind, and `-O`; the command receives them by kind, and `options`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        option_help = "A plugin's option; `milpkit plugins` lists them."
        command = click.option(
            "-O", "options", multiple=True, callback=assignments, metavar="KIND.NAME=VALUE", help=option_help
        )(command)
        for kind in reversed(kinds):
            several = kind in repeatable
            command = click.option(
                f"--{kind}",
                default=Toolkit().chosen(kind),
                multiple=True,
                callback=None if several else _only,
                show_default=True,
                metavar="NAME",
                help=f"The {kind} plugin{'; repeat for several' if several else ''}.",
            )(command)
        return command

    return decorate


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags for reading files; the command receives them as `reading`, a ReadOptions."""

    @click.option("--sense", type=click.Choice(["min", "max"]), help="Override the files' objective sense.")
    @click.option("--drop-unsupported", is_flag=True, help="Keep the linear part of a model that has more.")
    @click.option("--skip-bad", is_flag=True, help="Go on without the files that cannot be read.")
    @click.option("--max-nonzeros", type=click.IntRange(1), help="Refuse larger models.  [default: 50000000]")
    @functools.wraps(command)
    def with_reading(**arguments: Any) -> Any:
        from milpkit.io import ReadOptions

        given = {
            name: arguments.pop(name) for name in ("sense", "drop_unsupported", "skip_bad", "max_nonzeros")
        }
        return command(reading=ReadOptions(**{k: v for k, v in given.items() if v is not None}), **arguments)

    return with_reading
