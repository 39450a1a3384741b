"""Finds the installed plugins, one at a time, so that a broken one harms no other."""

import pkgutil
import re
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

import entrypoints
import pluggy

from milpkit.errors import MilpkitError, unknown_name
from milpkit.extension import hooks

HOOKS = {
    "embedder": "milpkit_embedders",
    "metric": "milpkit_metrics",
    "library": "milpkit_libraries",
    "solver": "milpkit_solvers",
    "tuner": "milpkit_tuners",
    "planner": "milpkit_planners",
    "executor": "milpkit_executors",
    "format": "milpkit_formats",
    "adapter": "milpkit_adapters",
    "command": "milpkit_commands",
}
RECORDS: dict[str, type] = {"format": hooks.Format, "adapter": hooks.Adapter, "command": hooks.Command}


@dataclass(frozen=True)
class Entry:
    kind: str
    record: Any
    provider: str


@dataclass
class Registry:
    entries: list[Entry] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)

    def register(self, provider: str, module: object) -> None:
        """Take all of the module's records, or raise and take none."""
        manager = pluggy.PluginManager("milpkit")
        manager.add_hookspecs(hooks)
        manager.register(module, provider)
        manager.check_pending()
        found = []
        for kind, hook in HOOKS.items():
            expected = RECORDS.get(kind, hooks.Plugin)
            for record in (record for records in getattr(manager.hook, hook)() for record in records):
                if not isinstance(record, expected):
                    raise TypeError(f"{hook} must return {expected.__name__} records, not {record!r}")
                found.append(Entry(kind, record, provider))
        self.entries += found

    def of_kind(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def names(self, kind: str) -> list[str]:
        return list(dict.fromkeys(entry.record.name for entry in self.of_kind(kind)))

    def find(self, kind: str, name: str) -> Any:
        matches = [entry for entry in self.of_kind(kind) if entry.record.name == name]
        if len(matches) > 1:
            raise clash(f"{kind} {name!r}", matches)
        if not matches:
            raise MilpkitError(f"{unknown_name(kind, name, self.names(kind))}{self.breakages()}")
        return matches[0].record

    def breakages(self) -> str:
        """Sentences to follow an unknown name, which a broken plugin may have been meant to provide."""
        return "".join(f" {provider} is broken: {why}." for provider, why in self.broken.items())


def clash(what: str, entries: list[Entry]) -> MilpkitError:
    providers = " and ".join(entry.provider for entry in entries)
    return MilpkitError(f"The {what} comes from both {providers}. Uninstall one of them.")


def _discovered() -> Registry:
    registry = Registry()
    first: dict[str, Any] = {}
    for point in entrypoints.get_group_all("milpkit"):
        # An editable install may leave metadata twice, under two spellings of its name (PEP 503).
        name = re.sub(r"[-_.]+", "-", point.distro.name).lower()
        if first.setdefault(name, point.distro) is not point.distro:
            continue
        provider = f"{point.name} ({point.distro.name} {point.distro.version})"
        try:
            registry.register(provider, point.load())
        except (Exception, SystemExit) as error:
            registry.broken[provider] = f"{type(error).__name__}: {error}"
    return registry


installed = cache(_discovered)


def register(module: object) -> None:
    """Add the hooks of a module or object to this process, as an entry point would."""
    installed().register(getattr(module, "__name__", type(module).__name__), module)


def load_attribute(reference: str, owner: str) -> Any:
    try:
        return pkgutil.resolve_name(reference)
    except MilpkitError:
        raise
    except Exception as error:
        raise MilpkitError(f"{owner} cannot load: {type(error).__name__}: {error}") from error


def command_attribute(name: str) -> Any:
    """What `milpkit.NAME` is, if a command provides it."""
    # The caller may be a plugin's module that has yet to define its hooks, so what is found now is not kept.
    registry = installed() if installed.cache_info().currsize else _discovered()
    for entry in registry.of_kind("command"):
        command = entry.record
        offered = {command.name: command.function} | {e.rpartition(":")[2]: e for e in command.exports}
        if reference := offered.get(name):
            registry.find("command", command.name)  # Refuses a clash.
            return load_attribute(reference, f"The command {command.name!r}")
    raise AttributeError(f"module 'milpkit' has no attribute {name!r}")


def plugins() -> dict[str, list[dict[str, Any]]]:
    """The installed plugins with their options, those that failed to load, and the names that clash."""
    registry = installed()
    providers: dict[tuple[str, str], list[str]] = {}
    for entry in registry.entries:
        providers.setdefault((entry.kind, entry.record.name), []).append(entry.provider)
    return {
        "plugins": [{"kind": e.kind, **asdict(e.record), "provider": e.provider} for e in registry.entries],
        "broken": [{"provider": provider, "error": why} for provider, why in registry.broken.items()],
        "clashes": [{"kind": k, "name": n, "providers": p} for (k, n), p in providers.items() if len(p) > 1],
    }
