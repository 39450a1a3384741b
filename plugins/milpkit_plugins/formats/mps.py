"""The MPS format."""

from .mps_reader import read_mps
from .mps_writer import write_mps
from .simplifying import simplified


class Mps:
    read = staticmethod(read_mps)
    write = staticmethod(write_mps)
    simplify = staticmethod(simplified)
