"""What every experiment is given."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

import milpkit
from milpkit import Instance, MilpkitError, ReadOptions, SolveSettings, Target, Toolkit

Table = list[dict[str, Any]]
OURS = "milpkit"
DEFAULT_METHODS = (OURS, "bowly")
# Node limits make the figures repeatable; the time limits only guard against a stray hard instance.
REFERENCE = SolveSettings(node_limit=1000, time_limit=120)
LABELLING = SolveSettings(gap=0.01, node_limit=20, time_limit=20, all_solutions=True)
DIVE = SolveSettings(node_limit=20, time_limit=20)


@dataclass(frozen=True, eq=False)
class Example:
    instance: Instance
    solutions: Sequence[np.ndarray]
    """The best first."""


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

    def solved(self, instances: Iterable[Instance], settings: SolveSettings) -> list[Example]:
        """Those that have binaries to predict, and to which the solver finds a solution."""
        solver, examples = self.toolkit.load_solver(), []
        for instance in filter(lambda instance: instance.binary.any(), instances):
            result = solver.solve(instance, settings).verified(instance)
            if (best := result.solution) is not None:
                others = [x for x in result.solutions if not np.allclose(x, best)]
                examples.append(Example(instance, [best, *others]))
        return examples

    def kept(self, folder: str, key: object, compute: Callable[[], Any]) -> Any:
        """What `compute` gives, kept on disk under the key so that an interrupted experiment resumes."""
        digest = hashlib.sha256(repr((milpkit.__version__, key)).encode()).hexdigest()
        path = self.out / folder / f"{digest[:16]}.json"
        if not path.exists():
            content = json.dumps(compute()).encode()
            with milpkit.atomic_write(path) as file:
                file.write(content)
        return json.loads(path.read_bytes())


def primal_gap(reference: Example, found: float | None) -> float:
    """How far an objective is behind the reference's best, in percent; 100 if there is none."""
    if found is None:
        return 100.0
    best = reference.instance.objective(reference.solutions[0])
    worse_by = max(0.0, found - best if reference.instance.sense == "min" else best - found)
    return 100 * min(1.0, worse_by / max(abs(found), abs(best), 1e-9))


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
    """A folder that holds MILP files itself, and has no subfolder that does, is one label."""
    if folder is None:
        raise MilpkitError("Name a folder that has a subfolder of MILP files for each label.")
    found = {p.name: p for p in sorted(Path(folder).iterdir()) if p.is_dir() and not p.name.startswith(".")}
    if _holds_models(Path(folder)) and not any(map(_holds_models, found.values())):
        found = {Path(folder).resolve().name: Path(folder)}
    if not found:
        raise MilpkitError(f"{folder} has no subfolders. Put each label's files in a subfolder of that name.")
    if unknown := set(only) - set(found):
        raise MilpkitError(f"{folder} has no label {min(unknown)!r}. Choose from: {', '.join(found)}.")
    return {label: milpkit.load_targets(found[label], reading) for label in only or found}


def _holds_models(folder: Path) -> bool:
    return any(map(milpkit.format_of, folder.iterdir()))
