"""Sentence encoders, for `train` and `search`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from milpkit import MilpkitError

if TYPE_CHECKING:
    import numpy as np

Encoder: TypeAlias = "Callable[[list[str]], np.ndarray]"


def load_encoder(encoder: str | Encoder, device: str | None = None) -> Encoder:
    """A sentence-transformers model, by name or folder. A function of the texts is returned as it is."""
    if callable(encoder):
        return encoder
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise MilpkitError("A text encoder needs the extra `text`: pip install 'milpkit[text]'.") from None
    try:
        model = SentenceTransformer(encoder, device=device)
    except (OSError, ValueError) as error:
        raise MilpkitError(
            f"The text encoder {encoder!r} cannot load: {error} "
            "Give the name of a sentence-transformers model, or a folder that holds one."
        ) from error
    return lambda texts: model.encode(texts, show_progress_bar=False)
