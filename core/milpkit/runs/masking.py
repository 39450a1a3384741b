"""Keeps the user's names, paths and tables out of the records of a private run."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from milpkit.model.formulations import Formulation

PUBLIC = ("command", "format", "solve_time", "nodes", "work", "changes")
"""The text in a request, or in a plan's checks, that cannot come from the user's files or paths."""
WITHHELD = "Withheld, since this run is anonymous."


class Mask:
    """Stores a formulation's parameters as p1, p2..., and no free text, which might quote anything."""

    def __init__(self, formulation: Formulation) -> None:
        self._neutral = {p.name: f"p{number}" for number, p in enumerate(formulation.parameters, 1)}

    def hidden(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """`fields` is run.json, or a line of a log."""
        kept = _renamed(fields, self._neutral)
        kept.pop("error", None)
        if "outcome" in kept:
            kept["reason"] = kept["reason"] and kept["outcome"]
        if "request" in kept:
            checks = {key: value for key, value in kept["checks"].items() if _is_public(key, value)}
            kept |= {"checks": checks, "reason": WITHHELD, "account": WITHHELD}
            kept |= {"targets": [], "considered": []}
        if tuning := kept.get("tuning"):
            kept["tuning"] = tuning | {"stopped": tuning["stopped"] and WITHHELD}
        return kept

    def shown(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return _renamed(fields, {neutral: name for name, neutral in self._neutral.items()})


def hashed(request: Mapping[str, Any]) -> dict[str, Any]:
    """The request with a hash for whatever may hold a name, so that a resumed command can still match it."""
    return {
        key: value
        if _is_public(key, value)
        else hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()
        for key, value in request.items()
    }


def _is_public(key: str, value: Any) -> bool:
    return key in PUBLIC or isinstance(value, int | float | None)


def _renamed(fields: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    def rename(values: Mapping[str, Any]) -> dict[str, Any]:
        return {names[name]: value for name, value in values.items()}

    lists = {key: list(map(rename, fields[key])) for key in ("planned", "settings") if fields.get(key)}
    return {**fields, **lists, **{key: rename(fields[key]) for key in fields.keys() & {"parameters"}}}
