"""The embedder itself, imported only when it is chosen."""

import numpy as np

from milpkit import Instance, MilpkitError


class Example:
    def __init__(self, bins: int) -> None:
        if bins < 1:
            raise MilpkitError(f"The example embedder needs 1 or more bins, not {bins}.")
        self.bins = bins

    @property
    def identity(self) -> str:
        # This keys the index. Raise the version whenever `embed` changes, or old vectors will be reused.
        return f"example version=1 bins={self.bins}"

    def embed(self, instance: Instance) -> np.ndarray:
        matrix = instance.matrix
        row_lengths = np.diff(matrix.indptr)
        column_lengths = np.bincount(matrix.indices, minlength=matrix.shape[1])
        traits = (
            instance.binary,
            ~instance.integral,
            instance.row_lower == instance.row_upper,
            abs(matrix.data) == 1,
        )
        shares = [trait.sum() / max(trait.size, 1) for trait in traits]
        return np.concatenate([self._histogram(row_lengths), self._histogram(column_lengths), shares])

    def _histogram(self, lengths: np.ndarray) -> np.ndarray:
        bins = np.minimum(np.log2(lengths + 1).astype(int), self.bins - 1)
        return np.bincount(bins, minlength=self.bins) / max(lengths.size, 1)
