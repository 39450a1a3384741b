"""The default embedders."""

from milpkit import Option, Plugin, hookimpl


@hookimpl
def milpkit_embedders() -> list[Plugin]:
    return [
        Plugin(
            "gnn-clip",
            "A graph network trained against descriptions",
            f"{__name__}.gnn_clip:GnnClip",
            (
                Option("weights", "", "A file from `milpkit train`, in place of the shipped weights."),
                Option("device", "cpu", "A torch device; auto prefers a GPU."),
            ),
            uses=("solver",),
        ),
        Plugin("profile", "Constraint classes and degrees; no learning", f"{__name__}.profile:Profile"),
    ]
