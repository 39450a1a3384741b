"""Strict readers and exact writers for MPS and CPLEX LP files."""

from milpkit import Format, hookimpl


@hookimpl
def milpkit_formats() -> list[Format]:
    return [
        Format("mps", "Fixed and free MPS", f"{__name__}.mps:Mps", (".mps", ".rew")),
        Format("lp", "CPLEX LP", f"{__name__}.lp:Lp", (".lp", ".rlp")),
    ]
