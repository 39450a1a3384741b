"""Names with brackets in the family's own part, such as `Boiler(fuel)|flow(3)#17`."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family
from milpkit_plugins.structure.hashing import groups

from .heads import FEW_WORDS
from .reading import Reading, Vocabulary, grouped_by

BRACKETS = r"(?P<opening>[(\[])(?P<inside>[^()\[\]]+)(?P<closing>[)\]]_?)"
NAME = rf"(?s)^(?P<head>.*?)(?:{BRACKETS})?(?:#(?P<count>\d+))?$"
GOES_ON = re.compile(r"[^()\[\]]*[(\[][^()\[\]]+[)\]][\W_]*[^\W\d_]")
"""A name in which words follow the first pair of brackets."""


def brackets_name_families(reading: Reading) -> bool:
    """Whether brackets before the last seem to be part of the families' names."""
    alike = grouped_by(reading.variables, lambda family: family.pieces[0])
    ragged = [group for group in alike if len({len(family.labels) for family in group}) > 1]
    going_on = [family for group in ragged for family in group if GOES_ON.match(family.example())]
    if not going_on:
        return False
    # Blocks that are numbered or many, as in Pyomo's `plant(7)_flow(3)`, are an index.
    firsts = [reading.words.of(family.labels[0]) for family in going_on]
    are_names = all(len(each) <= FEW_WORDS and not each[0].isdecimal() for each in firsts)
    return reading.assume(f"only the last brackets of {going_on[0].example()} hold labels", are_names)


def cut_at_last_brackets(reading: Reading) -> None:
    """Leaves what the last brackets hold as the labels, and all before them as the family's name."""
    parsed, words = reading.parsed, reading.words
    reading.variables = list(_families(parsed.column_names, reading.stack.column_file, words))
    reading.rows = list(_families(parsed.row_names, reading.stack.row_file, words))


def _families(names: pa.Array, file: np.ndarray, words: Vocabulary) -> Iterator[Family]:
    found = pc.extract_regex(names, NAME)
    head, opening, inside, closing, count = found.flatten()
    texts = (each.dictionary_encode().indices.to_numpy() for each in (head, opening, closing))
    commas, is_counted = pc.count_substring(inside, ",").to_numpy(), pc.utf8_length(count).to_numpy() > 0
    for members in groups(Keys([*texts, commas, is_counted.astype(int)]).distinct()[1]):
        first, pieces, columns = int(members[0]), [head[members[0]].as_py()], []
        if bracket := opening[first].as_py():
            parts = pc.split_pattern(inside.take(members), ",")
            columns = [pc.list_element(parts, place) for place in range(commas[first] + 1)]
            pieces = [pieces[0] + bracket, *"," * commas[first], closing[first].as_py()]
        if is_counted[first]:
            pieces, columns = [*pieces[:-1], pieces[-1] + "#", ""], [*columns, count.take(members)]
        labels = [words.numbers(column.to_pylist()) for column in columns]
        yield Family(pieces, members, file[members], labels, [words] * len(labels))
