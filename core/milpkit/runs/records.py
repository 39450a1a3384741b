"""A folder that a command owns: locked, resumable, and replaced whole or not at all.

Its record says what was asked for and which files milpkit wrote. No other file in it is ever removed.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self

from milpkit.errors import MilpkitError
from milpkit.replacement import DRAFT, discard_draft, locked, remove_own, replacing, restore
from milpkit.runs.masking import Mask
from milpkit.storage import atomic_write, naming

AFRESH = "Choose another folder, or replace the run with --overwrite."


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

    def keep(self, count: int | None = None) -> None:
        """Drop all but the first entries or, with no `count`, only a line that was cut short."""
        if self.path.exists():
            count = sum(1 for _ in self) if count is None else count
            with self.path.open("r+b") as file:
                file.truncate(sum(len(file.readline()) for _ in range(count)))


class Folder:
    """A subclass names its record, and says which files are its own and whether they hold results."""

    RECORD, VERSION = "run.json", 1
    REQUIRED = "request"
    """A record without this field is another program's."""
    ALONE = True
    """Whether it starts only in a new or empty folder."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    def own_files(self) -> set[str]:
        """The paths within the folder that its records say milpkit wrote."""
        return {self.RECORD, *self.digests()}

    def holds_results(self) -> bool:
        """Whether starting afresh would lose work."""
        return bool(self.edited())

    def digests(self) -> dict[str, list[str] | None]:
        """Of the files that a user may edit. None stands for one that an older record lists without any."""
        return {}

    def edited(self) -> list[str]:
        """Which of those files are here, but not as milpkit wrote them."""
        present = ((name, known) for name, known in self.digests().items() if (self.path / name).is_file())
        return [n for n, known in present if known is not None and digest(self._bytes(n)) not in known]

    def record(self) -> dict[str, Any]:
        """Empty if the folder is free."""
        restore(self.path)
        if (self.path / self.RECORD).is_file():
            return self.read(self.RECORD)
        if self.path.is_file() or (self.ALONE and any(self.path.glob("[!.]*"))):
            raise MilpkitError(f"{self.path} is in use, and has no {self.RECORD}. Choose a new or empty one.")
        return {}

    def update(self, **fields: Any) -> None:
        self.save(self.RECORD, self.record() | fields)

    def read(self, name: str) -> dict[str, Any]:
        fields = _parsed(self._bytes(name), str(self.path / name))
        if fields.get("version") != self.VERSION or self.REQUIRED not in fields:
            raise MilpkitError(
                f"{self.path / name} has version {fields.get('version')!r}; this milpkit reads its own "
                f"records of version {self.VERSION}. Choose another folder, or upgrade milpkit."
            )
        return fields

    def save(self, name: str, fields: Mapping[str, Any]) -> None:
        self.write(name, json.dumps({"version": self.VERSION, **fields}, indent=2).encode() + b"\n")

    def write(self, name: str, content: bytes) -> None:
        with atomic_write(self.path / name) as file:
            file.write(content)

    def locked(self) -> AbstractContextManager[None]:
        """Keeps other commands out."""
        return locked(self.path)

    def clear(self) -> None:
        """Remove what milpkit wrote, bar the record, and nothing else."""
        remove_own(self.path, self.own_files() - {self.RECORD})

    def draft(self) -> Self | None:
        """What an interrupted `replaced` had written."""
        return type(self)(self.path / DRAFT) if (self.path / DRAFT / self.RECORD).exists() else None

    @contextmanager
    def replaced(
        self, resume: bool = False, key: str | None = None, resumable: bool = True
    ) -> Iterator[None]:
        """Meanwhile this object stands for a draft, which takes the folder's place once it is finished.

        `key` is the file that makes the folder usable, if that is not the record.
        """
        path = self.path
        if not resume:
            discard_draft(path)
        with replacing(path, self.own_files(), key or self.RECORD, resumable) as self.path:
            try:
                yield
            finally:
                self.path = path

    @contextmanager
    def opened(self, overwrite: bool, resumes: Callable[[], bool]) -> Iterator[bool]:
        """Holds the lock, under which `resumes` decides whether earlier work goes on. Gives its answer.

        If there are results to overwrite, this object meanwhile stands for a draft.
        """
        self.record()  # Someone else's folder is refused before it gets a lock file.
        with self.locked():
            resumed = resumes()
            is_draft = overwrite and bool(self.record()) and self.holds_results()
            with self.replaced(resumed) if is_draft else nullcontext():
                discard_draft(self.path)
                yield resumed

    def resumable(self, overwrite: bool, differences: Callable[[Self], list[str]]) -> Self | None:
        """The work that a command goes on with: this folder's or, with `overwrite`, only its own draft's.

        `differences` says how a stored request departs from the command's. Another's results are refused.
        """
        if not self.record():
            return None
        if overwrite:
            draft = self.draft() if self.holds_results() else None
            return draft if draft and not differences(draft) else None
        if (differing := differences(self)) and self.holds_results():
            raise MilpkitError(f"{self.path} holds another run (it differs in {differing[0]}). {AFRESH}")
        return None if differing else self

    def spare(self, inputs: Iterable[str]) -> None:
        """Refuse to overwrite a folder if one of its own files is among the command's inputs."""
        own = {self.path.resolve() / name for name in self.own_files()}
        for file in inputs:
            if Path(file).resolve() in own:
                raise MilpkitError(f"Overwriting {self.path} would remove {file}. Choose another folder.")

    def _bytes(self, name: str) -> bytes:
        return (self.path / name).read_bytes()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _parsed(text: bytes, where: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise MilpkitError(f"{where} is damaged. Choose another folder, or delete this one.") from None
