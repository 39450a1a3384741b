"""Finds model files, unpacks them, and hands them to the format that their names show.

The names load on first use, so that `ReadOptions` costs `--help` nothing.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
