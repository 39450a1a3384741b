"""The default embedders."""

from milpkit import Plugin, hookimpl


@hookimpl
def milpkit_embedders() -> list[Plugin]:
    return [
        Plugin("profile", "Constraint classes and degrees; no learning", f"{__name__}.profile:Profile"),
    ]
