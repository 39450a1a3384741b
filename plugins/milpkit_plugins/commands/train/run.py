"""One training run and its folder: a checkpoint and a log after each epoch, then the weights."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from milpkit import Folder, Formulation, MilpkitError, Toolkit

from ...embedders.weights import FIRST_RECIPES, SHIPPED, read_tensors, write_tensors
from ..sentences import Encoder, load_encoder
from .calibration import calibrate
from .dataset import build_dataset
from .recipe import Recipe
from .trainer import Trainer

log = logging.getLogger("milpkit")
CHECKPOINT, LOG = "checkpoint.safetensors", "log.jsonl"
Key = dict[str, Any]
"""What must stay the same for a run to go on."""


def run(
    folder: Folder,
    formulations: Sequence[Formulation],
    recipe: Recipe,
    toolkit: Toolkit,
    encoder: str | Encoder,
    *,
    place: torch.device,
    jobs: int,
    resume: bool,
) -> Path:
    out = folder.path
    contents = hashlib.sha256("".join(f.content_key() for f in formulations).encode()).hexdigest()
    # The embedding's parts are laid out after training, so a run may be resumed with another layout.
    key = {name: value for name, value in asdict(recipe).items() if not name.endswith(("_length", "_share"))}
    key |= {"libraries": contents}
    state, started, history = _earlier_run(out, resume) or ({}, key, [])
    if not FIRST_RECIPES.keys() & started.keys():
        recipe, key = _as_first_released(recipe, key, started)
    if changed := [name for name, value in key.items() if started.get(name) != value]:
        raise MilpkitError(
            f"The run in {out} was started with other {', '.join(changed)}. "
            "Resume it as it was started, or choose another folder."
        )

    data = build_dataset(formulations, recipe, toolkit, load_encoder(encoder, str(place)), jobs)
    recipe = replace(recipe, text_width=data.texts.shape[1])
    log.info(
        "Training on %d instances of %d classes, on %s.", data.training_examples, data.training_classes, place
    )
    trainer = Trainer(recipe, data, place)
    trainer.restore(state)
    for epoch in range(len(history), recipe.epochs):
        figures = trainer.run_epoch(epoch)
        history.append({"epoch": epoch + 1, **figures})
        write_tensors(out / CHECKPOINT, trainer.state(), {"key": key, "history": history})
        folder.write(LOG, "".join(f"{json.dumps(line)}\n" for line in history).encode())
        log.info("Epoch %d: %s", epoch + 1, ", ".join(f"{name} {x:.3f}" for name, x in figures.items()))

    calibrate(trainer)
    about = {"recipe": asdict(recipe), "formulations": [f.name for f in formulations], "history": history}
    write_tensors(out / SHIPPED.name, trainer.network.state_dict(), about)
    return out / SHIPPED.name


def _earlier_run(out: Path, resume: bool) -> tuple[dict[str, Any], Key, list[Any]] | None:
    if not resume and any((out / name).exists() for name in (CHECKPOINT, LOG, SHIPPED.name)):
        raise MilpkitError(
            f"{out} holds an earlier run. Go on with it by --resume, or choose another folder."
        )
    if not resume:
        return None
    state, about = read_tensors(out / CHECKPOINT)
    if "key" not in about:
        raise MilpkitError(f"{out / CHECKPOINT} is not a checkpoint. Choose another folder.")
    return state, about["key"], about["history"]


def _as_first_released(recipe: Recipe, key: Key, started: Key) -> tuple[Recipe, Key]:
    """Two defaults and the builtin library have changed since, so they cannot be held against such a run."""
    kept = {name: started[name] for name in ("classes", "epochs")}
    log.warning(
        "An earlier milpkit started this run. It keeps its %(classes)d classes and %(epochs)d epochs, "
        "and builds its instances from the libraries as they are now.",
        kept,
    )
    key = {name: value for name, value in key.items() if name not in FIRST_RECIPES}
    return replace(recipe, **FIRST_RECIPES, **kept), key | kept | {"libraries": started["libraries"]}
