"""Everything that decides what a training run produces."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import click

from milpkit import MilpkitError

from ...embedders.architecture import Architecture


@dataclass(frozen=True)
class Recipe(Architecture):
    text_encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    instruction: str = ""
    """Put before each description, for encoders that expect one."""
    seed: int = 0
    classes: int = 16_000
    instances_per_class: int = 3
    fewest_nonzeros: int = 150
    most_nonzeros: int = 12_000
    mutations: float = 1.5
    """The mean number per class."""
    composed: float = 0.15
    """The share of classes that join two formulations."""
    epochs: int = 10
    batch_size: int = 128
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    text_loss: float = 1.0
    family_loss: float = 1.0
    model_loss: float = 1.0


PRESETS = {
    "default": Recipe(),
    "paper": Recipe(
        sampled_nodes=512,
        attention_layers=6,
        attention_heads=8,
        lp_iterations=10_000,
        text_length=4096,
        text_share=1.0,
        model_share=0.0,
        pooled_share=0.0,
        features_share=0.0,
        signature_share=0.0,
        instruction=(
            "Instruct: Given a linguistic description, retrieve the corresponding "
            "Mixed-Integer Linear Programming problem.\nQuery: "
        ),
        classes=4000,
        instances_per_class=15,
        epochs=100,
        batch_size=64,
        learning_rate=1e-3,
        weight_decay=0.0,
        family_loss=0.0,
        model_loss=0.0,
    ),
}
# A whole number is at least 1 and any other at least 0, except for these.
LEAST = {
    "seed": 0,
    "epochs": 0,
    "lp_iterations": 0,
    "sampled_nodes": 2,
    "instances_per_class": 2,
    "batch_size": 4,
    "classes": 20,
}


def make_recipe(preset: str, settings: Mapping[str, Any]) -> Recipe:
    """A preset with some settings changed. Their values may be text."""
    if preset not in PRESETS:
        raise MilpkitError(f"There is no preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
    defaults = asdict(PRESETS[preset])
    recipe = replace(PRESETS[preset], **{name: _checked(name, v, defaults) for name, v in settings.items()})
    if recipe.width % recipe.attention_heads:
        raise MilpkitError("width must be a multiple of attention_heads.")
    if recipe.features_length % 4:
        raise MilpkitError("features_length must be a multiple of 4.")
    if not any(recipe.shares):
        raise MilpkitError("The embedding would be empty. Give one of its parts a share above 0.")
    return recipe


def _checked(name: str, value: Any, defaults: Mapping[str, Any]) -> Any:
    if name not in defaults:
        raise MilpkitError(f"There is no training setting {name!r}. Choose from: {', '.join(defaults)}.")
    kind = type(defaults[name])
    try:
        value = click.types.convert_type(kind).convert(str(value), None, None)
    except click.BadParameter as error:
        raise MilpkitError(f"Setting {name}: {error.message}") from None
    least = LEAST.get(name, int(kind is int))
    if kind is not str and not least <= value < math.inf:
        raise MilpkitError(f"Setting {name} is a finite number from {least} up, not {value}.")
    return value
