"""The MPS format."""

from .mps_reader import read_mps
from .mps_writer import mps_text


class Mps:
    read = staticmethod(read_mps)
    write = staticmethod(mps_text)
