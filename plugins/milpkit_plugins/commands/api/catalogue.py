"""The `library` commands: list, show, index and check the formulations of any libraries."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from milpkit import Formulation, GuardedSolver, MilpkitError, Toolkit, progress
from milpkit_plugins.index.build import load_index
from milpkit_plugins.index.store import write_index
from milpkit_plugins.libraries.finding import find_formulation

from .checking import problems

Libraries = str | Sequence[str]
Options = Mapping[str, Any] | None


def library(library: Libraries = Toolkit.library, *, options: Options = None) -> list[Formulation]:
    """The formulations that the libraries hold."""
    return _offered(Toolkit(library=library, options=options).check())


def library_show(name: str, library: Libraries = Toolkit.library, *, options: Options = None) -> Formulation:
    """The formulation of this name."""
    return find_formulation(name, Toolkit(library=library, options=options).check())


def library_index(
    library: Libraries = Toolkit.library,
    *,
    embedder: str = Toolkit.embedder,
    solver: str = Toolkit.solver,
    options: Options = None,
    jobs: int = 1,
    cluster: str | None = None,
    retry: bool = False,
    out: str | Path | None = None,
) -> dict[str, Any]:
    """Bring the index up to date; `out` also gets it as one file, for a library to ship."""
    toolkit = Toolkit(embedder=embedder, library=library, solver=solver, options=options).check()
    entries, failed = load_index(toolkit, jobs=jobs, cluster=cluster, retry=retry)
    if out is not None:
        if not entries:
            raise MilpkitError("No formulation was indexed, so there is nothing to write.")
        by_key = {entry.formulation.content_key(): entry.samples for entry in entries}
        write_index(Path(out), toolkit.load_embedder().identity, by_key)
    return {"indexed": len(entries), "failed": failed}


def library_check(
    names: Sequence[str | Formulation] = (),
    library: Libraries = Toolkit.library,
    *,
    solver: str = Toolkit.solver,
    options: Options = None,
    draws: int = 2,
) -> dict[str, list[str]]:
    """The problems of the named formulations, or of all; `draws` random cases for each variant."""
    toolkit = Toolkit(library=library, solver=solver, options=options).check()
    chosen = [find_formulation(name, toolkit) for name in names] or _offered(toolkit)
    if not chosen:
        raise MilpkitError(f"There is no formulation to check in {', '.join(toolkit.chosen('library'))}.")
    with GuardedSolver(toolkit) as guarded:
        return {f.name: problems(f, guarded, draws) for f in progress(chosen, "Checking", len(chosen))}


def _offered(toolkit: Toolkit) -> list[Formulation]:
    return [
        formulation for source in toolkit.load_libraries().values() for formulation in source.formulations()
    ]
