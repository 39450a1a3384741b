"""A command's folder, which `--overwrite` replaces whole or not at all, sparing the user's own files."""

from __future__ import annotations

import hashlib
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

from milpkit import MilpkitError, Target, atomic_write, remove_own, replacing, restore
from milpkit_plugins.commands.records import Record


class Replaceable(Record, ABC):
    NAME: ClassVar[str]
    VERSION: ClassVar[int]

    def __init__(self, folder: str | Path) -> None:
        super().__init__(Path(folder, self.NAME), self.VERSION)

    @abstractmethod
    def own_files(self) -> set[str]:
        """The paths within the folder that its records say milpkit wrote, bar this record."""

    @abstractmethod
    def has_results(self) -> bool:
        """Whether starting afresh would lose work."""

    def read(self) -> dict[str, Any] | None:
        restore(self.folder)
        return super().read()

    @contextmanager
    def opened(
        self, request: Mapping[str, Any], extent: Any, targets: Sequence[Target], overwrite: bool
    ) -> Iterator[Self]:
        """Locks the folder, and gives the record to work under: this one, or else that of a draft.

        `extent` is what the command asks for beyond the `request`. A draft goes on only if both are the same.
        """

        def clear() -> None:
            remove_own(self.folder, self._spared(targets))

        stored = self.read()
        if not (stored and overwrite and self.has_results()):
            with self.held(request, overwrite, self.has_results, clear):
                with replacing(self.folder, (), self.NAME):  # Drops the draft of an abandoned --overwrite.
                    pass
                yield self
            return
        with (
            self.held(stored["request"], False, self.has_results, clear),
            replacing(self.folder, {*self._spared(targets), self.NAME}, self.NAME, resumable=True) as folder,
        ):
            draft = type(self)(folder)
            begun = draft.read() if draft.path.exists() else None
            if not begun or begun.get("draft") != _digest(repr((request, extent)).encode()):
                shutil.rmtree(folder)
            with draft.held(request, False, draft.has_results, clear=lambda: None):
                draft.update(draft=_digest(repr((request, extent)).encode()))
                yield draft

    def is_users(self, name: str) -> bool:
        """Whether a file of this name is here, and not as `write` left it."""
        path, known = self.folder / name, self.digests().get(name, [])
        return path.exists() and known is not None and _digest(path.read_bytes()) not in known

    def write(self, name: str, content: bytes) -> None:
        """Both digests are recorded first, so that being cut short here does not look like an edit."""
        path = self.folder / name
        versions = [path.read_bytes(), content] if path.exists() else [content]
        self.update(digests={**self.digests(), name: list(dict.fromkeys(map(_digest, versions)))})
        with atomic_write(path) as file:
            file.write(content)

    def digests(self) -> dict[str, list[str] | None]:
        """Of the files given to `write`. None stands for a file that is on record without any."""
        return dict((self.read() or {}).get("digests", {}))

    def _spared(self, targets: Sequence[Target]) -> set[str]:
        """The folder's own files, provided that none of them is one of the command's inputs."""
        own, inside = self.own_files(), self.folder.resolve()
        for target in targets:
            path = Path(target.name).resolve()
            if path.is_relative_to(inside) and path.relative_to(inside).as_posix() in own:
                raise MilpkitError(
                    f"Overwriting {self.folder} would remove {target.name}. Choose another folder."
                )
        return own


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
