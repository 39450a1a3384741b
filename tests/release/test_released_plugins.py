"""Plugins written for a release keep working."""

import runpy
from pathlib import Path

import pytest

import milpkit
from milpkit.testing.instances import set_cover

RELEASE = Path(__file__).parent / "0.1.0"


@pytest.mark.usefixtures("released_plugins")
def test_a_library_that_tailors_through_formulations(tmp_path):
    targets = [set_cover(0, 20), set_cover(1, 30)]
    run = milpkit.generate(targets, library="released-tailoring", scale=2, count=2, out=tmp_path)
    assert (run.formulation, run.verdict) == ("released-tailored", "derived")
    assert sorted(milpkit.read(file).size.constraints for file in run.files) == [40, 60]


_TEMPLATE_CHECKS = runpy.run_path(str(RELEASE / "plugin-template/tests/example_checks.py"))


@pytest.mark.usefixtures("released_plugins")
class TestTheTemplate(_TEMPLATE_CHECKS["TestExample"]):
    @pytest.mark.parametrize("name", [name for name in _TEMPLATE_CHECKS if name.startswith("test_")])
    def test_its_own_checks(self, name):
        _TEMPLATE_CHECKS[name]()
