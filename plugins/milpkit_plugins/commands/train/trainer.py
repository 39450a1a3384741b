"""The optimisation loop, and the state that a checkpoint keeps."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn

from milpkit import MilpkitError, progress

from ...embedders.network import Network, Outputs, batch
from .dataset import Dataset
from .objective import Objective, accuracies
from .recipe import Recipe

WARM_UP_SHARE = 0.03
GRAPHS_AT_ONCE = 32


class Trainer:
    def __init__(self, recipe: Recipe, data: Dataset, device: torch.device) -> None:
        self.recipe, self.data, self.device = recipe, data, device
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(recipe.seed)
            self.network, self.objective = Network(recipe).to(device), Objective(recipe).to(device)
        self.parameters = list(nn.ModuleList([self.network, self.objective]).parameters())
        groups = [
            {"params": [p for p in self.parameters if p.ndim > 1], "weight_decay": recipe.weight_decay},
            {"params": [p for p in self.parameters if p.ndim == 1], "weight_decay": 0.0},
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98))

    def run_epoch(self, epoch: int) -> dict[str, float]:
        """Epochs count from 0. Each draws its own batches, so a resumed run goes on as an unbroken one."""
        rng = np.random.default_rng([self.recipe.seed, epoch, 1])
        steps = math.ceil(self.data.training_examples / self.recipe.batch_size)
        losses = [
            self.step(self.data.draw_pairs(self.recipe.batch_size // 2, rng), epoch + (step + 0.5) / steps)
            for step in progress(range(steps), f"Epoch {epoch + 1}", steps)
        ]
        loss = float(torch.stack(losses).mean())
        if not math.isfinite(loss):
            raise MilpkitError(f"Training diverged in epoch {epoch + 1}. Lower the setting learning_rate.")
        held_out = self.data.validation
        texts = torch.from_numpy(self.data.texts[held_out])
        return {"loss": loss, **accuracies(self.outputs(held_out).text, texts)}

    def step(self, examples: np.ndarray, epochs_done: float) -> Tensor:
        done, data = epochs_done / self.recipe.epochs, self.data
        schedule = min(done / WARM_UP_SHARE, 1) * (1 + math.cos(math.pi * done)) / 2
        for group in self.optimizer.param_groups:
            group["lr"] = self.recipe.learning_rate * schedule
        labels = [
            torch.from_numpy(a[examples]).to(self.device) for a in (data.texts, data.classes, data.families)
        ]
        loss = self.objective(self._forward(examples), *labels)
        self.optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.optimizer.step()
        return loss.detach()

    def outputs(self, examples: np.ndarray) -> Outputs:
        with torch.no_grad():
            parts = np.array_split(examples, math.ceil(len(examples) / self.recipe.batch_size))
            return Outputs(*(output.cpu() for output in _joined([self._forward(part) for part in parts])))

    def _forward(self, examples: np.ndarray) -> Outputs:
        # On a CPU, a few graphs at a time stay in the cache.
        size = GRAPHS_AT_ONCE if self.device.type == "cpu" else len(examples)
        graphs = [self.data.graphs[example] for example in examples]
        return _joined(
            [self.network(batch(graphs[s : s + size], self.device)) for s in range(0, len(graphs), size)]
        )

    def state(self) -> dict[str, Tensor]:
        return {
            f"{number}.{name}": tensor
            for number, parameter in enumerate(self.parameters)
            for name, tensor in {"value": parameter, **self.optimizer.state[parameter]}.items()
        }

    def restore(self, state: Mapping[str, Tensor]) -> None:
        for key, tensor in state.items():
            number, name = key.split(".")
            parameter = self.parameters[int(number)]
            if name == "value":
                parameter.data.copy_(tensor)
            else:
                self.optimizer.state[parameter][name] = tensor if name == "step" else tensor.to(self.device)


def _joined(parts: list[Outputs]) -> Outputs:
    return Outputs(*map(torch.cat, zip(*parts, strict=True)))
