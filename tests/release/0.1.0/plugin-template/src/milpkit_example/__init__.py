"""Registers the plugin. Every milpkit command imports this module, so it imports nothing heavy."""

from milpkit import Option, Plugin, hookimpl


@hookimpl
def milpkit_embedders() -> list[Plugin]:
    return [
        Plugin(
            name="example",
            summary="Histograms of row and column lengths",
            factory="milpkit_example.embedder:Example",
            options=(Option("bins", 12, "Bins in each histogram; each spans a factor of two."),),
        )
    ]
