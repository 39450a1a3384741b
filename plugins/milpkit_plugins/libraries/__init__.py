"""The default libraries."""

from milpkit import Option, Plugin, hookimpl


@hookimpl
def milpkit_libraries() -> list[Plugin]:
    return [
        Plugin(
            "recovered",
            "Your own algebraic model, recovered from files with meaningful names",
            f"{__name__}.recovered:Recovering",
            uses=("solver",),
        ),
        Plugin("builtin", "Formulations from the literature", f"{__name__}.builtin:Builtin"),
        Plugin(
            "derived",
            "A formulation inferred from the targets themselves",
            f"{__name__}.derived:Derived",
            (
                Option("time_limit", 60.0, "CPU seconds to search for a feasible point of a target."),
                Option("names", True, "Keep the targets' names of rows and variables."),
            ),
            uses=("solver",),
        ),
        Plugin(
            "scripts",
            "Your folder of PySCIPOpt scripts or milpkit formulations; runs their code",
            f"{__name__}.scripts:Scripts",
            (
                Option("folder", "", "The folder; `--library scripts:FOLDER` is short for this."),
                Option("time_limit", 60.0, "CPU seconds that a script may take to build one instance."),
                Option("memory_limit", 4.0, "Gigabytes that a script may use."),
            ),
        ),
        Plugin(
            "bowly", "A baseline: random instances with the targets' statistics", f"{__name__}.bowly:Bowly"
        ),
    ]
