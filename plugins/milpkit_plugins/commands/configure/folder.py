"""The folder of a search: its record, its log and the solver's settings file."""

from __future__ import annotations

from milpkit import Log
from milpkit_plugins.commands.configure.replaceable import Replaceable

TASKS = "tasks.jsonl"


class SearchFolder(Replaceable):
    NAME, VERSION = "configure.json", 1

    @property
    def tasks(self) -> Log:
        return Log(self.folder / TASKS)

    def own_files(self) -> set[str]:
        return {TASKS, *self.digests()}

    def has_results(self) -> bool:
        solved = any(task["status"] == "optimal" for task in self.tasks)
        return solved or any(map(self.is_users, self.digests()))

    def digests(self) -> dict[str, list[str] | None]:
        stored = self.read() or {}
        return ({stored["file"]: None} if "file" in stored else {}) | super().digests()
