"""The `milpkit` command. Subcommands load only when they run."""

from __future__ import annotations

import errno
import logging
from typing import Any

import click

from milpkit import __version__
from milpkit.errors import MilpkitError
from milpkit.hooks import Command
from milpkit.registry import installed, load_attribute

CORE_COMMANDS = {
    name: Command(name, summary, f"milpkit.cli.{module}:{name}")
    for name, module, summary in (
        ("generate", "generate", "Write feasible instances like your files."),
        ("retrieve", "retrieve", "Find the formulations closest to your files."),
        ("tune", "tune", "Tune a formulation to a difficulty."),
        ("embed", "compare", "Save the files' embeddings."),
        ("compare", "compare", "Score how alike two groups of files are."),
        ("solve", "solve", "Solve a file."),
        ("inspect", "inspect", "Show a file's sizes, variable types and constraint classes."),
        ("library", "library", "List, show, index and check formulations."),
        ("plugins", "plugins", "List the installed plugins and their options."),
    )
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*CORE_COMMANDS, *installed().names("command")]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            ctx.fail(f"No such command {cmd_name!r}. Choose from: {', '.join(self.list_commands(ctx))}.")
        record = CORE_COMMANDS.get(cmd_name) or installed().find("command", cmd_name)
        return load_attribute(record.factory, f"The command {cmd_name!r}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        added = [entry.record for entry in installed().entries if entry.kind == "command"]
        with formatter.section("Commands"):
            formatter.write_dl(
                [(record.name, record.summary) for record in (*CORE_COMMANDS.values(), *added)]
            )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MilpkitError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("Out of memory. Ask for smaller instances or fewer jobs.") from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            raise click.ClickException(str(error)) from error


class StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        click.echo(prefix + record.getMessage(), err=True)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="milpkit")
@click.option("-q", "--quiet", is_flag=True, help="Print no progress, only warnings.")
def main(quiet: bool) -> None:
    """From a handful of MILP files to thousands of feasible instances like them."""
    log = logging.getLogger("milpkit")
    log.handlers = [StderrHandler()]
    log.setLevel(logging.WARNING if quiet else logging.INFO)
