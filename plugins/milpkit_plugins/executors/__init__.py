"""The default executors."""

from milpkit import Option, Plugin, hookimpl


@hookimpl
def milpkit_executors() -> list[Plugin]:
    return [
        Plugin("local", "Processes on this machine, as many as --jobs", f"{__name__}.local:ThisMachine"),
        Plugin(
            "dask",
            "The workers of a Dask scheduler",
            f"{__name__}.cluster:Cluster",
            (Option("address", "", "The scheduler's; `--cluster ADDRESS` is short for this."),),
        ),
    ]
