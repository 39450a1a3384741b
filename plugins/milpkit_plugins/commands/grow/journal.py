"""What was asked, answered and decided, in one file for each attempt. It is all that resuming needs."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from milpkit import MilpkitError, atomic_write
from milpkit_plugins.language.endpoint import Message, Reply

VERSION = 1


@dataclass
class Attempt:
    number: int
    operation: str
    parents: list[str]
    model: str
    request: list[Message]
    replies: list[Reply] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why each reply failed."""
    outcome: str | None = None
    """`kept`, or the last check that failed; None while the attempt is open."""
    child: dict[str, Any] | None = None

    @property
    def origin(self) -> str:
        return f"{self.operation} {' and '.join(self.parents)}"


class Journal:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "attempts"
        self.attempts = sorted(map(_read, self._folder.glob("[0-9]*.json")), key=lambda a: a.number)

    def save(self, attempt: Attempt) -> None:
        if not self.attempts or self.attempts[-1] is not attempt:
            self.attempts.append(attempt)
        record = {"version": VERSION, **asdict(attempt), "replies": [r._asdict() for r in attempt.replies]}
        with atomic_write(self._folder / f"{attempt.number:05d}.json") as file:
            file.write(json.dumps(record, indent=2).encode())

    @property
    def replies(self) -> list[Reply]:
        return [reply for attempt in self.attempts for reply in attempt.replies]

    @property
    def tokens(self) -> int:
        return sum(reply.prompt_tokens + reply.completion_tokens for reply in self.replies)

    @property
    def kept(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.child]


def _read(path: Path) -> Attempt:
    try:
        record = json.loads(path.read_bytes())
        if record.pop("version") > VERSION:
            raise MilpkitError(f"{path} is from a later milpkit. Upgrade to carry on with this folder.")
        return Attempt(**record | {"replies": [Reply(**reply) for reply in record["replies"]]})
    except (ValueError, TypeError, KeyError, AttributeError):
        raise MilpkitError(f"{path} is not a record of `grow`. Move it away to carry on.") from None
