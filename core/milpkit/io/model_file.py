"""A model file being read: its text, its size limits, and messages that name its lines."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, ClassVar

from milpkit.errors import ReadError
from milpkit.io.options import ReadOptions
from milpkit.io.text import decoded

TEXT_PER_NONZERO = 200
MAX_EXPANSION = 100  # Models shrink by tens of times; filler shrinks by hundreds or more.


def _open_zip(packed: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(packed)
    members = [member for member in archive.namelist() if Path(member).name[:1] != "." and member[-1:] != "/"]
    if len(members) != 1:
        raise zipfile.BadZipFile(f"it holds {len(members)} files, not one")
    return archive.open(members[0])


UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _open_zip,
}
# zipfile reports encryption as a RuntimeError, and a damaged directory as a ValueError.
DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class LineError(ReadError):
    """A fault on one line of a file."""

    line = 0


@dataclass
class ModelFile:
    """What a format reads from. It unpacks and decodes the file, and words errors and warnings."""

    CHUNK: ClassVar[int] = 1 << 21

    path: Path
    options: ReadOptions
    warnings: list[str] = field(default_factory=list)
    dropped: set[str] = field(default_factory=set)

    def error(self, cause: str) -> ReadError:
        return ReadError(f"{self.path}: {cause}")

    def error_at(self, line: int, cause: str) -> LineError:
        error = LineError(f"{self.path}, line {line}: {cause}")
        error.line = line
        return error

    def warn(self, line: int, note: str) -> None:
        self.warnings.append(f"{self.path}, line {line}: {note}")

    def unsupported(self, line: int, feature: str) -> None:
        """Refuse what is not plain MILP, or note that it is left out if the user asked for that."""
        if not self.options.drop_unsupported:
            remedy = "Pass --drop-unsupported to use the model's linear part."
            raise self.error_at(line, f"{feature} are not part of a plain MILP. {remedy}")
        if feature not in self.dropped:
            self.dropped.add(feature)
            self.warn(line, f"dropped the {feature}; only the linear part is used.")

    def check_nonzeros(self, count: float) -> None:
        if count > self.options.max_nonzeros:
            limit = f"{self.options.max_nonzeros:,} nonzeros"
            raise self.error(f"the model is larger than the limit of {limit}. Raise it with --max-nonzeros.")

    def chunks(self) -> Iterator[str]:
        """The text, in pieces that end with a line unless that line is longer than `CHUNK`."""
        unpack = UNPACKERS.get(self.path.suffix.lower())
        try:
            with self.path.open("rb") as raw:
                self._check_length(self.path.stat().st_size)
                with self._text(unpack(raw) if unpack else raw) as text:
                    length = 0
                    while chunk := text.read(self.CHUNK) + text.readline(self.CHUNK):
                        length += len(chunk)
                        self._check_length(length)
                        if unpack:
                            self._check_expansion(length, raw.tell())
                        self._check_is_text(chunk)
                        yield chunk.removeprefix("\ufeff")
        except UnicodeError as error:
            raise self.error("its text stops in the middle of a character. Was it cut short?") from error
        except DAMAGE as error:
            if reason := getattr(error, "strerror", None):
                raise self.error(f"cannot read it: {reason}.") from error
            remedy = f"If it is plain text, drop {self.path.suffix} from its name; if damaged, copy it again."
            raise self.error(f"cannot unpack it: {error}. {remedy}") from error

    def _text(self, stream: Any) -> io.TextIOWrapper:
        """The first lines show the encoding. Later bytes that do not fit it are escaped."""
        stream = io.BufferedReader(stream, self.CHUNK)
        head = stream.peek(self.CHUNK)
        if len(head) == self.CHUNK:  # Cut after a line and at an even length, so that no character is split.
            head = head[: (head.rfind(b"\n") + 1) // 2 * 2]
        return io.TextIOWrapper(stream, decoded(head)[1], "surrogateescape")

    def _check_length(self, length: int) -> None:
        self.check_nonzeros((length - self.CHUNK) / TEXT_PER_NONZERO)

    def _check_expansion(self, length: int, packed_length: int) -> None:
        if length > max(self.options.max_nonzeros, self.CHUNK, MAX_EXPANSION * packed_length):
            raise self.error(
                f"it unpacks to more than {MAX_EXPANSION} times its size, which is past the limit. "
                "If it really is a model, unpack it first or raise --max-nonzeros."
            )

    def _check_is_text(self, chunk: str) -> None:
        if "\0" in chunk:
            raise self.error(
                f"it is not text. If it is compressed, end its name with one of {', '.join(UNPACKERS)}; "
                "otherwise save it as UTF-8."
            )
