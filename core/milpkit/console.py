"""Progress on stderr. Notes and warnings go through `logging`, which the command line prints there too."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger("milpkit")
SECONDS_BETWEEN_LINES = 10


def progress(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield the items under a bar on a terminal, or with a log line now and then elsewhere."""
    if sys.stderr.isatty() and log.isEnabledFor(logging.INFO):
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        yield from track(items, escape(description), total, console=Console(stderr=True), transient=True)
        return
    last_line = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            log.info("%s: %d of %d", description, done, total)
            last_line = time.monotonic()
