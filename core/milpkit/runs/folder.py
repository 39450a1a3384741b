"""A run's folder. Whenever the run is cut short, what is here is whole and can be resumed."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import filelock

from milpkit.errors import MilpkitError
from milpkit.extension.planning import UNCHECKED, Claim
from milpkit.replacement import WORKPLACE, discard_draft, remove_own, replacing, restore
from milpkit.runs.masking import Mask
from milpkit.storage import LOCK, PARTIAL_SUFFIX, atomic_write, is_leftover, naming

VERSION = 1
RECORD, SCRIPT = "run.json", "formulation.py"
INSTANCE_FOLDERS = ("instances", "solutions", "graphs")
LOGS = ("manifest.jsonl", "skipped.jsonl", "trials.jsonl")
PLOTS = ("trace.png", "sizes.png")
RESERVED = (RECORD, SCRIPT, LOCK, WORKPLACE, *LOGS, *PLOTS, *INSTANCE_FOLDERS)


class Log:
    """A file of JSON lines that only grows. A line counts once its newline is written."""

    def __init__(self, path: Path, mask: Mask | None = None) -> None:
        self.path, self._mask = path, mask

    def __iter__(self) -> Iterator[dict[str, Any]]:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if line.endswith(b"\n"):
                    entry = _parsed(line, f"Line {number} of {self.path}")
                    yield self._mask.shown(entry) if self._mask else entry

    def append(self, entry: Mapping[str, Any]) -> None:
        with naming(self.path), self.path.open("ab") as file:
            file.write(json.dumps(self._mask.hidden(entry) if self._mask else entry).encode() + b"\n")

    def keep(self, count: int) -> None:
        """Drop all but the first entries."""
        if self.path.exists():
            with self.path.open("r+b") as file:
                file.truncate(sum(len(file.readline()) for _ in range(count)))


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.mask: Mask | None = None
        self._point_at(Path(path))

    def use(self, mask: Mask | None) -> None:
        """From now on, the records are written and read through this mask."""
        self.mask = mask
        self._point_at(self.path)

    def _point_at(self, path: Path) -> None:
        self.path = path
        self.manifest, self.skipped, self.trials = (Log(path / name, self.mask) for name in LOGS)

    def record(self) -> dict[str, Any] | None:
        """The contents of run.json, or None if the folder is free."""
        restore(self.path)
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
        return self.mask.shown(record) if self.mask else record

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
        found = (re.search(r"^instances/.*-(\d+)\.\w+(\.gz)?$", name) for name in self._instance_files())
        return max((int(match[1]) + 1 for match in found if match), default=0)

    def update(self, **fields: Any) -> None:
        self.start((self.record() or {}) | fields)

    def start(self, record: Mapping[str, Any]) -> None:
        record = self.mask.hidden(record) if self.mask else record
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
        discard_draft(self.path)

    def own_files(self) -> set[str]:
        """The paths within the folder that the run's records say it wrote."""
        record = self.record()
        if record is None:
            return set()
        attachments = (self.attachment(name).relative_to(self.path) for name in record.get("attachments", []))
        plots = PLOTS if record.get("tuning") else ()
        code = () if record.get("private") else (SCRIPT, *map(Path.as_posix, attachments))
        return {RECORD, *LOGS, *plots, *code, *self._instance_files()}

    def _instance_files(self) -> set[str]:
        """Those present that the manifest lists, or would list if the run had not been cut short."""
        record = self.record() or {}
        request = record.get("request", {})
        listed = {entry.get(key) for entry in self.manifest for key in ("file", "solution", "graph")}
        stem = file_stem(record.get("formulation", ""))
        format = request.get("format", "").partition(":")[0]
        suffix = request.get("suffix") or f".{format}{'.gz' * bool(request.get('compress'))}"
        own = set()
        for kind in INSTANCE_FOLDERS:
            numbered = re.compile(rf"{stem}-(\d{{5,}}){re.escape(suffix if kind == 'instances' else '.npz')}")
            for path in self.path.glob(f"{kind}/*"):
                name, found = f"{kind}/{path.name}", numbered.fullmatch(path.name)
                if name in listed or (found and int(found[1]) < record.get("count", 0)):
                    own.add(name)
        return own

    def remove_instances(self) -> None:
        remove_own(self.path, self._instance_files())
        for log in (self.manifest, self.skipped):
            log.path.unlink(missing_ok=True)

    def remove_run(self) -> None:
        """Remove what a run wrote, bar its record, and nothing else."""
        remove_own(self.path, self.own_files() - {RECORD})

    @contextmanager
    def replaced(self, resume: bool) -> Iterator[None]:
        """Meanwhile this object stands for a draft, which takes the run's place once it is finished."""
        path = self.path
        if not resume:
            discard_draft(path)
        with replacing(path, self.own_files(), RECORD, resumable=True) as draft:
            self._point_at(draft)
            try:
                yield
            finally:
                self._point_at(path)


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
    claim: Claim = "none"
    account: str = UNCHECKED

    @classmethod
    def at(cls, folder: RunFolder) -> Run:
        record = folder.record() or {}
        told = (record[key] for key in ("formulation", "verdict", "reason", "settings", "count", "tuning"))
        return cls(folder.path, *told, **{key: record[key] for key in ("claim", "account") if key in record})

    @property
    def files(self) -> list[Path]:
        return [self.folder / entry["file"] for entry in RunFolder(self.folder).manifest]

    def summary(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}


def files_of_run(path: str | Path) -> set[str]:
    """The paths within a run's folder that its records say milpkit wrote."""
    return RunFolder(path).own_files()


def file_stem(formulation: str) -> str:
    """What stands before the number in the names of a run's instances."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", formulation)[:100]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _leftover(path: Path) -> bool:
    return path.name == WORKPLACE or is_leftover(path)


def _parsed(text: bytes, where: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise MilpkitError(f"{where} is damaged. Choose another folder, or delete this one.") from None
