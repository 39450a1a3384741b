"""The contrastive losses, and the accuracies that are logged."""

from __future__ import annotations

import math

import torch
from torch import Tensor, nn

from ...embedders.network import Outputs
from .recipe import Recipe

FIRST_TEMPERATURE, LOWEST_TEMPERATURE = 0.1, 0.02


class Objective(nn.Module):
    """Each of the three losses learns a temperature of its own."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.log_temperatures = nn.Parameter(torch.full((3,), math.log(FIRST_TEMPERATURE)))

    def forward(self, outputs: Outputs, texts: Tensor, classes: Tensor, families: Tensor) -> Tensor:
        text, model = outputs.text, outputs.model
        temperatures = self.log_temperatures.exp().clamp(min=LOWEST_TEMPERATURE)
        same_class, same_family = classes[:, None] == classes, families[:, None] == families
        itself = torch.eye(len(classes), dtype=torch.bool, device=classes.device)
        to_texts = text @ texts.T / temperatures[0]
        siblings = same_class & ~itself
        text_loss = (_contrast(to_texts, itself, siblings) + _contrast(to_texts.T, itself, siblings)) / 2
        family_loss = _contrast(text @ text.T / temperatures[1], same_family & ~itself, itself)
        model_loss = _contrast(model @ model.T / temperatures[2], siblings, itself)
        recipe = self.recipe
        return (
            recipe.text_loss * text_loss + recipe.family_loss * family_loss + recipe.model_loss * model_loss
        )


def _contrast(logits: Tensor, right: Tensor, ignored: Tensor) -> Tensor:
    """Cross-entropy along each row, averaged over the row's right answers."""
    log_odds = logits.masked_fill(ignored, -1e4).log_softmax(dim=1)
    return -((log_odds * right).sum(dim=1) / right.sum(dim=1)).mean()


def accuracies(instances: Tensor, texts: Tensor) -> dict[str, float]:
    """How often the right partner wins among 4 or 10 candidates, the rest drawn from the other pairs."""
    cosines = instances @ texts.T
    found: dict[str, float] = {}
    for direction, scores in (("milp_to_text", cosines), ("text_to_milp", cosines.T)):
        beaten = (scores < scores.diagonal()[:, None]).sum(dim=1) / (len(scores) - 1)
        found |= {f"{direction}_{ways}_way": float((beaten ** (ways - 1)).mean()) for ways in (4, 10)}
    return found
