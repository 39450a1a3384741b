"""The `milpkit` command. Subcommands load only when they run."""

import errno
import logging
from typing import Any

import click

from milpkit import __version__
from milpkit.errors import MilpkitError
from milpkit.extension.registry import installed, load_attribute


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return installed().names("command")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            known = ", ".join(self.list_commands(ctx))
            ctx.fail(f"No such command {cmd_name!r}. Choose from: {known}.{installed().breakages()}")
        record = installed().find("command", cmd_name)
        return load_attribute(record.factory, f"The command {cmd_name!r}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(e.record.name, e.record.summary) for e in installed().of_kind("command")])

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
