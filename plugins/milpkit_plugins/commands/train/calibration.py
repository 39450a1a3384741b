"""Fits the projections that turn the network's outputs into parts of the embedding."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .trainer import Trainer

MOST_CLASSES = 6000
LEAST_SPREAD = 0.1


class Stretch(NamedTuple):
    shrinkage: float
    """Keeps a direction in which no class varies from being stretched without end."""
    evenness: float
    """1 gives all directions equal variances, so that the weaker ones still tell unseen classes apart."""


HEADS, POOLED = Stretch(shrinkage=0.1, evenness=0.5), Stretch(shrinkage=0.01, evenness=1.0)


def calibrate(trainer: Trainer) -> None:
    data = trainer.data
    examples = np.arange(data.starts[min(data.training_classes, MOST_CLASSES)])
    # Told apart by class, the pooled states would follow every variant and mutation.
    aims = [(data.classes, HEADS), (data.classes, HEADS), (data.formulations, POOLED)]
    for projection, output, (labels, stretch) in zip(
        trainer.network.projections, trainer.outputs(examples), aims, strict=True
    ):
        centre = output.mean(dim=0)
        classes = torch.from_numpy(labels[examples]).unique(return_inverse=True)[1]
        directions = telling_directions((output - centre).double(), classes, stretch)
        projection.centre.copy_(centre)
        projection.directions.copy_(directions[:, : projection.directions.shape[1]])


def telling_directions(centred: Tensor, classes: Tensor, stretch: Stretch = HEADS) -> Tensor:
    """Linear discriminants, best first: they stretch what differs between classes, not with size or seed."""
    sizes = classes.bincount()
    means = centred.new_zeros(len(sizes), centred.shape[1]).index_add(0, classes, centred) / sizes[:, None]
    variances, axes = torch.linalg.eigh((centred - means[classes]).T.cov())
    whitening = axes / (variances + stretch.shrinkage * variances.mean() + 1e-12).sqrt()
    spreads, discriminants = torch.linalg.eigh((centred @ whitening).T.cov())
    return (whitening @ discriminants / spreads.clamp(min=LEAST_SPREAD) ** (stretch.evenness / 2)).flip(1)
