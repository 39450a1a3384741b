"""Finds the helper modules that a formulation's code imports, without running any of them."""

import hashlib
import importlib.util
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

MECHANISM = sys.stdlib_module_names | {"", "__main__", "milpkit", "milpkit_plugins"}
OWN_HELPERS = ("milpkit.sampling", "milpkit.graphs")
# These two as first released. They add nothing to a key, so the keys stored then hold while the two do.
RELEASED = {"2a914711ff5e4dae", "546248f9e0fb1bf5"}
# Parsing a whole library would take longer than retrieving from it.
IMPORT = re.compile(r"\n[ \t]*(?:from ([\w.]+) )?import (\([^)]*\)|.*)")


def helpers_key(code: str, package: str = "") -> str:
    """A part for a content key, which changes with any helper that `code` imports, directly or not.

    Helpers are `milpkit.sampling`, `milpkit.graphs`, and every module outside Python and milpkit that is not
    installed or shares its top-level package with `package`, the one that holds the code.
    """
    digests: dict[Path, str] = {}
    pending = [(code, package)]
    while pending:
        for name in _imported(*pending.pop()):
            if (file := _helper_file(name, package.partition(".")[0])) and file not in digests:
                text = "".join(linecache.getlines(str(file)))
                digests[file] = hashlib.sha256(text.encode()).hexdigest()[:16]
                pending.append((text, name if file.stem == "__init__" else name.rpartition(".")[0]))
    return "".join(sorted(set(digests.values()) - RELEASED))


@cache
def _imported(code: str, package: str) -> list[str]:
    """What may be modules: `from a import b` gives both `a` and `a.b`."""
    lines = IMPORT.findall(f"\n{code}")
    return [name for origin, listed in lines for name in _names_in(origin, listed, package)]


def _names_in(origin: str, listed: str, package: str) -> Iterator[str]:
    names = re.findall(r"[\w.]+", re.sub(r"#.*|\bas \w+", "", listed))
    with suppress(ImportError):  # A relative import outside a package.
        origin = importlib.util.resolve_name(origin, package)
        yield from [origin, *(f"{origin}.{name}" for name in names)] if origin else names


@cache
def _helper_file(name: str, own: str) -> Path | None:
    top = name.partition(".")[0]
    if top in MECHANISM and name not in OWN_HELPERS:
        return None
    spec = importlib.util.find_spec(top)  # For a dotted name this would import the parents.
    for place in (spec.submodule_search_locations or [spec.origin or ""]) if spec else ():
        path = Path(place).parent.joinpath(*name.split("."))
        if top in (own, "milpkit") or not {"site-packages", "dist-packages"} & set(path.parts):
            for file in (path / "__init__.py", path.with_suffix(".py")):
                if file.is_file():
                    return file
    return None
