"""The default metrics."""

from milpkit import Plugin, hookimpl


@hookimpl
def milpkit_metrics() -> list[Plugin]:
    return [
        Plugin("embedding", "Mean cosine of embeddings", f"{__name__}.embedding:Cosine", uses=("embedder",)),
        Plugin("stat", "Mean min/max ratio of ten statistics", f"{__name__}.stat:Ratios"),
        Plugin("stat-js", "Jensen-Shannon likeness of ten statistics", f"{__name__}.stat:Divergences"),
    ]
