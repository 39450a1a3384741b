"""Weights on disk: a safetensors file whose metadata holds the format's version and the architecture."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

from milpkit import MilpkitError, atomic_write

from .architecture import Architecture
from .network import Network

VERSION = 1
"""Raise it whenever the canonical form, the features or the network change what weights mean."""
FIRST_RECIPES: dict[str, Any] = {"plain": False}
"""What holds for weights that were written before a setting existed."""
SHIPPED = Path(__file__).with_name("gnn_clip.safetensors")


def write_tensors(path: Path, tensors: Mapping[str, Tensor], about: Mapping[str, Any]) -> None:
    on_cpu = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    with atomic_write(path) as file:
        file.write(safetensors.torch.save(on_cpu, {"milpkit": json.dumps({"version": VERSION, **about})}))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as file:
            about = json.loads((file.metadata() or {})["milpkit"])
            version = about["version"]
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise MilpkitError(
            f"{path} cannot be read as gnn-clip weights ({type(error).__name__}: {error}). "
            "Give a file written by `milpkit train`."
        ) from error
    if version != VERSION:
        raise MilpkitError(
            f"{path} has format version {version}; this milpkit reads {VERSION}. Run `milpkit train` again."
        )
    return tensors, about


def load_network(path: Path) -> Network:
    tensors, about = read_tensors(path)
    try:
        recipe = FIRST_RECIPES | about["recipe"]
        network = Network(Architecture(**{f.name: recipe[f.name] for f in fields(Architecture)}))
        network.load_state_dict(tensors)
    except (AssertionError, KeyError, RuntimeError, TypeError) as error:
        raise MilpkitError(
            f"The weights in {path} do not fit the network they describe. "
            "Give the gnn_clip.safetensors of a finished `milpkit train`."
        ) from error
    return network.eval()
