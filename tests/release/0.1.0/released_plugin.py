"""A library as a third party wrote it for this release: it ships an index, and tailors a formulation."""

from pathlib import Path

import milpkit
from milpkit.testing import instances


class Cover(milpkit.Formulation):
    name, family, description, reference = "released-cover", "set-cover", "Cover every row.", ""
    parameters = (milpkit.Parameter("rows", "size", 40, 10, 100),)
    costly = True

    def make(self, values, rng):
        return instances.set_cover(rng, values["rows"])

    def source(self):
        return "from released_plugin import Cover\n\nFORMULATION = Cover()\n"

    def content_key(self):
        return "the same in every release"


class Tailored(Cover):
    name = "released-tailored"

    def fit(self, targets, scale):
        return [{"rows": round(scale * target.size.constraints)} for target in targets]


class Indexed:
    index_file = Path(__file__).with_name("index.npz")

    def formulations(self, targets=()):
        return [Cover()]


class Tailoring:
    def formulations(self, targets=()):
        return [Tailored()] if targets else []


@milpkit.hookimpl
def milpkit_libraries():
    return [
        milpkit.Plugin("released-indexed", "Ships an index", "released_plugin:Indexed"),
        milpkit.Plugin("released-tailoring", "Offers only for targets", "released_plugin:Tailoring"),
    ]
