"""From a handful of MILP files to thousands of feasible instances like them.

The public names are listed in `__init__.pyi` and load on first use, which keeps `--help` quick.
"""

from importlib.util import find_spec
from typing import Any

import lazy_loader

__version__ = "0.1.0"

_core_attribute, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    """A core name, or the Python function of a command plugin such as `train`."""
    if name in __all__ or name.startswith("_") or find_spec(f"{__name__}.{name}"):
        return _core_attribute(name)
    from milpkit.extension.registry import command_function

    return command_function(name)
