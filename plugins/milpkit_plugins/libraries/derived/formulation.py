"""The formulation that varies templates: targets with a feasible point."""

from __future__ import annotations

import io
import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy import sparse

from milpkit import Formulation, Instance, MilpkitError, Parameter, Values

from .data import Data
from .growing import grow
from .limits import bound_objective, tighten
from .redrawing import redraw
from .rewiring import rewire
from .shrinking import shrink

log = logging.getLogger("milpkit")
ARCHIVE = "templates.npz"
ARCHIVE_VERSION = 1
ARRAYS = ("row_lower", "row_upper", "lower", "upper", "integral", "cost", "point")
MAX_NONZEROS = 20_000_000
PEER_SIZE_RATIO = 1.5
FEWEST_CHANGES = 10
SCALE_TOLERANCE = 0.1
SOURCE = f'''\
# Derived from the targets in {ARCHIVE}, which holds their matrices, costs and bounds in full.
from pathlib import Path

from milpkit_plugins.libraries.derived import DerivedFormulation

FORMULATION = DerivedFormulation.load(Path(__file__).with_name("{ARCHIVE}"))
'''


class DerivedFormulation(Formulation):
    name = family = "derived"
    description = "The targets' own model, with its data redrawn and its irregular patterns rewired."
    reference = ""

    def __init__(self, templates: Sequence[Instance]) -> None:
        """Each template has a feasible `point`; the most typical comes first."""
        self.templates = [replace(template, row_names=None, column_names=None) for template in templates]
        self.parameters = (
            Parameter("scale", "size", 1.0, 0.01, 1000.0),
            Parameter("variation", "data", 0.2, 0.02, 1.0),
            Parameter("tightness", "data", 1.0, 0.5, 2.0),
        )
        if len(templates) > 1:
            words = "modelled on the target with {} variables, {} constraints and {} nonzeros"
            choices = {number: words.format(*template.size) for number, template in enumerate(templates)}
            self.parameters += (Parameter("template", "structure", 0, choices=choices),)
        self._resized: dict[int, tuple[float, Data]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return DerivedFormulation, (self.templates,)

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        number, variation = values.get("template", 0), values["variation"]
        data = self._at_scale(number, values["scale"])
        peers = [self._originals[other] for other in self._peers(number)]
        instance, redrawn = redraw(data, peers, variation, rng)
        instance, moved = rewire(instance, data.structure, [p.structure for p in peers], variation / 4, rng)
        self.changes = redrawn, moved
        if redrawn + moved < FEWEST_CHANGES:
            instance = shrink(instance, 1 - variation * rng.uniform(0.05, 0.35), rng)
        return bound_objective(tighten(instance, values["tightness"]))

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values]:
        several = len(self.templates) > 1
        settings = [{"template": n} if several else {} for n in range(len(self.templates))]
        fitted: list[Values] = [self.resolve({"scale": scale, **setting}) for setting in settings]
        for number, template in enumerate(self.templates):
            reached = self._at_scale(number, scale).instance.size.nonzeros / template.size.nonzeros
            if abs(reached / scale - 1) > SCALE_TOLERANCE:
                message = "The target with %d nonzeros reaches scale %.3g, not %g: its parts are too coarse."
                log.warning(message, template.size.nonzeros, reached, scale)
        return fitted

    def source(self) -> str:
        return SOURCE

    def attachments(self) -> Mapping[str, bytes]:
        return {ARCHIVE: self._archive}

    @classmethod
    def load(cls, path: Path) -> DerivedFormulation:
        remedy = "Keep the file that milpkit wrote beside formulation.py, or generate it again."
        try:
            with np.load(path, allow_pickle=False) as archive:
                if (version := archive["version"]) != ARCHIVE_VERSION:
                    raise MilpkitError(
                        f"{path} has version {version}, not {ARCHIVE_VERSION}. Upgrade milpkit."
                    )
                return cls([_unpacked(archive, number) for number in range(archive["templates"])])
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise MilpkitError(f"{path} cannot be read ({error}). {remedy}") from None

    @cached_property
    def _archive(self) -> bytes:
        arrays: dict[str, Any] = {"version": ARCHIVE_VERSION, "templates": len(self.templates)}
        for number, template in enumerate(self.templates):
            parts = {name: getattr(template, name) for name in (*ARRAYS, "sense", "offset")}
            parts |= {name: getattr(template.matrix, name) for name in ("data", "indices", "indptr")}
            arrays |= {f"{number}.{name}": part for name, part in parts.items()}
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @cached_property
    def _originals(self) -> list[Data]:
        return [Data(template) for template in self.templates]

    def _peers(self, number: int) -> list[int]:
        """The other templates of about the same size; the data of the rest may be on another scale."""
        sizes = np.log([template.size for template in self.templates])
        near = abs(sizes - sizes[number]).max(axis=1) <= math.log(PEER_SIZE_RATIO)
        return [other for other in np.flatnonzero(near).tolist() if other != number]

    def _at_scale(self, number: int, scale: float) -> Data:
        """The template at this scale, the same for every instance."""
        if scale == 1:
            return self._originals[number]
        if number not in self._resized or self._resized[number][0] != scale:
            self._resized[number] = scale, Data(_resized(self.templates[number], scale))
        return self._resized[number][1]


def _resized(instance: Instance, scale: float) -> Instance:
    rng, copies = np.random.default_rng(0), math.ceil(scale)
    if copies > 1 and copies * instance.size.nonzeros > MAX_NONZEROS:
        largest = max(1, MAX_NONZEROS // instance.size.nonzeros)
        raise MilpkitError(
            f"Scale {scale:g} needs over {MAX_NONZEROS:,} nonzeros. Ask for {largest} at most."
        )
    if copies > 1:
        instance = grow(instance, copies, rng)
    return instance if scale == copies else shrink(instance, scale / copies, rng)


def _unpacked(archive: Mapping[str, np.ndarray], number: int) -> Instance:
    def part(name: str) -> Any:
        return archive[f"{number}.{name}"]

    shape = len(part("row_lower")), len(part("cost"))
    matrix = sparse.csr_array((part("data"), part("indices"), part("indptr")), shape=shape)
    matrix.check_format()
    arrays = {name: part(name) for name in ARRAYS}
    return Instance(matrix, sense=part("sense").item(), offset=float(part("offset")), **arrays)
