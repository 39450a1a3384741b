"""Gives torch the graphs and labels of a run, or of one split of a data set."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.utils.data import Dataset

from milpkit import Log, MilpkitError, open_archive

ARCHIVE_VERSION = 2
EXACT = ("objective", "bound", "offset", "pool_objectives")
"""Good solutions may differ in the eighth digit of their objectives, so these stay in double precision."""


class GraphDataset(Dataset[dict[str, Any]]):
    """Each item is a dict of the arrays in an instance's graph and solution, read when it is asked for.

    Numbers are tensors, and text stays text. A label always has a `pool`, if only of its one solution.
    `labelled` leaves out the instances that have no solution.
    """

    def __init__(
        self, folder: str | Path, labelled: bool = False, dtype: torch.dtype = torch.float32
    ) -> None:
        self.folder, self.dtype = Path(folder), dtype
        entries = list(Log(self.folder / "manifest.jsonl"))
        if not entries or "graph" not in entries[0]:
            raise MilpkitError(
                f"{folder} holds no graphs. Name one split of a data set, or a run made with --graphs."
            )
        self.entries = [entry for entry in entries if "solution" in entry or not labelled]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> dict[str, Any]:
        entry = self.entries[index]
        arrays: dict[str, np.ndarray] = {}
        for name in filter(None, (entry["graph"], entry.get("solution"))):
            with open_archive(self.folder / name, ARCHIVE_VERSION) as archive:
                arrays |= {key: archive[key] for key in archive if key not in ("version", "pool_asked")}
        if "solution" in arrays and "pool" not in arrays:
            arrays |= {"pool": arrays["solution"][None], "pool_objectives": arrays["objective"][None]}
        return {"file": str(self.folder / entry["file"])} | {
            k: self._converted(k, v) for k, v in arrays.items()
        }

    def _converted(self, name: str, array: np.ndarray) -> Any:
        if array.dtype.kind == "U":
            return array.tolist()
        rounded = array.dtype.kind == "f" and name not in EXACT
        return torch.tensor(array, dtype=self.dtype if rounded else None)
