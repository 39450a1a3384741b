"""The default plugins pass the same suites as anyone else's."""

from importlib.util import find_spec

import pytest

from milpkit.testing import EmbedderSuite, LibrarySuite, MetricSuite, SolverSuite


class TestHighs(SolverSuite):
    name = "highs"


class TestScip(SolverSuite):
    name = "scip"


@pytest.mark.skipif(not find_spec("gurobipy"), reason="needs milpkit[gurobi]")
class TestGurobi(SolverSuite):
    name = "gurobi"


class TestStat(MetricSuite):
    name = "stat"


class TestStatJs(MetricSuite):
    name = "stat-js"


class TestBuiltin(LibrarySuite):
    name = "builtin"
    sample = 2
