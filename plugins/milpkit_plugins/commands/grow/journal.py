"""What was asked, answered and decided, in one file for each attempt. It is all that resuming needs."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from milpkit import Folder, MilpkitError
from milpkit_plugins.language.endpoint import Message, Reply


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


class Journal(Folder):
    VERSION = 1

    def __init__(self, library: Path) -> None:
        super().__init__(library / "attempts")

    @cached_property
    def attempts(self) -> list[Attempt]:
        return sorted(map(self._attempt, self.path.glob("[0-9]*.json")), key=lambda a: a.number)

    def note(self, attempt: Attempt) -> None:
        if not self.attempts or self.attempts[-1] is not attempt:
            self.attempts.append(attempt)
        replies = [reply._asdict() for reply in attempt.replies]
        self.save(f"{attempt.number:05d}.json", asdict(attempt) | {"replies": replies})

    @property
    def replies(self) -> list[Reply]:
        return [reply for attempt in self.attempts for reply in attempt.replies]

    @property
    def tokens(self) -> int:
        return sum(reply.prompt_tokens + reply.completion_tokens for reply in self.replies)

    @property
    def kept(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.child]

    def _attempt(self, path: Path) -> Attempt:
        try:
            fields = self.read(path.name)
            fields["replies"] = [Reply(**reply) for reply in fields["replies"]]
            del fields["version"]
            return Attempt(**fields)
        except (MilpkitError, TypeError, KeyError):
            raise MilpkitError(f"{path} is damaged, or from a later milpkit. Move it, or upgrade.") from None
