"""The record by which a command knows a folder as its own, and resumes in it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from milpkit import MilpkitError, atomic_write


class Record:
    """A JSON file with a `version`, and the `request` that a resumed command must match."""

    def __init__(self, path: Path, version: int) -> None:
        self.path, self.folder, self.version = path, path.parent, version

    def read(self) -> dict[str, Any] | None:
        """None if the folder is free."""
        if not self.path.is_file():
            free = self.folder.is_dir() and all(path.name.startswith(".") for path in self.folder.iterdir())
            if self.folder.exists() and not free:
                raise MilpkitError(f"{self.folder} is in use, and has no {self.path.name}. Choose another.")
            return None
        try:
            fields = dict(json.loads(self.path.read_bytes()))
        except (ValueError, TypeError):
            raise MilpkitError(
                f"{self.path} is damaged. Choose another folder, or delete this one."
            ) from None
        if fields.get("version") != self.version or "request" not in fields:
            raise MilpkitError(
                f"{self.path} has version {fields.get('version')!r}; this milpkit reads version "
                f"{self.version}. Choose another folder, or upgrade milpkit."
            )
        return fields

    def update(self, **fields: Any) -> None:
        self._write((self.read() or {}) | fields)

    @contextmanager
    def held(
        self,
        request: Mapping[str, Any],
        overwrite: bool,
        results: Callable[[], bool],
        clear: Callable[[], None],
    ) -> Iterator[None]:
        """Lock the folder for this request. Another's work is cleared if it has no results, or if told to."""
        request = json.loads(json.dumps(request, default=str))
        self.read()
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.folder / ".lock").acquire(blocking=False)
        except filelock.Timeout:
            raise MilpkitError(f"Another run is writing to {self.folder}. Wait, or choose another.") from None
        with lock:
            stored = self.read()
            before = stored["request"] if stored else {}
            differing = [key for key in {**request, **before} if request.get(key) != before.get(key)]
            if stored and differing and not overwrite and results():
                raise MilpkitError(
                    f"{self.folder} holds another run (it differs in {differing[0]}). "
                    "Choose another folder, or replace the run with --overwrite."
                )
            if differing or overwrite:
                if stored:
                    clear()
                self._write({"request": request})
            yield

    def _write(self, fields: Mapping[str, Any]) -> None:
        with atomic_write(self.path) as file:
            file.write(json.dumps({"version": self.version, **fields}, indent=2).encode() + b"\n")
