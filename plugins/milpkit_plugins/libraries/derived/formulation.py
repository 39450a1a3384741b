"""The formulation that varies templates: targets with a feasible point."""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Parameter, Values
from milpkit_plugins.scales import check_scale, is_within_reach
from milpkit_plugins.structure import PATTERN
from milpkit_plugins.structure.selection import shuffled

from .archive import pack, unpack
from .bounding import bound_objective
from .data import EQUALS, NUMBERS, InstanceData
from .growing import grow
from .redrawing import redraw
from .rewiring import random_classes, rewire
from .shrinking import shrink
from .tightness import caveat, tighten

log = logging.getLogger("milpkit")
ARCHIVE = "templates.npz"
MAX_NONZEROS = 20_000_000
PEER_SIZE_RATIO = 1.5
SCALE_TOLERANCE = 0.1
ENOUGH_CHANGES = 10
ENOUGH_SHARE = 0.02
# Shares of the nonzeros, per unit of variation.
REWIRED = 0.25
THINNED = (0.03, 0.25)
THINNED_UP_TO = 0.4
SOURCE = f"""\
# Derived from the targets in {ARCHIVE}, which holds their matrices, costs and bounds in full.
from pathlib import Path

from milpkit_plugins.libraries.derived import DerivedFormulation

FORMULATION = DerivedFormulation.load(Path(__file__).with_name("{ARCHIVE}"){{held}})
"""
PARTS = (PATTERN, *dict.fromkeys(NUMBERS[::-1]), EQUALS)


class DerivedFormulation(Formulation):
    name = family = "derived"
    description = "The targets' own model, with its data redrawn and its irregular patterns rewired."
    reference, levers = "", ()

    def __init__(self, templates: Sequence[Instance], held: Sequence[str] = ()) -> None:
        """Each template has a feasible `point`; the most typical comes first. `held` has some of PARTS."""
        if unknown := set(held) - set(PARTS):
            raise MilpkitError(f"A variation has no part {min(unknown)!r} to hold. Take it out of `held`.")
        self.held = tuple(held)
        self.templates = list(templates)
        self._cautioned = False
        self.parameters = (
            Parameter("scale", "size", 1.0, 0.01, 1000.0),
            Parameter("variation", "data", 0.3, 0.02, 1.0),
            Parameter("tightness", "data", 1.0, 0.5, 2.0),
        )
        if len(templates) > 1:
            words = "modelled on the target with {} variables, {} constraints and {} nonzeros"
            choices = {number: words.format(*template.size) for number, template in enumerate(templates)}
            self.parameters += (Parameter("template", "structure", 0, choices=choices),)
        # The analysis is the same for every instance, and is freed with this object.
        self._sized = lru_cache(len(templates))(self._resize)
        self._data = lru_cache(2 * len(templates))(self._analyse)
        self._random_classes = cache(self._find_random_classes)

    @classmethod
    def load(cls, path: Path, held: Sequence[str] = ()) -> DerivedFormulation:
        return cls(unpack(path), held)

    @property
    def drawn(self) -> list[str]:  # type: ignore[override]
        """Less the kinds of number in which the templates have nothing to vary."""
        varied = {
            part for k in range(len(self.templates)) for part in self._data(k, 1.0).varied(self._peers(k))
        }
        present = {PATTERN, *varied, *[EQUALS] * bool(varied)}
        return [part for part in PARTS if part in present and part not in self.held]

    def holding(self, parts: Sequence[str]) -> DerivedFormulation:
        return DerivedFormulation(self.templates, parts)

    def __reduce__(self) -> tuple[Any, ...]:
        return DerivedFormulation, (self.templates, self.held), {"_cautioned": self._cautioned}

    def resolve(self, parameters: Values | None = None) -> dict[str, Any]:
        values = super().resolve(parameters)
        if values["tightness"] != 1 and not self._cautioned:
            self._cautioned = True
            if message := caveat(self._data(values.get("template", 0), 1.0), values["tightness"]):
                log.warning("%s", message)
        return values

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        number, scale, variation = values.get("template", 0), values["scale"], values["variation"]
        data = self._data(number, scale)
        instance, redrawn = redraw(data, self._peers(number) if scale == 1 else [], variation, rng)
        if PATTERN in self.held:
            instance = bound_objective(tighten(instance, values["tightness"]))
            # The last resort is the same problem in another order, which a solver meets a little anew.
            return instance if redrawn >= ENOUGH_CHANGES else shuffled(instance, rng)
        classes = self._random_classes(number)
        instance, moved = rewire(instance, data.structure, classes, REWIRED * variation, rng)
        if redrawn + moved < min(ENOUGH_CHANGES, ENOUGH_SHARE * instance.size.nonzeros):
            # A model with next to no data can only differ in its index sets.
            instance = shrink(instance, 1 - min(variation, THINNED_UP_TO) * rng.uniform(*THINNED), rng)
        return bound_objective(tighten(instance, values["tightness"]))

    def fit(self, targets: Sequence[Instance], scale: float) -> list[Values]:
        settings: list[Values] = [self.resolve({**variant, "scale": scale}) for variant in self.variants()]
        reached = [
            self._sized(k, scale).size.nonzeros / t.size.nonzeros for k, t in enumerate(self.templates)
        ]
        # A target whose parts are too coarse for this scale is left out, if another will do.
        usable = [k for k, each in enumerate(reached) if is_within_reach(scale, each)]
        misses = sorted((reached[k] for k in usable or range(len(reached))), key=lambda r: abs(r / scale - 1))
        if abs((told := misses[-1 if usable else 0]) / scale - 1) > SCALE_TOLERANCE:
            check_scale(self.name, scale, told)
        return [settings[k] for k in usable]

    def source(self) -> str:
        return SOURCE.format(held=f", held={list(self.held)!r}" if self.held else "")

    def attachments(self) -> Mapping[str, bytes]:
        return {ARCHIVE: self._archive}

    @cached_property
    def _archive(self) -> bytes:
        return pack(self.templates)

    def _analyse(self, number: int, scale: float) -> InstanceData:
        return InstanceData(self._sized(number, scale), self.held)

    def _resize(self, number: int, scale: float) -> Instance:
        return _resized(self.templates[number], scale)

    def _find_random_classes(self, number: int) -> np.ndarray:
        return random_classes(self._data(number, 1.0).structure, [p.structure for p in self._peers(number)])

    def _peers(self, number: int) -> list[InstanceData]:
        """The other templates of about the same size; the data of the rest may be on another scale."""
        sizes = np.log([template.size for template in self.templates])
        near = abs(sizes - sizes[number]).max(axis=1) <= math.log(PEER_SIZE_RATIO)
        return [self._data(other, 1.0) for other in np.flatnonzero(near).tolist() if other != number]


def _resized(instance: Instance, scale: float) -> Instance:
    """The same for every seed, so that `fit` can tell the scale that the instances will have."""
    rng, copies = np.random.default_rng(0), math.ceil(scale)
    if copies > 1:
        if copies * instance.size.nonzeros > MAX_NONZEROS:
            largest = max(1, MAX_NONZEROS // instance.size.nonzeros)
            raise MilpkitError(
                f"Scale {scale:g} needs over {MAX_NONZEROS:,} nonzeros. Ask for {largest} at most."
            )
        instance = grow(instance, copies, rng)
    return instance if scale == copies else shrink(instance, scale / copies, rng)
