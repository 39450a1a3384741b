"""One pytest suite per kind of plugin. Inherit it and name the plugin:

    class TestExample(milpkit.testing.EmbedderSuite):
        name = "example"

To test an object that is not registered, override the fixture named after the kind instead.
"""

import pytest

_KINDS = ("embedder", "library", "metric", "solver", "tuner")
pytest.register_assert_rewrite(*(f"{__name__}.{kind}" for kind in _KINDS))

from milpkit.testing.embedder import EmbedderSuite  # noqa: E402
from milpkit.testing.library import LibrarySuite  # noqa: E402
from milpkit.testing.metric import MetricSuite  # noqa: E402
from milpkit.testing.solver import SolverSuite  # noqa: E402
from milpkit.testing.tuner import TunerSuite  # noqa: E402

__all__ = ["EmbedderSuite", "LibrarySuite", "MetricSuite", "SolverSuite", "TunerSuite"]
