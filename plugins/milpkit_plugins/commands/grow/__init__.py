"""`milpkit grow`: a language model breeds new formulations from a library's, as in MILP-Evolve."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

import milpkit
from milpkit import MilpkitError, Parameter, ReadOptions, Toolkit
from milpkit.cli import json_option, plugin_options, print_json, print_table, reading_options
from milpkit_plugins.commands.grow.journal import Journal
from milpkit_plugins.commands.grow.loop import Growth
from milpkit_plugins.language.endpoint import Endpoint
from milpkit_plugins.libraries.scripts import ScriptLimits
from milpkit_plugins.libraries.scripts.sandbox import require_sandbox

COUNT, BUDGET, MAX_TOKENS, SOLVE_TIME = 10, 200_000, 4000, "0.5,20"


def grow(
    out: str | Path,
    *,
    endpoint: str = "",
    model: str = "",
    count: int = COUNT,
    budget: int = BUDGET,
    max_tokens: int = MAX_TOKENS,
    like: Any = (),
    solve_time: str | tuple[float, float] = SOLVE_TIME,
    build_time: float = 10.0,
    build_memory: float = ScriptLimits.gigabytes,
    seed: int = 0,
    dry_run: bool = False,
    embedder: str = Toolkit.embedder,
    library: str | Sequence[str] = Toolkit.library,
    solver: str = Toolkit.solver,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions = ReadOptions(),
) -> dict[str, Any]:
    """Bring the folder `out` up to `count` children, within `budget` tokens over all its runs.

    With `dry_run`, the result is the next request, and nothing is sent or written.
    """
    seconds: Any = Parameter("--solve-time", "data", (0.0, 1.0), 0, math.inf).check(solve_time)
    if not (seconds[1] > 0 and build_time > 0 and build_memory > 0 and seed >= 0):
        raise MilpkitError("Times and memory must be above 0, and the seed 0 or more.")
    toolkit = Toolkit(embedder, library=library, solver=solver, options=options).check()
    targets = [target.instance for target in milpkit.load_targets(like, reading)] if like else []
    growth = Growth(Path(out), toolkit, ScriptLimits(build_time, build_memory), targets, seconds, seed)
    journal = Journal(growth.folder)
    if dry_run:
        upcoming = growth.next_attempt(journal, model)
        return {"request": upcoming[0].request if upcoming else []}
    client = Endpoint(endpoint, model, max_tokens)
    # Whatever can fail or take long comes before the first token is spent.
    require_sandbox()
    if not milpkit.library_index(library, embedder=embedder, solver=solver, options=options)["indexed"]:
        raise MilpkitError("There is no formulation to start from. Try `--library builtin`.")
    with journal.locked():
        stopped = growth.run(journal, client, count, budget)
    return {
        "children": [
            {"operation": a.operation, "parents": a.parents, **(a.child or {})} for a in journal.kept
        ],
        "outcomes": dict(Counter(attempt.outcome or "open" for attempt in journal.attempts)),
        "prompt_tokens": sum(reply.prompt_tokens for reply in journal.replies),
        "completion_tokens": sum(reply.completion_tokens for reply in journal.replies),
        "tokens_estimated": any(reply.estimated for reply in journal.replies),
        "stopped": stopped,
    }


@click.command("grow", context_settings={"show_default": True})
@click.argument("more", nargs=-1, metavar="")
@click.option("-o", "--out", required=True, type=click.Path(file_okay=False), help="The library's folder.")
@click.option(
    "--endpoint", default="", metavar="URL", help="An OpenAI-compatible API; the key is OPENAI_API_KEY."
)
@click.option("--model", default="", metavar="NAME", help="The model at that endpoint.")
@click.option(
    "-n", "--count", type=click.IntRange(1), default=COUNT, help="Children that the folder should have."
)
@click.option("--budget", type=click.IntRange(1), default=BUDGET, help="Tokens, over all runs in the folder.")
@click.option("--max-tokens", type=click.IntRange(1), default=MAX_TOKENS, help="Tokens in one reply.")
@click.option("--like", multiple=True, metavar="TARGET...", help="Keep only children nearer to these files.")
@click.option("--solve-time", default=SOLVE_TIME, metavar="LOW,HIGH", help="CPU seconds to solve a child.")
@click.option("--build-time", default=10.0, help="CPU seconds that a child may take to build one instance.")
@click.option("--build-memory", default=ScriptLimits.gigabytes, help="Gigabytes that it may use.")
@click.option("--seed", default=0, help="Decides the operations and the parents.")
@click.option("--dry-run", is_flag=True, help="Print the next request, and send nothing.")
@plugin_options("embedder", "library", "solver")
@reading_options
@json_option
def command(as_json: bool, like: tuple[str, ...], more: tuple[str, ...], **arguments: Any) -> None:
    """Have a language model write new formulations, for `--library scripts:FOLDER`."""
    if more and not like:
        raise click.UsageError("Targets go after --like.")
    result = grow(like=[*like, *more], **arguments)
    if as_json:
        return print_json(result)
    if arguments["dry_run"]:
        messages = [f"[{message['role']}]\n{message['content']}" for message in result["request"]]
        return click.echo("\n\n".join(messages) or "Nothing to send: the library matches every target.")
    if children := result["children"]:
        rows = [(c["name"], c["operation"], ", ".join(c["parents"]), c["seconds"]) for c in children]
        print_table(["child", "operation", "parents", "seconds"], rows)
    outcomes = ", ".join(f"{count} {outcome}" for outcome, count in result["outcomes"].items())
    click.echo(f"Attempts: {outcomes or 'none'}. Stopped because {result['stopped']}.")
    estimated = " (estimated)" * result["tokens_estimated"]
    click.echo(
        f"Tokens: {result['prompt_tokens']:,} sent, {result['completion_tokens']:,} received{estimated}."
    )
