"""A data set's folder: its record, and which of the files in it are the set's own."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from milpkit import Formulation, Log, MilpkitError, Values, files_of_run
from milpkit_plugins.commands.configure.replaceable import Replaceable
from milpkit_plugins.commands.dataset.anonymity import with_names, without_names
from milpkit_plugins.commands.dataset.layout import REAL, TUNING
from milpkit_plugins.commands.dataset.real import RUN_VERSION, files_of_real
from milpkit_plugins.commands.records import Record

CARD = "README.md"


class SetFolder(Replaceable):
    NAME, VERSION = "dataset.json", 1

    def runs(self) -> list[str]:
        """The run folders that are on record."""
        stored = self.read() or {}
        return [*stored.get("splits", {}), *(f"{TUNING}/{name}" for name in stored.get("levels", {}))]

    def own_files(self) -> set[str]:
        begun = [name for name in self.runs() if (self.folder / name / "run.json").is_file()]
        in_runs = {f"{name}/{file}" for name in begun for file in files_of_run(self.folder / name)}
        return in_runs | {f"{REAL}/{file}" for file in files_of_real(self.folder / REAL)} | {*self.digests()}

    def has_results(self) -> bool:
        logs = ("manifest.jsonl", "trials.jsonl")
        logged = any(any(Log(self.folder / name / log)) for name in [*self.runs(), REAL] for log in logs)
        return logged or any(_is_edited(self.folder / name) for name in self.runs())

    def digests(self) -> dict[str, list[str] | None]:
        stored = self.read() or {}
        return {CARD: None} if "figures" in stored and "digests" not in stored else super().digests()

    @property
    def is_anonymous(self) -> bool:
        return bool((self.read() or {}).get("anonymous"))

    def packed(self, settings: Sequence[Values], formulation: Formulation) -> list[Any]:
        """The settings as the record holds them."""
        return without_names(settings, formulation) if self.is_anonymous else list(map(dict, settings))

    def unpacked(self, settings: Sequence[Any], formulation: Formulation) -> list[Any]:
        return with_names(settings, formulation) if self.is_anonymous else list(settings)

    def check_free(self, names: Iterable[str]) -> None:
        """Before a run's folder goes on record, lest the user's own run there be taken for the set's."""
        for name in set(names) - set(self.runs()):
            if (self.folder / name / "run.json").exists():
                raise MilpkitError(
                    f"{self.folder / name} holds a run that is not this set's. Move it, or use another name."
                )


def _is_edited(run: Path) -> bool:
    """Whether the run's script or one of its data files is there, but not as it was written."""
    record = (Record(run / "run.json", RUN_VERSION).read() if (run / "run.json").is_file() else None) or {}
    known = {name: [digest] for name, digest in record.get("attachment_digests", {}).items()}
    known["formulation.py"] = record.get("script_digests", [])
    present = (name for name in known if (run / name).is_file())
    return any(hashlib.sha256((run / name).read_bytes()).hexdigest() not in known[name] for name in present)
