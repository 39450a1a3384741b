"""What every solver must do."""

import os
import signal
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from milpkit.extension.protocols import Solver
from milpkit.extension.solving import SolveSettings
from milpkit.model.instance import Instance
from milpkit.testing.instances import dense, knapsack
from milpkit.testing.suite import Suite

EXACT = SolveSettings(gap=0, time_limit=60)
HARD = knapsack(0, 30, 250)
# The LP optimum is (3, 1.5), with duals 0.75 and 0.5; the integer optimum is (4, 0).
TEXTBOOK = dense([5, 4], [[6, 4], [1, 2]], row_upper=[24, 6], sense="max", offset=7.0)
OPTIMA = {
    "maximum with offset": (TEXTBOOK, 27),
    "no integers": (replace(TEXTBOOK, integral=np.zeros(2)), 28),
    "ranged rows": (dense([1, -1], np.eye(2), row_lower=1.5, row_upper=4.5), -2),
    "free variable": (dense([1, 0], [[1, 1]], row_lower=2, row_upper=2, lower=-np.inf, upper=9), -7),
    "free and empty rows": (dense([1, 1], [[1, 1], [0, 0]], row_upper=[np.inf, 1], lower=1), 2),
    "no rows": (dense([1, -1], lower=-2, upper=3), -5),
    "no columns": (dense([], [[]], row_upper=1, offset=3.0), 3),
    "no objective": (dense([0, 0], [[1, 1]], row_lower=1), 0),
    "huge coefficient": (dense([-1, 1], [[1, -1e15]], row_upper=0, lower=[0, 1], upper=[5, 1]), -4),
    "huge row": (dense([1, 2], [[1e21, 1e21]], row_lower=0, lower=[-1, 0], upper=1), 0),
    "huge cost": (dense([1e21, 0], [[1, 1]], row_lower=2, upper=1), 1e21),
}
NO_OPTIMUM = {
    "rows clash": (dense([1], [[1], [1]], row_lower=[2, 0], row_upper=[3, 1]), "infeasible"),
    "no whole point": (dense([1], [[2]], row_lower=1, row_upper=1), "infeasible"),
    "crossed bounds": (dense([1], lower=2, upper=1), "infeasible"),
    "empty row": (dense([1], [[0]], row_lower=1), "infeasible"),
    "no columns": (dense([], [[]], row_lower=1), "infeasible"),
    "a ray but no point": (
        dense([-1, 0, 0, 0], [[0, 1, 1, 0], [0, 0, 1, 1], [0, 1, 0, 1]], row_lower=1, row_upper=1),
        "infeasible",
    ),
    "a ray": (dense([1, 1], [[1, -1]], row_upper=1, sense="max"), "unbounded"),
    "a ray, no integers": (dense([-1, -1], [[1, -1]], row_upper=1, integral=False), "unbounded"),
    "a ray, no rows": (dense([-1]), "unbounded"),
}


