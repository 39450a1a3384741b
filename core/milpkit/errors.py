"""The errors that milpkit raises on purpose."""

from collections.abc import Iterable


class MilpkitError(Exception):
    """Something the user can put right. The message gives the cause and the remedy."""


class ReadError(MilpkitError):
    """A file is not a MILP that milpkit can read."""


class WriteError(MilpkitError, OSError):
    """The system refused a run's file."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> MilpkitError:
    return MilpkitError(f"Unknown {kind} {name!r}. Choose from: {', '.join(known) or 'none available'}.")
