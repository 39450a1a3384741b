"""The names of formulations that were merged into others still work, with their parameters."""

import runpy

import numpy as np
import pytest

import milpkit

ALIASES = {
    "bin-packing-precedence": ("assembly-line-balancing", {"tasks": 12, "precedence": "variables"}),
    "constraint-program-latin-square": ("latin-square", {"box_height": 1, "box_width": 3, "packing": True}),
    "matrix-factorization-intensity": ("leaf-sequencing", {"rows": 2, "levels": 3, "rises": "exact"}),
}


@pytest.mark.parametrize("name", ALIASES)
def test_an_alias_is_found_but_not_listed_and_its_code_runs(name, tmp_path):
    (kept, values), alias = ALIASES[name], milpkit.library_show(name)
    assert milpkit.library_show(kept).aliases == (alias,) and alias.family == kept
    assert name not in [formulation.name for formulation in milpkit.library("builtin")]
    assert milpkit.library_check([name], draws=0) == {name: []}
    (tmp_path / "copy.py").write_text(alias.source(), encoding="utf-8")
    copy = runpy.run_path(str(tmp_path / "copy.py"))["FORMULATION"]
    assert copy.build(values).digest() == alias.build(values).digest() != alias.build().digest()


def test_the_cycle_time_is_about_the_one_given():
    alias = milpkit.library_show("bin-packing-precedence")
    cycle_times = [-alias.build({"cycle_time": 400}, seed).matrix.min() for seed in range(10)]
    assert np.mean(cycle_times) == pytest.approx(400, rel=0.1)


def test_clues_are_rows_or_bounds():
    alias = milpkit.library_show("constraint-program-latin-square")
    by_rows, by_bounds = (alias.build({"clue_rows": rows, "clue_share": 0.5}) for rows in (True, False))
    clues = by_rows.size.constraints - by_bounds.size.constraints, by_bounds.lower.sum()
    assert clues == pytest.approx((32, 32), abs=12) and by_rows.sense == "max"
