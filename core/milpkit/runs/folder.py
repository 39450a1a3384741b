"""A run's folder. Whenever the run is cut short, what is here is whole and can be resumed."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import filelock

from milpkit.errors import MilpkitError
from milpkit.storage import PARTIAL_SUFFIX, atomic_write, naming

VERSION = 1
RECORD, SCRIPT, LOCK = "run.json", "formulation.py", ".lock"
INSTANCE_FOLDERS = ("instances", "solutions", "graphs")
BY_PRODUCTS = ("trials.jsonl", SCRIPT, "trace.png", "sizes.png")
RESERVED = (RECORD, LOCK, "manifest.jsonl", "skipped.jsonl", *INSTANCE_FOLDERS, *BY_PRODUCTS)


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
        with naming(self.path), self.path.open("ab") as file:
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
        """Whether another run in its place would lose instances, edits, or a tuning that can go on."""
        tuning = any(self.trials) and (self.record() or {}).get("status") != "failed"
        return tuning or any(self.manifest) or bool(self.edited())

    def edited(self) -> list[str]:
        """Which of the script and its attachments are here, but not as the run wrote them."""
        record = self.record() or {}
        known = {name: [written] for name, written in record.get("attachment_digests", {}).items()}
        known[SCRIPT] = record.get("script_digests", [])
        present = (name for name in known if (self.path / name).is_file())
        return [name for name in present if digest((self.path / name).read_bytes()) not in known[name]]

    def attachment(self, name: str) -> Path:
        """The place of a formulation's data file: inside the folder, and apart from the run's own files."""
        path, inside = self.path / name, self.path.resolve()
        place = path.parent.resolve() / path.name
        parts = place.relative_to(inside).parts if place.is_relative_to(inside) else ()
        if not parts or ".." in parts or parts[0].lower() in RESERVED:
            raise MilpkitError(
                f"The attachment {name!r} would lie outside {self.path}, or among its results."
            )
        return path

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
        attachments = list(map(self.attachment, (self.record() or {}).get("attachments", [])))
        self.remove_instances()
        for path in (*(self.path / name for name in BY_PRODUCTS), *attachments):
            path.unlink(missing_ok=True)
            with suppress(OSError):  # A subfolder goes only once it is empty.
                for parent in path.relative_to(self.path).parents[:-1]:
                    (self.path / parent).rmdir()


@dataclass(frozen=True)
class Run:
    """A finished run, as its run.json tells it."""

    folder: Path
    formulation: str
    verdict: str
    reason: str
    settings: list[dict[str, Any]]
    count: int
    tuning: dict[str, Any] | None

    @classmethod
    def at(cls, folder: RunFolder) -> Run:
        record = folder.record() or {}
        told = (record[key] for key in ("formulation", "verdict", "reason", "settings", "count", "tuning"))
        return cls(folder.path, *told)

    @property
    def files(self) -> list[Path]:
        return [self.folder / entry["file"] for entry in RunFolder(self.folder).manifest]

    def summary(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _leftover(path: Path) -> bool:
    return path.name == LOCK or path.name.endswith(PARTIAL_SUFFIX)


def _parsed(text: bytes, where: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise MilpkitError(f"{where} is damaged. Choose another folder, or delete this one.") from None
