"""The CPLEX LP format."""

from milpkit import Instance, MilpkitError, Written

from .lp_reader import read_lp
from .lp_writer import NAME_RULES, VERBATIM, VERBATIM_RULES, write_lp
from .simplifying import simplified


class Lp:
    read = staticmethod(read_lp)
    simplify = staticmethod(simplified)

    def __init__(self, names: str = "") -> None:
        if names not in ("", VERBATIM):
            raise MilpkitError(f"There is no format lp:{names}. Use lp or lp:{VERBATIM}.")
        self._rules = VERBATIM_RULES if names else NAME_RULES

    def write(self, instance: Instance) -> Written:
        return write_lp(instance, self._rules)
