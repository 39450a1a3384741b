"""Strict readers and exact writers for MPS and CPLEX LP files.

The names load on first use, so that `ReadOptions` costs `--help` nothing.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
