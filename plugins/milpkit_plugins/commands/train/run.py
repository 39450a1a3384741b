"""One training run and its folder: a checkpoint and a log after each epoch, then the weights."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from milpkit import Formulation, MilpkitError, Toolkit, atomic_write

from ...embedders.gnn_clip import find_device
from ...embedders.weights import SHIPPED, read_tensors, write_tensors
from ..sentences import Encoder, load_encoder
from .calibration import calibrate
from .dataset import build_dataset
from .recipe import Recipe
from .trainer import Trainer

log = logging.getLogger("milpkit")
CHECKPOINT, LOG = "checkpoint.safetensors", "log.jsonl"


def run(
    out: Path,
    formulations: Sequence[Formulation],
    recipe: Recipe,
    toolkit: Toolkit,
    encoder: str | Encoder,
    *,
    device: str,
    jobs: int,
    resume: bool,
) -> Path:
    place = find_device(device)
    contents = hashlib.sha256("".join(f.content_key() for f in formulations).encode()).hexdigest()
    # The embedding's parts are laid out after training, so a run may be resumed with another layout.
    key = {name: value for name, value in asdict(recipe).items() if not name.endswith(("_length", "_share"))}
    key |= {"libraries": contents}
    state, history = _earlier_run(out, key, resume)
    out.mkdir(parents=True, exist_ok=True)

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
        with atomic_write(out / LOG) as file:
            file.write("".join(f"{json.dumps(line)}\n" for line in history).encode())
        log.info("Epoch %d: %s", epoch + 1, ", ".join(f"{name} {x:.3f}" for name, x in figures.items()))

    calibrate(trainer)
    about = {"recipe": asdict(recipe), "formulations": [f.name for f in formulations], "history": history}
    write_tensors(out / SHIPPED.name, trainer.network.state_dict(), about)
    return out / SHIPPED.name


def _earlier_run(out: Path, key: dict[str, Any], resume: bool) -> tuple[dict[str, Any], list[Any]]:
    if not resume and any((out / name).exists() for name in (CHECKPOINT, SHIPPED.name)):
        raise MilpkitError(
            f"{out} holds an earlier run. Go on with it by --resume, or choose another folder."
        )
    if not resume:
        return {}, []
    if not (out / CHECKPOINT).exists():
        raise MilpkitError(f"{out} holds no checkpoint to resume. Start without --resume.")
    state, about = read_tensors(out / CHECKPOINT)
    if changed := [name for name, value in key.items() if about.get("key", {}).get(name) != value]:
        raise MilpkitError(
            f"The run in {out} was started with other {', '.join(changed)}. "
            "Resume it as it was started, or choose another folder."
        )
    return state, about["history"]
