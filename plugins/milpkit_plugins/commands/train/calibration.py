"""Fits the projections that turn the network's outputs into parts of the embedding."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from .trainer import Trainer

MOST_CLASSES = 3000
SHRINKAGE = 0.1


def calibrate(trainer: Trainer) -> None:
    data = trainer.data
    examples = np.arange(data.starts[min(data.training_classes, MOST_CLASSES)])
    classes = torch.from_numpy(data.classes[examples])
    for projection, output in zip(trainer.network.projections, trainer.outputs(examples), strict=True):
        centre = output.mean(dim=0)
        directions = telling_directions((output - centre).double(), classes)
        projection.centre.copy_(centre)
        projection.directions.copy_(directions[:, : projection.directions.shape[1]])


def telling_directions(centred: Tensor, classes: Tensor) -> Tensor:
    """Linear discriminants, best first: they stretch what differs between classes, not with size or seed."""
    sizes = classes.bincount()
    means = centred.new_zeros(len(sizes), centred.shape[1]).index_add(0, classes, centred) / sizes[:, None]
    variances, axes = torch.linalg.eigh((centred - means[classes]).T.cov())
    whitening = axes / (variances + SHRINKAGE * variances.mean() + 1e-12).sqrt()
    spreads, discriminants = torch.linalg.eigh((centred @ whitening).T.cov())
    # Halfway to equal variances, so that the weaker directions still tell unseen classes apart.
    return (whitening @ discriminants / spreads.clamp(min=SHRINKAGE) ** 0.25).flip(1)
