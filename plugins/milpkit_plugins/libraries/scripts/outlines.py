"""What a file's syntax tree tells about it. It is cached, since parsing thousands of files takes seconds."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import json
import os
import re
import warnings
from pathlib import Path
from typing import NamedTuple

from milpkit import atomic_write, cache_folder
from milpkit_plugins.libraries.scripts.block import parameter_block

VERSION = 1
LARGEST = 1e15


class Outline(NamedTuple):
    decorated: list[str]
    """The functions under `@formulation`."""
    title: list[str]
    docstring: str
    values: dict[str, bool | list[float]] | None
    """The switches, numbers (one end) and intervals (two) of the `parameters` block, if there is one."""


class OutlineCache:
    def __init__(self, folder: Path) -> None:
        self._file = cache_folder() / f"scripts-v{VERSION}" / f"{_key(os.fsencode(folder.resolve()))}.json"
        self._stored: dict[str, Outline] = {}
        self._current: dict[str, Outline] = {}
        with contextlib.suppress(OSError, ValueError, TypeError):  # Missing or damaged: parse again.
            self._stored = {key: Outline(*fields) for key, fields in json.loads(self._file.read_bytes())}

    def get(self, text: str) -> Outline:
        key = _key(text.encode())
        self._current[key] = self._stored.get(key) or outline(text)
        return self._current[key]

    def save(self) -> None:
        if self._current != self._stored:
            with contextlib.suppress(OSError), atomic_write(self._file) as file:
                file.write(json.dumps(list(self._current.items())).encode())


def outline(text: str) -> Outline:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text, "the file")
    decorated = {
        node.name: None
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        for decorator in node.decorator_list
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func).split(".")[-1] == "formulation"
    }
    # A helper such as Graph may come first; the generator is the class that solves.
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    main = max(classes, key=lambda c: any(getattr(f, "name", "") == "solve" for f in c.body), default=None)
    docstring = (main and ast.get_docstring(main)) or ast.get_docstring(tree) or ""
    block = parameter_block(tree)
    values = {
        name: value for name, node in (block or {}).items() if (value := _value(name, node)) is not None
    }
    title = words(main.name) if main else []
    return Outline(list(decorated), title, " ".join(docstring.split()), None if block is None else values)


def words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def _value(name: str, node: ast.expr) -> bool | list[float] | None:
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        return None
    if isinstance(value, bool):
        return value
    # A list of two is more often data than an interval, unless its name says otherwise.
    is_pair = isinstance(value, tuple) or (isinstance(value, list) and {"range", "interval"} & {*words(name)})
    ends = list(value) if is_pair and len(value) == 2 else [value]
    if not all(type(end) in (int, float) and abs(end) < LARGEST for end in ends) or ends[0] > ends[-1]:
        return None
    return ends if all(type(end) is int for end in ends) else [float(end) for end in ends]


def _key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
