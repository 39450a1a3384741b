"""The real cbc and glpsol programs find the optimum of the files that are written for them."""

import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from numpy import inf
from oracle import optimum
from scipy import sparse

import milpkit


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    subprocess.run([program, *arguments], check=True, capture_output=True, timeout=60)


def cbc(path):
    run("cbc", path, "solve", "solution", f"{path}.out")
    found = re.match(r"Optimal - objective value (\S+)", path.with_name(f"{path.name}.out").read_text())
    return float(found[1]) if found else None


def glpsol(path):
    run("glpsol", "--lp" if path.suffix == ".lp" else "--freemps", path, "--output", f"{path}.out")
    found = re.search(r"OPTIMAL\nObjective: +\S+ = (\S+)", path.with_name(f"{path.name}.out").read_text())
    return float(found[1]) if found else None


def awkward(seed):
    """Has every kind of bound, row and name. The first rows keep it bounded."""
    rng = np.random.default_rng(seed)
    domains = [(0, 1), (0, inf), (-inf, inf), (-inf, 2), (-3.5, 2.5), (-2, inf), (0, 0), (-1e30, 1e30)]
    sides = [(-6, 7)] * 8 + [(-inf, inf), (-inf, 4), (-3, inf), (0, 0), (-2, 5)]
    names = ["x[3,a]", "north-east", "New York", "größe", "20ft", "end", "RHS", "obj", "a" * 150, "b" * 999]
    names += ["x_('a',_3)", "inflow", "$a"]
    return milpkit.Instance(
        sparse.csr_array(np.vstack([np.eye(8), rng.integers(-3, 4, (5, 8))])),
        *np.transpose(sides),
        *np.transpose(domains),
        integral=rng.random(8) < 0.6,
        cost=rng.integers(-9, 10, 8),
        sense=("min", "max")[seed % 2],
        offset=7.5 * (seed % 3),
        row_names=rng.permutation(names).tolist(),
        column_names=rng.permutation(names)[:8].tolist(),
    )


each_solver = pytest.mark.parametrize("solver", [cbc, glpsol])


@each_solver
@pytest.mark.parametrize("name", ["a.mps", "a.lp"])
def test_minimizing_output_has_the_optimum_up_to_its_sign(tmp_path, solver, name):
    for seed in range(6):
        instance = awkward(seed)
        milpkit.write(instance, tmp_path / name, minimize=True)
        sign = -1 if instance.sense == "max" else 1
        assert solver(tmp_path / name) == pytest.approx(sign * optimum(instance))


@each_solver
@pytest.mark.parametrize(("name", "minimize"), [("a.lp", False), ("a.mps", False), ("a.mps", True)])
def test_unbounded_model_has_no_optimum(tmp_path, solver, name, minimize):
    row_upper = inf if minimize else 3
    matrix = sparse.csr_array([[-1.0, 1]] if minimize else [[1.0, 1]])
    instance = milpkit.Instance(matrix, [-inf], [row_upper], [-inf, 0], [inf, 1], [False, False], [1, 1])
    milpkit.write(instance, tmp_path / name, minimize=minimize)
    assert solver(tmp_path / name) is None


@each_solver
def test_lp_needs_no_help_to_maximise(tmp_path, solver):
    instance = replace(awkward(1), integral=np.zeros(8))
    milpkit.write(instance, tmp_path / "a.lp")
    assert solver(tmp_path / "a.lp") == pytest.approx(optimum(instance))
