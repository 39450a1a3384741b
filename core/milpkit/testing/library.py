"""What every library must do."""

import pickle
import runpy
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
import pytest

import milpkit
from milpkit.extension.protocols import Library, tailored_by
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.testing.instances import set_cover
from milpkit.testing.suite import Suite


class LibrarySuite(Suite):
    sample: ClassVar[int | None] = None
    """Build only so many formulations, evenly spread over the library."""

    @pytest.fixture
    def library(self) -> Library:
        return self.make("library")

    @pytest.fixture
    def targets(self) -> Sequence[Instance]:
        return [set_cover(0), set_cover(1)]

    @pytest.fixture
    def offered(self, library: Library, targets: Sequence[Instance]) -> Sequence[Formulation]:
        formulations = _offers(library, targets)
        assert formulations, "The library offers nothing; override the `targets` fixture if it needs others."
        return formulations

    @pytest.fixture
    def sampled(self, offered: Sequence[Formulation]) -> list[Formulation]:
        count = min(self.sample or len(offered), len(offered))
        return [offered[place] for place in np.linspace(0, len(offered) - 1, count, dtype=int)]

    def test_formulations_are_described_and_named_uniquely(self, offered: Sequence[Formulation]) -> None:
        assert [name for name, count in Counter(f.name for f in offered).items() if count > 1] == []
        for formulation in offered:
            assert isinstance(formulation, Formulation)
            assert formulation.name and formulation.family and formulation.describe()

    def test_defaults_are_valid(self, offered: Sequence[Formulation]) -> None:
        for formulation in offered:
            assert formulation.resolve(formulation.resolve()) == formulation.resolve()

    def test_asking_again_gives_the_same_content(
        self, library: Library, targets: Sequence[Instance], offered: Sequence[Formulation]
    ) -> None:
        again = _offers(library, targets)
        assert [(f.name, f.content_key()) for f in again] == [(f.name, f.content_key()) for f in offered]

    def test_formulations_are_feasible_bounded_and_repeatable(self, sampled: list[Formulation]) -> None:
        found = milpkit.library_check(sampled, draws=1)
        assert [f"{name} {problem}" for name, problems in found.items() for problem in problems] == []

    def test_formulations_reach_workers_whole(self, sampled: list[Formulation]) -> None:
        for formulation in sampled:
            assert pickle.loads(pickle.dumps(formulation)).build().digest() == formulation.build().digest()

    def test_the_source_runs_by_itself(self, sampled: list[Formulation], tmp_path: Path) -> None:
        for number, formulation in enumerate(sampled):
            folder = tmp_path / str(number)
            folder.mkdir()
            files = {**formulation.attachments(), "formulation.py": formulation.source().encode()}
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            written = runpy.run_path(str(folder / "formulation.py"))["FORMULATION"]
            assert written.build().digest() == formulation.build().digest(), formulation.name


def _offers(library: Library, targets: Sequence[Instance]) -> list[Formulation]:
    return [*library.formulations(), *tailored_by(library, targets)]
