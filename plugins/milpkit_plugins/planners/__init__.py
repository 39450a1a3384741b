"""The default planner."""

from milpkit import Plugin, hookimpl


@hookimpl
def milpkit_planners() -> list[Plugin]:
    return [Plugin("default", "Takes the offer that is most like the targets", f"{__name__}.default:Default")]
