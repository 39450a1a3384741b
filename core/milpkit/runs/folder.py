"""A run's folder. Whenever the run is cut short, what is here is whole and can be resumed."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from milpkit.errors import MilpkitError
from milpkit.storage import PARTIAL_SUFFIX, atomic_write

VERSION = 1
RECORD, SCRIPT, LOCK = "run.json", "formulation.py", ".lock"
INSTANCE_FOLDERS = ("instances", "solutions", "graphs")


class Log:
    """A file of JSON lines that only grows. A line counts once its newline is written."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __iter__(self) -> Iterator[dict[str, Any]]:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if line.endswith(b"\n"):
                    yield _parsed(line, f"Line {number} of {self.path}")

    def append(self, entry: Mapping[str, Any]) -> None:
        with self.path.open("ab") as file:
            file.write(json.dumps(entry).encode() + b"\n")

    def keep(self, count: int) -> None:
        """Drop all but the first entries."""
        if self.path.exists():
            with self.path.open("r+b") as file:
                file.truncate(sum(len(file.readline()) for _ in range(count)))


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.manifest = Log(self.path / "manifest.jsonl")
        self.skipped = Log(self.path / "skipped.jsonl")
        self.trials = Log(self.path / "trials.jsonl")

    def record(self) -> dict[str, Any] | None:
        """The contents of run.json, or None if the folder is free."""
        path = self.path / RECORD
        if not path.is_file():
            if self.path.exists() and not (self.path.is_dir() and all(map(_leftover, self.path.iterdir()))):
                raise MilpkitError(f"{self.path} is in use, and not by a run. Choose a new or empty folder.")
            return None
        record = _parsed(path.read_bytes(), str(path))
        if record.get("version") != VERSION or "request" not in record:
            raise MilpkitError(
                f"{path} has version {record.get('version')!r}; this milpkit reads its own runs of version "
                f"{VERSION}. Choose another folder, or upgrade milpkit."
            )
        return record

    def holds_results(self) -> bool:
        return any(path.exists() for path in (self.manifest.path, self.trials.path, self.path / SCRIPT))

    def numbers_used(self) -> int:
        """One more than the highest number in an instance's file name."""
        found = (re.search(r"-(\d+)\.\w+(\.gz)?$", path.name) for path in self.path.glob("instances/*"))
        return max((int(match[1]) + 1 for match in found if match), default=0)

    def update(self, **fields: Any) -> None:
        self.start((self.record() or {}) | fields)

    def start(self, record: Mapping[str, Any]) -> None:
        self.write(RECORD, json.dumps({"version": VERSION, **record}, indent=2).encode() + b"\n")

    def write(self, name: str, content: bytes) -> None:
        with atomic_write(self.path / name) as file:
            file.write(content)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out. The lock ends with this process, however that ends."""
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / LOCK)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise MilpkitError(f"Another run is writing to {self.path}. Wait, or choose another.") from None
        try:
            yield
        finally:
            lock.release()

    def repair(self) -> None:
        """Remove what was half written. Instances are written again from the first that is missing."""
        for log in (self.skipped, self.trials):
            log.keep(sum(1 for _ in log))
        whole = 0
        for entry in self.manifest:
            if not (self.path / entry["file"]).exists():
                break
            whole += 1
        self.manifest.keep(whole)
        for name in (".", *INSTANCE_FOLDERS):
            for partial in (self.path / name).glob(f".*{PARTIAL_SUFFIX}"):
                partial.unlink()

    def remove_instances(self) -> None:
        for log in (self.manifest, self.skipped):
            log.path.unlink(missing_ok=True)
        for name in INSTANCE_FOLDERS:
            if (self.path / name).exists():
                shutil.rmtree(self.path / name)

    def remove_run(self) -> None:
        """Remove what a run wrote, bar its record, and nothing else."""
        self.remove_instances()
        attachments = (self.record() or {}).get("attachments", [])
        for name in (self.trials.path.name, SCRIPT, "trace.png", "sizes.png", *attachments):
            (self.path / Path(name).name).unlink(missing_ok=True)


def _leftover(path: Path) -> bool:
    return path.name == LOCK or path.name.endswith(PARTIAL_SUFFIX)


def _parsed(text: bytes, where: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise MilpkitError(f"{where} is damaged. Choose another folder, or delete this one.") from None
