"""Programs, command lines and plugins written for a release keep working."""

import json
import runpy
from pathlib import Path

import public_interface
import pytest

import milpkit
from milpkit.cli.main import main
from milpkit.testing.instances import set_cover

RELEASE = Path(__file__).parent / "0.1.0"
FROZEN = json.loads((RELEASE / "interface.json").read_text())


def breaks(released, present):
    """How a call that suited the released parameters could fail on the present ones."""
    old, new = ([parameter.split() for parameter in side] for side in (released, present))
    old_names, by_name = [name for name, *_ in old], {name: rest for name, *rest in new}
    for position, (name, kind, *optional) in enumerate(old):
        if kind.startswith("var_"):
            if kind not in (rest[0] for rest in by_name.values()):
                yield f"has lost *{name}"
        elif name not in by_name:
            yield f"has lost {name}"
        elif kind.startswith("positional") and (list(by_name).index(name), by_name[name][0]) != (
            position,
            kind,
        ):
            yield f"has moved {name}"
        elif optional and "optional" not in by_name[name]:
            yield f"now needs {name}"
    for name, kind, *optional in new:
        if name not in old_names and not optional and not kind.startswith("var_"):
            yield f"now needs {name}"


@pytest.mark.parametrize(
    ("present", "faults"),
    [
        (lambda a, b=1, c=2, *, d=3: None, []),
        (lambda a: None, ["has lost b"]),
        (lambda a, *, b=1: None, ["has moved b"]),
        (lambda a, c=2, b=1: None, ["has moved b"]),
        (lambda a, b: None, ["now needs b"]),
        (lambda a, b=1, *, c: None, ["now needs c"]),
    ],
)
def test_breaks_are_told_from_additions(present, faults):
    released = public_interface.parameters(lambda a, b=1: None)
    assert list(breaks(released, public_interface.parameters(present))) == faults


def test_names_and_signatures():
    present = public_interface.names()
    assert [name for name in FROZEN["names"] if name not in present] == []
    called = {name: parameters for name, parameters in FROZEN["names"].items() if parameters is not None}
    assert [f"{n} {fault}" for n, old in called.items() for fault in breaks(old, present[n] or [])] == []


def test_commands_and_flags():
    present = public_interface.flags(main)
    assert [flag for flag in FROZEN["flags"] if flag not in present] == []
    for flag, old in FROZEN["flags"].items():
        new = present[flag]
        assert new["values"] == old["values"], flag
        assert new["required"] <= old["required"] and new["repeats"] >= old["repeats"], flag
        assert not new["choices"] or set(new["choices"]) >= set(old["choices"] or [None]), flag
    commands = {flag.rpartition(" ")[0] for flag in FROZEN["flags"]}
    added = present.keys() - FROZEN["flags"].keys()
    assert [f for f in added if present[f]["required"] and f.rpartition(" ")[0] in commands] == []


def test_plugins_and_their_options():
    present = public_interface.options()
    for plugin, options in FROZEN["options"].items():
        # The first is also set by `PLUGIN:VALUE`.
        assert set(present[plugin]) >= set(options) and options[:1] in ([], present[plugin][:1]), plugin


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
