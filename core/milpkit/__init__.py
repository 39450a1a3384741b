"""From a handful of MILP files to thousands of feasible instances like them.

The public names are listed in `__init__.pyi` and load on first use, which keeps `--help` quick.
"""

from importlib.util import find_spec
from typing import Any

import lazy_loader

__version__ = "0.1.0"

_core_attribute, _, _core_names = lazy_loader.attach_stub(__name__, __file__)
_COMMANDS = ("generate", "tune", "retrieve", "embed", "compare", "solve", "inspect", "library")
_EXPORTS = ("library_show", "library_index", "library_check", "Match", "Retrieval", "stream", "to_model")
_CLASSES = ("CONSTRAINT_CLASSES", "class_counts", "constraint_classes", "row_classes", "variable_types")
_LIKENESS = ("Signature", "signature", "row_codes", "stat_likeness", "unit_vectors")
_STATISTICS = ("STATISTICS", "statistics_of", "quick_statistics")
_RUNS = ("find_formulation", "run_script", "graph_archive", "solution_archive")
__all__ = [*_core_names, *_COMMANDS, *_EXPORTS, *_CLASSES, *_LIKENESS, *_STATISTICS, *_RUNS]


def __getattr__(name: str) -> Any:
    """A core name, or what a command plugin provides, such as `generate`."""
    if name in _core_names or name.startswith("_") or find_spec(f"{__name__}.{name}"):
        return _core_attribute(name)
    from milpkit.extension.registry import command_attribute

    return command_attribute(name)


def __dir__() -> list[str]:
    return __all__
