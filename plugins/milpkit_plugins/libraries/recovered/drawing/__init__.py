"""New data for a recovered model, learnt from the targets' data. docs/drawing.md has the method."""

from .drawer import Drawer

__all__ = ["Drawer"]
