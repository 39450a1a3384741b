"""The CPLEX LP format."""

from .lp_reader import read_lp
from .lp_writer import lp_text


class Lp:
    read = staticmethod(read_lp)
    write = staticmethod(lp_text)