class SolverSuite(Suite):
    @pytest.fixture
    def solver(self) -> Solver:
        return self.make("solver")

    def test_it_tells_its_version(self, solver: Solver) -> None:
        assert isinstance(solver.version, str) and solver.version

    @pytest.mark.parametrize(("instance", "optimum"), OPTIMA.values(), ids=list(OPTIMA))
    def test_known_optima(self, solver: Solver, instance: Instance, optimum: float) -> None:
        result = solver.solve(instance, EXACT)
        assert result.status == "optimal"
        assert (result.objective, result.bound) == pytest.approx((optimum, optimum))
        assert instance.is_feasible(result.solution)

    @pytest.mark.parametrize(("instance", "status"), NO_OPTIMUM.values(), ids=list(NO_OPTIMUM))
    def test_models_without_an_optimum(self, solver: Solver, instance: Instance, status: str) -> None:
        result = solver.solve(instance, EXACT)
        assert (result.status, result.objective, result.bound, result.solution) == (status, None, None, None)

    @pytest.mark.parametrize("seconds", [0, 0.2])
    def test_time_limit(self, solver: Solver, seconds: float) -> None:
        result = solver.solve(HARD, SolveSettings(time_limit=seconds))
        assert result.status == "time-limit"
        assert all(value is None or abs(value) < 1e9 for value in (result.objective, result.bound))

    def test_node_limit(self, solver: Solver) -> None:
        result = solver.solve(knapsack(0, 10, 30), replace(EXACT, node_limit=1))
        assert result.status == "node-limit"
        assert result.nodes <= 1

    def test_first_solution(self, solver: Solver) -> None:
        result = solver.solve(HARD, replace(EXACT, first_solution=True))
        assert result.status == "solution-limit"
        assert HARD.is_feasible(result.solution)

    def test_reaching_the_gap_counts_as_optimal(self, solver: Solver) -> None:
        result = solver.solve(HARD, replace(EXACT, gap=0.5))
        assert result.status == "optimal"
        assert result.objective and result.bound
        assert result.objective < result.bound <= 1.5 * result.objective

    def test_a_seed_of_any_size_repeats_the_work(self, solver: Solver) -> None:
        first, again = (solver.solve(knapsack(1), replace(EXACT, seed=2**63)) for _ in range(2))
        assert (first.nodes, first.work) == (again.nodes, again.work)
        assert min(first.work, first.seconds, first.cpu_seconds) > 0

    def test_threads_may_change_between_solves(self, solver: Solver) -> None:
        objectives = [solver.solve(TEXTBOOK, replace(EXACT, threads=count)).objective for count in (1, 2, 1)]
        assert objectives == pytest.approx([27] * 3)

    def test_it_prints_nothing(self, solver: Solver, capfd: pytest.CaptureFixture[str]) -> None:
        solver.solve(knapsack(1), EXACT)
        solver.relax(knapsack(1))
        assert capfd.readouterr() == ("", "")

    @pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
    def test_ctrl_c_stops_it_and_raises(self, solver: Solver) -> None:
        # A background job starts with the signal ignored.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        ctrl_c = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
        started, limit = time.monotonic(), 20
        try:
            with pytest.raises(KeyboardInterrupt):
                ctrl_c.start()
                solver.solve(HARD, SolveSettings(time_limit=limit))
            assert time.monotonic() - started < limit, "The solver went on until its time limit."
        finally:
            ctrl_c.cancel()
            signal.signal(signal.SIGINT, previous)

    @pytest.mark.parametrize(("sense", "sign"), [("max", 1), ("min", -1)])
    def test_duals_are_the_objectives_slopes(self, solver: Solver, sense: str, sign: int) -> None:
        relaxation = solver.relax(replace(TEXTBOOK, cost=sign * TEXTBOOK.cost, sense=sense))  # type: ignore[arg-type]
        assert relaxation is not None
        assert relaxation.objective == pytest.approx(7 + sign * 21)
        assert relaxation.solution == pytest.approx([3, 1.5])
        assert relaxation.duals == pytest.approx([sign * 0.75, sign * 0.5])

    def test_basis_codes_and_ranged_rows(self, solver: Solver) -> None:
        instance = dense(
            [3, 2, 1], [[1, 0, 0], [1, 1, 1]], row_lower=[-np.inf, 1.5], row_upper=[np.inf, 2], upper=1
        )
        relaxation = solver.relax(instance)
        assert relaxation is not None
        assert relaxation.basis.tolist() == [0, 1, 2]
        assert relaxation.duals == pytest.approx([0, 2])

    @pytest.mark.parametrize("case", OPTIMA)
    def test_a_relaxation_has_the_instances_shape(self, solver: Solver, case: str) -> None:
        instance = OPTIMA[case][0]
        relaxation = solver.relax(instance)
        assert relaxation is not None
        assert relaxation.solution.shape == relaxation.basis.shape == instance.cost.shape
        assert relaxation.duals.shape == instance.row_lower.shape

    @pytest.mark.parametrize("case", ["rows clash", "crossed bounds", "empty row", "a ray", "a ray, no rows"])
    def test_no_relaxation_without_an_optimum(self, solver: Solver, case: str) -> None:
        assert solver.relax(NO_OPTIMUM[case][0]) is None

    def test_no_relaxation_within_too_few_iterations(self, solver: Solver) -> None:
        assert solver.relax(HARD, iteration_limit=2) is None
