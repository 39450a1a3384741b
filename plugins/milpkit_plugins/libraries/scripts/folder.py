"""Finds the formulations in a folder."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

from milpkit import Formulation, Instance, MilpkitError
from milpkit_plugins.language.text import MARK
from milpkit_plugins.libraries.scripts.decorated import Decorated, load_decorated
from milpkit_plugins.libraries.scripts.isolation import ScriptLimits
from milpkit_plugins.libraries.scripts.model_written import ModelWritten
from milpkit_plugins.libraries.scripts.outlines import OutlineCache
from milpkit_plugins.libraries.scripts.recovered import is_recovered, load_recovered
from milpkit_plugins.libraries.scripts.script import Script

log = logging.getLogger("milpkit")
MOST_BYTES = 2_000_000


class Scripts:
    def __init__(
        self,
        folder: str,
        time_limit: float = ScriptLimits.cpu_seconds,
        memory_limit: float = ScriptLimits.gigabytes,
    ) -> None:
        self.folder, self.limits = Path(folder).expanduser(), ScriptLimits(time_limit, memory_limit)
        if not folder:
            raise MilpkitError("Name the folder of scripts, as in `--library scripts:FOLDER`.")
        if not self.folder.is_dir():
            raise MilpkitError(f"{folder} is not a folder. Name the folder that holds the scripts.")
        if not (time_limit > 0 and memory_limit > 0):
            raise MilpkitError("The scripts library's time_limit and memory_limit must be above 0.")

    def formulations(self, targets: Sequence[Instance] = ()) -> list[Formulation]:
        return list(self._found)

    @cached_property
    def _found(self) -> list[Formulation]:
        found: list[Formulation] = []
        outlines = OutlineCache(self.folder)
        for path in sorted(self.folder.rglob("*.py")):
            relative = path.relative_to(self.folder)
            if path.is_file() and not any(part.startswith((".", "__")) for part in relative.parts):
                try:
                    found += self._read(path, relative.with_suffix("").as_posix(), outlines)
                except (MilpkitError, OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
                    log.warning("Skipping %s: %s", relative, str(error) or type(error).__name__)
        outlines.save()
        if not found:
            log.warning("%s holds no script and no formulation.", self.folder)
        uses = Counter(formulation.name for formulation in found)
        for formulation in found:
            if isinstance(formulation, Decorated) and uses[formulation.name] > 1:
                formulation.name = f"{formulation.file}:{formulation.function}"
        return found

    def _read(self, path: Path, name: str, outlines: OutlineCache) -> Sequence[Formulation]:
        if path.stat().st_size > MOST_BYTES:
            raise MilpkitError(f"the file is larger than {MOST_BYTES:,} bytes.")
        text = decode_source(path.read_bytes())
        if MARK in text:  # First, so that such a file cannot pass for another kind.
            return [ModelWritten(name, text, self.limits)]
        if is_recovered(text):
            return [load_recovered(path, text, self.limits)]
        known = outlines.get(text)
        if known.decorated:
            return load_decorated(name, text, known.decorated, self.limits)
        return [Script(name, text, self.limits, known)]
