"""A formulation that is stated another way. Stored scripts import it from here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from milpkit import Formulation, Instance, Values
from milpkit_plugins.structure.habits import written_with


class Restated(Formulation):
    """Gives the objective a `sense`, negating it if need be, and multiplies it by a positive `factor`.

    With `whole`, costs are then rounded, though never to zero. `habits` are keys of `habits.HABITS`.
    """

    def __init__(
        self,
        original: Formulation,
        sense: Literal["min", "max"],
        factor: float = 1.0,
        whole: bool = False,
        habits: Sequence[str] = (),
    ) -> None:
        self.original, self.habits = original, tuple(habits)
        self.objective: dict[str, Any] = {"sense": sense, "factor": factor, "whole": whole}
        for name in ("name", "family", "description", "reference", "parameters", "costly", "levers"):
            setattr(self, name, getattr(original, name))

    def make(self, values: Values, rng: np.random.Generator) -> Instance:
        instance, (sense, factor, whole) = self.original.make(values, rng), self.objective.values()
        factor *= 1 if instance.sense == sense else -1
        cost, offset = factor * instance.cost + 0.0, factor * instance.offset + 0.0
        if whole:
            cost, offset = np.sign(cost) * np.maximum(np.round(abs(cost)), 1), float(round(offset))
        return written_with(replace(instance, sense=sense, cost=cost, offset=offset), self.habits)

    def source(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.objective.items())
        arguments += f", habits={self.habits!r}" if self.habits else ""
        return (
            f"{self.original.source()}\n# The instances take the targets' sense, units and way of writing.\n"
            f"from milpkit_plugins.planners.restated import Restated\n\n"
            f"FORMULATION = Restated(FORMULATION, {arguments})\n"
        )

    def attachments(self) -> Mapping[str, bytes]:
        return self.original.attachments()

    def content_key(self) -> str:
        return "-".join(map(str, [self.original.content_key(), *self.objective.values(), *self.habits]))
