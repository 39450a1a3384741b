"""The `train` command: makes weights for the gnn-clip embedder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from milpkit import Folder, Formulation, MilpkitError, Toolkit
from milpkit.cli import json_option, plugin_options, print_json

from ..run_flags import set_option
from ..sentences import Encoder
from .recipe import PRESETS, make_recipe


def train(
    out: str | Path,
    *,
    preset: str = "default",
    settings: Mapping[str, Any] | None = None,
    text_encoder: str | Encoder | None = None,
    instruction: str | None = None,
    leave_out: Sequence[str] = (),
    device: str = "auto",
    jobs: int = 1,
    resume: bool = False,
    library: str | Sequence[str] = Toolkit.library,
    solver: str = Toolkit.solver,
    options: Mapping[str, Any] | None = None,
) -> Path:
    """Train into the folder `out`, and return the path of the weights.

    `text_encoder` is a sentence-transformers name or folder, or a function from texts to an array.
    """
    toolkit = Toolkit(library=library, solver=solver, options=options).check()
    recipe = make_recipe(preset, settings or {})
    encoder = text_encoder or recipe.text_encoder
    recipe = replace(
        recipe,
        text_encoder=encoder if isinstance(encoder, str) else getattr(encoder, "__name__", "function"),
        instruction=recipe.instruction if instruction is None else instruction,
    )
    formulations = _formulations(toolkit, leave_out)

    from ...embedders.gnn_clip import find_device  # Only now, since these import torch.
    from .run import CHECKPOINT, run

    folder, place = Folder(out), find_device(device)
    if resume and not (folder.path / CHECKPOINT).exists():
        raise MilpkitError(f"{out} holds no checkpoint to resume. Start without --resume.")
    with folder.locked():
        return run(folder, formulations, recipe, toolkit, encoder, place=place, jobs=jobs, resume=resume)


def _formulations(toolkit: Toolkit, leave_out: Sequence[str]) -> list[Formulation]:
    offered = [f for library in toolkit.load_libraries().values() for f in library.formulations()]
    if unknown := set(leave_out) - {f.family for f in offered}:
        raise MilpkitError(f"There is no family {min(unknown)!r} to leave out. See `milpkit library list`.")
    if kept := [f for f in offered if f.family not in leave_out]:
        return kept
    raise MilpkitError("There is no formulation to train on. Try `--library builtin`.")


@click.command("train")
@click.option("-o", "--out", required=True, type=click.Path(file_okay=False), help="The run's folder.")
@click.option(
    "--preset", type=click.Choice(list(PRESETS)), default="default", help="The recipe to start from."
)
@set_option("Change the recipe.", "settings")
@click.option("--text-encoder", metavar="NAME", help="A sentence-transformers model or its folder.")
@click.option("--instruction", help="Text to put before each description.")
@click.option("--leave-out", multiple=True, metavar="FAMILY", help="A family not to train on; may repeat.")
@click.option("--device", default="auto", show_default=True, help="A torch device; auto prefers a GPU.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="Processes that build the instances.")
@click.option("--resume", is_flag=True, help="Go on from the folder's checkpoint.")
@plugin_options("library", "solver")
@json_option
def command(as_json: bool, **arguments: Any) -> None:
    """Train the gnn-clip embedder on the libraries' formulations, and print the path of the weights.

    Use them with `-O embedder.weights=PATH`.
    """
    weights = train(**arguments)
    if as_json:
        return print_json({"weights": str(weights)})
    click.echo(weights)
