"""The default solvers."""

from milpkit import Option, Plugin, hookimpl


@hookimpl
def milpkit_solvers() -> list[Plugin]:
    native = (Option("parameters", "", "The solver's own parameters, as NAME=VALUE,NAME=VALUE."),)
    return [
        Plugin("highs", "HiGHS, through highspy", f"{__name__}.highs:Highs", native),
        Plugin("scip", "SCIP, through PySCIPOpt", f"{__name__}.scip:Scip", native),
        Plugin("gurobi", "Gurobi; needs the extra milpkit[gurobi]", f"{__name__}.gurobi:Gurobi", native),
    ]
