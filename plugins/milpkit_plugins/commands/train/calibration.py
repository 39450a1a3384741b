"""Fits the projections that turn the network's outputs into parts of the embedding."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from .trainer import Trainer

MOST_CLASSES = 6000
HEAD_SHRINKAGE, POOLED_SHRINKAGE = 0.1, 0.003
LEAST_SPREAD = 0.1


def calibrate(trainer: Trainer) -> None:
    data = trainer.data
    examples = np.arange(data.starts[min(data.training_classes, MOST_CLASSES)])
    # The pooled states keep every detail of the data, so they learn to overlook variants and mutations too.
    aims = [(data.classes, HEAD_SHRINKAGE)] * 2 + [(data.formulations, POOLED_SHRINKAGE)]
    for projection, output, (labels, shrinkage) in zip(
        trainer.network.projections, trainer.outputs(examples), aims, strict=True
    ):
        centre = output.mean(dim=0)
        classes = torch.from_numpy(labels[examples]).unique(return_inverse=True)[1]
        directions = telling_directions((output - centre).double(), classes, shrinkage)
        projection.centre.copy_(centre)
        projection.directions.copy_(directions[:, : projection.directions.shape[1]])


def telling_directions(centred: Tensor, classes: Tensor, shrinkage: float = HEAD_SHRINKAGE) -> Tensor:
    """Linear discriminants, best first: they stretch what differs between classes, not with size or seed."""
    sizes = classes.bincount()
    means = centred.new_zeros(len(sizes), centred.shape[1]).index_add(0, classes, centred) / sizes[:, None]
    variances, axes = torch.linalg.eigh((centred - means[classes]).T.cov())
    whitening = axes / (variances + shrinkage * variances.mean() + 1e-12).sqrt()
    spreads, discriminants = torch.linalg.eigh((centred @ whitening).T.cov())
    # Halfway to equal variances, so that the weaker directions still tell unseen classes apart.
    return (whitening @ discriminants / spreads.clamp(min=LEAST_SPREAD) ** 0.25).flip(1)
