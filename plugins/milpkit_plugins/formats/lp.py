"""The CPLEX LP format."""

from .lp_reader import read_lp
from .lp_writer import write_lp
from .simplifying import simplified


class Lp:
    read = staticmethod(read_lp)
    write = staticmethod(write_lp)
    simplify = staticmethod(simplified)
