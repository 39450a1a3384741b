"""What every experiment is given."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import milpkit
from milpkit import Instance, MilpkitError, ReadOptions, Target, Toolkit

Table = list[dict[str, Any]]
OURS = "milpkit"
DEFAULT_METHODS = (OURS, "bowly")


@dataclass(frozen=True)
class Study:
    groups: dict[str, list[Target]]
    formulations: list[str]
    toolkit: Toolkit
    out: Path
    count: int | None
    seeds: int
    methods: dict[str, dict[str, Any]]
    """What each way of generating changes in the user's choice of plugins."""

    @property
    def plugins(self) -> dict[str, Any]:
        """The user's choice, as keywords for `retrieve` and `generate`."""
        return {name: getattr(self.toolkit, name) for name in ("embedder", "library", "solver", "options")}

    def generated(self, targets: Sequence[Any], count: int, **changes: Any) -> tuple[str, list[Instance]]:
        """The formulation that `generate` chooses, and its instances as a user would read them back."""
        with tempfile.TemporaryDirectory() as folder:
            run = milpkit.generate(targets, out=folder, count=count, **self.plugins | changes)
            return run.formulation, [milpkit.read(path) for path in run.files]


def with_methods(toolkit: Toolkit, methods: Sequence[str]) -> tuple[Toolkit, dict[str, dict[str, Any]]]:
    """Any method but ours is one library, used alone. The options that name it go with it."""
    baselines = [method for method in methods if method != OURS]
    replace(toolkit, library=[*toolkit.chosen("library"), *baselines]).check()

    def options_for(libraries: Sequence[str], *unwanted: str) -> dict[str, Any] | None:
        return own_options(toolkit.options, libraries, [*toolkit.chosen("library"), *baselines, *unwanted])

    ours = replace(toolkit, options=toolkit.options and options_for(toolkit.chosen("library"))).check()
    return ours, {
        name: {} if name == OURS else {"library": name, "options": options_for([name], "library")}
        for name in methods
    }


def own_options(
    options: Mapping[str, Any] | None, own: Sequence[str], plugins: Sequence[str]
) -> dict[str, Any] | None:
    """Without those that name any of the `plugins` but one's `own`."""
    others = {name.partition(":")[0] for name in plugins} - {name.partition(":")[0] for name in own}
    return {k: v for k, v in (options or {}).items() if k.partition(".")[0] not in others} or None


def labelled_groups(
    folder: str | Path | None, only: Sequence[str], reading: ReadOptions
) -> dict[str, list[Target]]:
    if folder is None:
        raise MilpkitError("Name a folder that has a subfolder of MILP files for each label.")
    found = {p.name: p for p in sorted(Path(folder).iterdir()) if p.is_dir() and not p.name.startswith(".")}
    if not found:
        raise MilpkitError(f"{folder} has no subfolders. Put each label's files in a subfolder of that name.")
    if unknown := set(only) - set(found):
        raise MilpkitError(f"{folder} has no label {min(unknown)!r}. Choose from: {', '.join(found)}.")
    return {label: milpkit.load_targets(found[label], reading) for label in only or found}
