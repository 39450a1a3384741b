"""The default tuners."""

from milpkit import Option, Plugin, hookimpl


@hookimpl
def milpkit_tuners() -> list[Plugin]:
    return [
        Plugin(
            "bo",
            "Bayesian search for a median difficulty, or the greatest",
            f"{__name__}.bo:Bayesian",
            (
                Option("batch", 4, "The most trials to run side by side; raise it on a cluster."),
                Option("precision", 0.13, "Stop once the median is known to this relative standard error."),
                Option("repeats", 3, "When maximising, stop once this many seeds in a row are cut off."),
            ),
        ),
        Plugin(
            "diverse",
            "Random parameters, for a wide range of sizes and solve times",
            f"{__name__}.diverse:Diverse",
            (
                Option("spread", 10.0, "Each parameter is multiplied or divided by up to this."),
                Option("trivial", 0.5, "Reject an instance that is solved in fewer seconds."),
                Option("patience", 100, "Give up after this many rejections in a row."),
            ),
        ),
    ]
