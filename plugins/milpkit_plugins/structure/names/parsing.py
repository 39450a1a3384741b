"""Splits names into a head and labels: `ship`, `3` and `7` from `ship[3,7]`, `ship(3_7)` or `ship_3_7`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from milpkit import MilpkitError
from milpkit_plugins.structure.hashing import groups

TEXT = pa.large_string()
CUT = "\x1f"
BRACKETED = r"^(?P<head>[^\[(]*)(?P<rest>[\[(].*)$"
UNBRACKETED = r"^(?P<head>_*\pL*)(?P<rest>.*)$"
DOTTED = r"^_*\pL*\d*[.|/\-]"
"""The first separator shows whether points, slashes and dashes separate, or belong to the labels."""
COMMA = r"""['"]?(?:,[_ ]?|->|[\])]#|[\[\]()])['"]?"""
COMMAS = rf"(?:{COMMA})+_$|(?:{COMMA})+"
UNDERSCORES = r"[_#;:,$@ \[\]()]+"
DOTS = r"[.|/\-_#;:,$@ \[\]()]+"
PYOMO_PREFIX = re.compile(r"^(c_[elu]|r_[lu])_(?=.)")
"""What Pyomo puts before a row's name, to give its sense."""
WORD = re.compile(r"[^\W_]+")
MOST_FORMS = 2400
MOST_SUBFAMILIES = 3


@dataclass(eq=False)
class NameForm:
    """Names with the same head and separators."""

    pieces: list[str]
    """The text around the labels, such as `ship[`, `,` and `]`."""
    names: np.ndarray
    """Their places among all the names."""
    tokens: list[np.ndarray]
    """For each label, the number of each name's word."""


def bare_words(label: str) -> tuple[str, ...]:
    """A label's words and numbers, without punctuation or padding."""
    return tuple(word.lstrip("0") for word in WORD.findall(label))


def families(names: Iterable[str]) -> dict[str, str]:
    """Each name's family. Without brackets, a few second words are families, and many are labels."""
    given = sorted(names)
    stems = [PYOMO_PREFIX.sub("", name) if name.endswith("_") else name for name in given]
    try:
        forms, words = name_forms(pa.array(stems, TEXT))
    except (MilpkitError, UnicodeError):
        return dict.fromkeys(given, "")
    found: dict[str, str] = {}
    by_head: dict[str, dict[str, str]] = defaultdict(dict)
    for form in forms:
        head, *bracket = re.split(r"[\[(]", form.pieces[0], maxsplit=1)
        head = head.strip("._#;:,$@ ")
        columns = [form.names] if bracket else [form.names, *form.tokens]
        for place, *tokens in np.transpose(columns).tolist():
            further = takewhile(lambda word: word.isalpha() and word.islower(), (words[k] for k in tokens))
            (found if bracket else by_head[head])[given[place]] = "_".join([head, *further])
    for head, members in by_head.items():
        few = len(set(members.values())) <= min(MOST_SUBFAMILIES, max(1, len(members) // 2))
        found |= members if few else dict.fromkeys(members, head)
    return found


def name_forms(names: pa.Array) -> tuple[list[NameForm], list[str]]:
    """The forms of the names, cut at every separator, and the words that their `tokens` stand for."""
    bracketed = pc.match_substring_regex(names, r"[\[(]").to_numpy(zero_copy_only=False)
    dotted = pc.match_substring_regex(names, DOTTED).to_numpy(zero_copy_only=False)
    has_commas = pc.any(pc.match_substring_regex(names, r"\[|\(.*,")).as_py()
    lists, places = [], []
    for pattern, separators, chosen in (
        (BRACKETED, COMMAS if has_commas else UNDERSCORES, bracketed),
        (UNBRACKETED, DOTS, ~bracketed & dotted),
        (UNBRACKETED, UNDERSCORES, ~bracketed & ~dotted),
    ):
        split = pc.extract_regex(names.filter(chosen), pattern)
        head, rest = split.field("head"), split.field("rest")
        marked = pc.replace_substring_regex(rest, separators, f"{CUT}\\0{CUT}")
        lists.append(pc.split_pattern(pc.binary_join_element_wise(head, marked, pa.scalar(CUT, TEXT)), CUT))
        places.append(np.flatnonzero(chosen))
    parts, place = pa.concat_arrays(lists), np.concatenate(places)
    encoded = parts.flatten().dictionary_encode()
    words, tokens = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    lengths, empty = pc.list_value_length(parts).to_numpy(), words.index("") if "" in words else -1
    forms, starts = [], lengths.cumsum() - lengths
    for alike in groups(lengths):
        # Separators and labels take turns, the head first. A label may be empty.
        columns = [tokens[starts[alike] + k] for k in range(lengths[alike[0]])]
        for rows in groups(*columns[::2], *(column == empty for column in columns[1::2])):
            form = NameForm([""], place[alike[rows]], [])
            for k, column in enumerate(columns):
                if k % 2 and column[rows[0]] != empty:
                    form.tokens.append(column[rows])
                    form.pieces.append("")
                else:
                    form.pieces[-1] += words[column[rows[0]]]
            forms.append(form)
            if len(forms) > MOST_FORMS:
                raise MilpkitError("The names follow no common pattern.")
    return forms, words
