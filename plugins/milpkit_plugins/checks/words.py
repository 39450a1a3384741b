"""Puts kinds and features into words, by the names of examples from a target."""

from __future__ import annotations

from collections.abc import Sequence

from .features import COLUMNS, OWN, ROWS, Feature, Features

OWN_NUMBERS = {
    "cost": "cost",
    "rhs": "right-hand side",
    "lower": "lower bound",
    "upper": "upper bound",
    "coefficient": "coefficient",
    "tightest": "right-hand side with the binaries at their worst",
    "weight": "weight of the other terms",
    "switched": "big-M of the variables",
    "excess": "possible breach with the big-M switched on",
    "row_pairs": "sharing of two variables with another row",
    "column_pairs": "sharing of two rows with another variable",
    "block_share": "share of the variables that short rows join it to",
    "block_mates": "number of like variables that short rows join it to",
}
SUMMARIES = {"each": "", "only": "", "sum": "total ", "least": "smallest ", "most": "largest "}


class Words:
    def __init__(self, targets: Sequence[Features]) -> None:
        self._targets = targets

    def kind(self, feature: Feature) -> str:
        """Such as "rows like cap[3]"."""
        target = next(t for t in self._targets if len(t.nodes[feature.side].members(feature.kind)))
        member = int(target.nodes[feature.side].members(feature.kind)[0])
        return f"{COLUMNS if feature.side == COLUMNS else ROWS} like {_name(target, feature.side, member)}"

    def number(self, feature: Feature) -> str:
        """Such as "the total coefficient of variables like x[3,1]"."""
        if feature.label == OWN:
            return f"the {OWN_NUMBERS[feature.number]}"
        place = feature.kind, feature.label
        target = next(t for t in self._targets if len(t.nodes[feature.side].entries(*place)))
        nodes, other = target.nodes[feature.side], ROWS if feature.side == COLUMNS else COLUMNS
        like = f"{other} like {_name(target, other, int(nodes.side.neighbour[nodes.entries(*place)[0]]))}"
        if feature.summary == "count":
            return f"the number of {like}"
        link = "of" if other == COLUMNS else "in"
        return f"the {SUMMARIES[feature.summary]}{OWN_NUMBERS[feature.number]} {link} {like}"

    def table(self, feature: Feature) -> str:
        return f"{self.number(feature)} in {self.kind(feature)}"

    def fact(self, template: str, *features: Feature) -> str:
        """The template has a `{}` for each feature. They are all of one kind."""
        return f"in {self.kind(features[0])}, {template.format(*map(self.number, features))}"


def _name(target: Features, side: str, node: int) -> str:
    return target.graph.column_name(node) if side == COLUMNS else target.graph.row_name(node)
