"""The folder that `milpkit recover` writes: the script, each target's tables, and a record of those files."""

from __future__ import annotations

import json
import logging
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.algebra.folders import ORDER, table_folders, to_files
from milpkit_plugins.libraries.recovered import Recovered
from milpkit_plugins.libraries.recovered.formulation import DATA
from milpkit_plugins.libraries.recovered.script import script_text
from milpkit_plugins.libraries.scripts.recovered import is_recovered

log = logging.getLogger("milpkit")
SCRIPT, RECORD, VERSION = "formulation.py", "recover.json", 1
SUFFIXES = re.compile(r"(\.(mps|lp|rew|rlp))?(\.(gz|bz2|xz|zip))?$", re.IGNORECASE)
DECLARATION = re.compile(r"""\bmodel\.(?:set|relation|table)\(\s*["'](\w+)["']""")


def check_free(folder: Path, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise MilpkitError(f"{folder} is a file. Name a folder.")
    milpkit.restore(folder)
    if (folder / "run.json").exists():
        raise MilpkitError(f"{folder} holds a run. Choose another folder.")
    if _own_files(folder, []):
        if not overwrite:
            raise MilpkitError(f"{folder} holds a model already. Choose another folder, or pass --overwrite.")
    elif (folder / SCRIPT).exists():
        raise MilpkitError(f"This would replace your {folder / SCRIPT}. Move it, or choose another folder.")


def write_model(folder: Path, formulation: Recovered, targets: Sequence[milpkit.Target]) -> None:
    """Takes the place of an earlier model, whole or not at all. Other files in the folder stay."""
    stems = _stems([target.name for target in targets])
    files = {SCRIPT: script_text(formulation, targets).encode()}
    for file, stem in enumerate(stems):
        tables = to_files(formulation.model, formulation.examples.file(file))
        files |= {f"{DATA}/{stem}/{name}": content for name, content in tables.items()}
    files[RECORD] = json.dumps({"version": VERSION, "files": list(files)}, indent=2).encode() + b"\n"
    try:
        with milpkit.replacing(folder, _own_files(folder, stems), SCRIPT) as draft:
            for name, content in files.items():
                with milpkit.atomic_write(draft / name) as written:
                    written.write(content)
    except OSError as error:
        raise MilpkitError(f"Cannot write to {folder}: {error.strerror}. It is as it was.") from error
    if others := [
        path.name for path in table_folders(formulation.model, folder / DATA) if path.name not in stems
    ]:
        log.warning(
            "%s also holds tables that are not on record, in %s. New instances take after those too, "
            "unless you move them away.",
            folder / DATA,
            ", ".join(others),
        )


def _own_files(folder: Path, stems: Sequence[str]) -> set[str]:
    if (folder / RECORD).exists():
        return {RECORD, *_recorded(folder / RECORD)}
    # The first release kept no record. Its script names the tables, but not the folders that it filled, so
    # only those count that are named after the present targets.
    script = (folder / SCRIPT).read_text("utf-8", "replace") if (folder / SCRIPT).is_file() else ""
    if not is_recovered(script):
        return set()
    names = [ORDER, *(f"{name}.csv" for name in DECLARATION.findall(script))]
    return {SCRIPT, *(f"{DATA}/{stem}/{name}" for stem in stems for name in names)}


def _recorded(path: Path) -> list[str]:
    try:
        record = json.loads(path.read_bytes())
        if record["version"] == VERSION:
            return list(map(str, record["files"]))
    except (ValueError, TypeError, KeyError):
        raise MilpkitError(f"{path} is not a record of `recover`. Choose another folder.") from None
    raise MilpkitError(f"{path} is from a later milpkit. Choose another folder, or upgrade.")


def _stems(names: Sequence[str]) -> list[str]:
    """Files of one name in different folders are told apart by a number."""
    stems, seen = [], Counter[str]()
    for name in names:
        stem = SUFFIXES.sub("", Path(name).name).lstrip(".") or "target"
        seen[stem.lower()] += 1
        while seen[stem.lower()] > 1:
            stem = f"{stem}-{seen[stem.lower()]}"
            seen[stem.lower()] += 1
        stems.append(stem)
    return stems
