"""The names of a model's variables or rows, spelt out only when they are read."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

Labels: TypeAlias = Sequence[Any] | None
"""An item for each axis: its labels, a tuple of sequences if an entry has several, or None for positions."""


class Block:
    """An array of variables or rows. Entry `[3, 7]` of the block `assign` is called `assign(3,7)`."""

    def __init__(self, name: str | None, shape: tuple[int, ...], labels: Labels) -> None:
        self.name, self.shape, self.size = name, shape, math.prod(shape)
        if labels is not None and (not name or len(labels) != len(shape)):
            raise ValueError(f"Labels need a name, and an item for each axis; {name!r} has shape {shape}.")
        self.labels = [_parts(item) for item in ([None] * len(shape) if labels is None else labels)]
        for axis, (parts, length) in enumerate(zip(self.labels, shape, strict=True)):
            if any(part.shape != (length,) for part in parts):
                raise ValueError(f"{name!r} has shape {shape}, so axis {axis} needs {length} labels.")

    def subscripts(self, cells: np.ndarray) -> Iterator[np.ndarray]:
        """Each label in turn, for the entries at these flat positions."""
        for parts, place in zip(self.labels, np.unravel_index(cells, self.shape or (1,)), strict=False):
            yield from (part[place] for part in parts) if parts else [place]


class Names(Sequence[str]):
    """The names of the entries `kept`, counted through all blocks. `pyarrow.array` takes them whole.

    An entry of an unnamed block is `prefix` and its position. A name that repeats ends in `#2`, `#3`...
    """

    def __init__(self, blocks: Sequence[Block], kept: np.ndarray, prefix: str) -> None:
        self._blocks, self._kept, self._prefix = tuple(blocks), kept, prefix

    def __len__(self) -> int:
        return len(self._kept)

    def __getitem__(self, key: Any) -> Any:
        return self._text[key].to_pylist() if isinstance(key, slice) else self._text[key].as_py()

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.to_pylist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} names: {' '.join(self[:5])}{' ...' * (len(self) > 5)}>"

    def __arrow_array__(self, type: Any = None) -> Any:
        return self._text if type is None else self._text.cast(type)

    @cached_property
    def _text(self) -> Any:
        import pyarrow as pa

        starts = np.cumsum([0, *(block.size for block in self._blocks)])
        cuts, pieces = np.searchsorted(self._kept, starts), [_joined(np.empty(0))]
        for block, start, first, end in zip(self._blocks, starts, cuts, cuts[1:], strict=False):
            if not block.name:
                pieces.append(_joined(self._prefix, np.arange(first, end)))
            elif first < end:
                labels = [x for part in block.subscripts(self._kept[first:end] - start) for x in (",", part)]
                parts = [f"{block.name}(", *labels[1:], ")"] if labels else [np.array([block.name])]
                pieces.append(_joined(*parts))
        text = pa.concat_arrays(pieces)
        codes = text.dictionary_encode().indices.to_numpy()
        if codes.max(initial=-1) + 1 == len(text):
            return text
        order = np.argsort(codes, kind="stable")
        earlier = (np.arange(len(codes)) - np.searchsorted(codes[order], codes[order]))[np.argsort(order)]
        return pa.compute.if_else(earlier > 0, _joined(text, "#", earlier + 1), text)


def _parts(item: Any) -> list[np.ndarray]:
    """An axis's labels, copied, as one array for each label that an entry has."""
    if isinstance(item, tuple) and item and np.ndim(item[0]):
        return [np.array(part) for part in item]
    return [] if item is None else list(np.atleast_2d(np.array(item).T))


def _joined(*parts: Any) -> Any:
    import pyarrow as pa
    import pyarrow.compute as pc

    def text(part: Any) -> Any:
        if isinstance(part, np.ndarray):
            part = pa.array(part if part.dtype.kind in "iuf" else part.astype(str))
        return (pa.scalar(part) if isinstance(part, str) else part).cast(pa.large_string())

    return pc.binary_join_element_wise(*map(text, (*parts, "")))
