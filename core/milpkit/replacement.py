"""Replaces what milpkit wrote in a folder, all of it or none, and never touches the user's own files there.

The new files are made in a hidden draft. They then change places with the old ones by a few renames, which
are listed in a journal first, so that a swap that was cut short can be undone.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import filelock

from milpkit.errors import MilpkitError
from milpkit.storage import LOCK, atomic_write, is_leftover

WORKPLACE = ".replacing"
DRAFT, OLD, JOURNAL = (f"{WORKPLACE}/{name}" for name in ("new", "old", "journal-v1.json"))


@contextmanager
def replacing(folder: Path, own: Collection[str], key: str, resumable: bool = False) -> Iterator[Path]:
    """Gives a draft, whose files take the place of those in `own` if the block ends well.

    `own` lists what the folder's records say milpkit wrote, as in `data/north/cost.csv`. `key` names the file
    that makes the folder usable. It leaves first and arrives last, so old and new are never used together.

    A `resumable` draft outlasts a failure or an interruption, and is given again as it was left. One that
    cannot be written is removed all the same, since it may be what fills the disk.
    """
    with locked(folder, WORKPLACE):
        _undo(folder)
        shutil.rmtree(folder / OLD, ignore_errors=True)
        try:
            (folder / DRAFT).mkdir(exist_ok=True)
            yield folder / DRAFT
            _swap(folder, own, key)
        except BaseException as error:
            if isinstance(error, OSError) or not resumable:
                discard_draft(folder)
            raise
        discard_draft(folder)


def restore(folder: Path) -> None:
    """Bring the old files back, if a swap was cut short. Call it before reading the folder's record."""
    if (folder / JOURNAL).exists():
        with locked(folder, WORKPLACE, wait=True):
            _undo(folder)


def discard_draft(folder: Path) -> None:
    if not (folder / JOURNAL).exists():  # Otherwise some of the old files are in there.
        shutil.rmtree(folder / WORKPLACE, ignore_errors=True)


def remove_own(folder: Path, own: Collection[str]) -> None:
    """Remove these files, and the subfolders that hold nothing else."""
    for name in _own_entries(folder, own):
        if _is_folder(folder / name):
            shutil.rmtree(folder / name)
        else:
            (folder / name).unlink()


@contextmanager
def locked(folder: Path, subfolder: str = "", wait: bool = False) -> Iterator[None]:
    """The lock ends with this process, however that ends."""
    (folder / subfolder).mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / subfolder / LOCK).acquire(blocking=wait)
    except filelock.Timeout:
        raise MilpkitError(f"Another run is writing to {folder}. Wait, or choose another.") from None
    with lock:
        yield


def _swap(folder: Path, own: Collection[str], key: str) -> None:
    leaving = sorted(_own_entries(folder, own), key=lambda name: name != key)
    arriving = sorted(_new_entries(folder, set(leaving), ""), key=lambda name: name == key)
    moves = [(name, f"{OLD}/{number}") for number, name in enumerate(leaving)]
    moves += [(f"{DRAFT}/{name}", name) for name in arriving]
    paths = [(folder / source, folder / place) for source, place in moves]
    (folder / OLD).mkdir()
    try:
        with atomic_write(folder / JOURNAL) as file:
            file.write(json.dumps(moves).encode())
        for source, place in paths:
            source.rename(place)
        (folder / JOURNAL).unlink()
    finally:
        _undo(folder)


def _undo(folder: Path) -> None:
    if not (folder / JOURNAL).exists():
        return
    for source, place in reversed(json.loads((folder / JOURNAL).read_bytes())):
        parents = ((folder / name).parent.resolve() for name in (source, place))
        if not all(parent.is_relative_to(folder.resolve()) for parent in parents):
            raise MilpkitError(f"{folder / JOURNAL} is damaged. Choose another folder.")
        if os.path.lexists(folder / place) and not os.path.lexists(folder / source):
            (folder / place).rename(folder / source)
    (folder / JOURNAL).unlink()


def _own_entries(folder: Path, own: Collection[str]) -> list[str]:
    """The fewest paths that cover the files in `own` and nothing else. Links are not followed."""
    files = set(own)
    parents = {str(parent) for name in files for parent in PurePosixPath(name).parents}

    def search(prefix: str) -> tuple[list[str], bool]:
        """What is ours in a subfolder, and whether that is all it holds."""
        found, whole = [], True
        for path in (folder / prefix).iterdir():
            name = prefix + path.name
            if not _is_folder(path):
                found += [name] if name in files else []
                whole &= name in files or is_leftover(path)
            elif name in parents:
                inside, all_ours = search(f"{name}/")
                found += [name] if all_ours else inside
                whole &= all_ours
            else:
                whole = False
        return found, whole

    return search("")[0]


def _new_entries(folder: Path, leaving: set[str], prefix: str) -> Iterator[str]:
    """The fewest paths that bring in the whole draft."""
    for path in (folder / DRAFT / prefix).iterdir():
        name = prefix + path.name
        if is_leftover(path):
            continue
        if name in leaving or not os.path.lexists(folder / name):
            yield name
        elif path.is_dir() and _is_folder(folder / name):
            yield from _new_entries(folder, leaving, f"{name}/")
        else:
            raise MilpkitError(f"This would replace your {folder / name}. Move it, or choose another folder.")


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
