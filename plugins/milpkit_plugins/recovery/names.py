"""Splits names into a family and labels, whichever tool spelt them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from milpkit import Instance, MilpkitError
from milpkit_plugins.algebra import Keys
from milpkit_plugins.algebra.data import NUMBER

from .stack import SCHEME, Family, Stack, groups, spread_sample

TEXT = pa.large_string()
CUT = "\x1f"
BRACKETED = r"^(?P<head>[^\[(]*)(?P<rest>[\[(].*)$"
UNBRACKETED = r"^(?P<head>_*\pL*)(?P<rest>.*)$"
COMMAS = r"""(?:,[_ ]?|[\[\]()'"])+_$|(?:,[_ ]?|[\[\]()'"])+"""
UNDERSCORES = r"[_#;:,$@ \[\]()]+"
DOTS = r"[._#;:,$@ \[\]()]+"
SERIAL = re.compile(r"(_?[^\W\d_]{0,3}_?|X_INTRODUCED_|p_lin_)\d+_?")
"""Names that only count. The two long ones are MiniZinc's."""
BARE = ("", "c", "r", "e", "ct", "row", "con", "cons", "constraint", "p_lin")
"""What tools call rows that have no name."""
FEW_LABELS = 8
MOST_FAMILIES = 120


def check_names(targets: Sequence[Instance]) -> None:
    """Refuse files whose names only number the rows and the columns, from a glance at a few."""
    for target in targets:
        if target.column_names is None or target.row_names is None:
            raise MilpkitError("The variables and rows have no names.")
        if not target.size.nonzeros:
            raise MilpkitError("A target has no constraints.")
    stems = []
    for names in (targets[0].column_names, targets[0].row_names):
        assert names is not None
        found = [SERIAL.fullmatch(names[k]) for k in spread_sample(len(names), 300).tolist()]
        [(stem, count)] = Counter(match and match[1] for match in found).most_common(1)
        stems.append(stem if count >= 0.97 * len(found) else None)
    if stems[0] is not None and (stems[1] or "?").strip("_").lower() in BARE:
        raise MilpkitError(f"The names only count the variables and rows ({stems[0]}1, {stems[1]}1, ...).")


@dataclass(eq=False)
class NameForm:
    """Names with the same head and separators. `tokens` has a column of words for each label."""

    pieces: list[str]
    names: np.ndarray
    tokens: list[np.ndarray]


def read_names(stack: Stack) -> tuple[list[Family], list[Family]]:
    """The families of the variables, and of the rows."""
    parts = [pa.array(t.column_names, TEXT) for t in stack.targets]
    parts += [pa.array(t.row_names, TEXT) for t in stack.targets]
    try:
        encoded = pa.concat_arrays(parts).dictionary_encode()
    except (pa.ArrowException, UnicodeError):
        raise MilpkitError("Some names are not UTF-8 text.") from None
    forms, words = _glued(encoded.dictionary)
    codes = _codes(words)
    seen = [np.flatnonzero(np.bincount(column)) for form in forms for column in form.tokens]
    if clashing := [k for some in seen if len(np.unique(codes[some])) < len(some) for k in some.tolist()]:
        codes = _codes(words, {words[k] for k in clashing if re.search(r"(?<!\d)0\d", words[k])})
    columns, rows = np.split(encoded.indices.to_numpy(), [len(stack.cost)])
    form_of, place = np.zeros((2, len(encoded.dictionary)), int)
    for number, form in enumerate(forms):
        form_of[form.names], place[form.names] = number, np.arange(len(form.names))

    def families(names: np.ndarray, file: np.ndarray) -> Iterator[Family]:
        for members in groups(form_of[names]):
            form = forms[form_of[names[members[0]]]]
            tokens = [column[place[names[members]]] for column in form.tokens]
            spellings = [{int(codes[k]): words[k] for k in np.flatnonzero(np.bincount(c))} for c in tokens]
            yield Family(form.pieces, members, file[members], [codes[c] for c in tokens], spellings)

    found = list(families(columns, stack.column_file)), list(families(rows, stack.row_file))
    _check_count(*found)
    heads = _heads_by_label([*found[0], *found[1]])
    variables, constraints = ([part for f in side for part in _with_full_name(f, heads)] for side in found)
    _check_count(variables, constraints)
    if sum(len(family) for family in variables if _is_hashed(family)) > len(stack.cost) / 2:
        raise MilpkitError(
            "The names of the variables seem to be cut short or coded, so their labels are lost."
        )
    return variables, constraints


def _check_count(variables: Sequence[Family], rows: Sequence[Family]) -> None:
    if (count := len(variables) + len(rows)) > MOST_FAMILIES:
        raise MilpkitError(f"The names fall into {count} families, too many for one model.")


def _is_hashed(family: Family) -> bool:
    if "@" in "".join(family.pieces):  # How ZIMPL marks a name that it has cut short.
        return True
    most = np.bincount(family.file).max()
    words = [len(spelling) for axis, spelling in enumerate(family.spellings) if not family.is_numeric(axis)]
    return len(family.labels) > 1 and most > 500 and max(words, default=0) >= 0.9 * most


def _glued(names: pa.Array) -> tuple[list[NameForm], list[str]]:
    """Labels such as New_York hold the separator. They are kept whole if that leaves fewer forms."""
    forms, words = _forms(names, [])
    lengths = defaultdict(set)
    for form in forms:
        lengths[form.pieces[0]].add(len(form.tokens))
    if len(forms) > 10 * MOST_FAMILIES or all(len(found) == 1 for found in lengths.values()):
        return forms, words
    glue = _inseparable(forms, words)
    other = _forms(names, glue) if 0 < len(glue) <= 2000 else (forms, words)
    return other if len(other[0]) < len(forms) else (forms, words)


def _inseparable(forms: Sequence[NameForm], words: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs of neighbours of which one never appears without the other, among several choices."""
    after, before = defaultdict(set), defaultdict(set)
    for form in forms:
        edge = np.full(len(form.names), -1)
        for k, (left, right) in enumerate(zip([edge, *form.tokens], [*form.tokens, edge], strict=True)):
            first = Keys([left, right]).distinct()[0]
            for a, b in zip(left[first].tolist(), right[first].tolist(), strict=True):
                joined = form.pieces[k] == "_"
                after[a].add(b if joined else -1)
                before[b].add(a if joined else -1)
    pairs = {(a, min(b)) for a, b in after.items() if len(b) == 1}
    pairs |= {(min(a), b) for b, a in before.items() if len(a) == 1}
    texts = [(words[a], words[b]) for a, b in sorted(pairs) if min(a, b) >= 0]
    return [(a, b) for a, b in texts if a.isalpha() and b.isalpha()]


def _forms(names: pa.Array, glue: Sequence[tuple[str, str]]) -> tuple[list[NameForm], list[str]]:
    bracketed = pc.match_substring_regex(names, r"[\[(]").to_numpy(zero_copy_only=False)
    lists, places = [], []
    for pattern, chosen in ((BRACKETED, bracketed), (UNBRACKETED, ~bracketed)):
        split = pc.extract_regex(names.filter(chosen), pattern)
        head, rest = split.field("head"), split.field("rest")
        if pattern == BRACKETED:
            separators = COMMAS if pc.any(pc.match_substring_regex(rest, r"[,\[]")).as_py() else UNDERSCORES
        else:
            separators = UNDERSCORES if pc.any(pc.match_substring(rest, "_")).as_py() else DOTS
        marked = pc.replace_substring_regex(rest, separators, f"{CUT}\\0{CUT}")
        for left, right in glue:
            around = f"(^|{CUT}|_){left}{CUT}_{CUT}{right}({CUT}|_|$)"
            for _ in range(2):  # Matches that touch are found in turns.
                marked = pc.replace_substring_regex(marked, around, f"\\1{left}_{right}\\2")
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
            if len(forms) > 20 * MOST_FAMILIES:
                raise MilpkitError("The names follow no common pattern.")
    return forms, words


def _codes(words: Sequence[str], apart: Container[str] = ()) -> np.ndarray:
    """The words kept `apart` have no number, as 01 must not where 1 is another label."""
    schemes: dict[tuple[str, ...], int] = {("", ""): 0}
    codes = []
    for word in words:
        found = None if word in apart else NUMBER.search(word)
        scheme = (word[: found.start()], word[found.end() :]) if found else (word,)
        codes.append(schemes.setdefault(scheme, len(schemes)) * SCHEME + (int(found[0]) if found else 0))
    return np.array(codes, np.int64)


def _heads_by_label(families: Sequence[Family]) -> dict[int, set[str]]:
    """In which families each label is one of several, for those that are not plain numbers."""
    heads = defaultdict(set)
    for family in families:
        for axis, spelling in enumerate(family.spellings):
            for code in spelling if len(spelling) > 1 and max(spelling) >= SCHEME // 2 else ():
                heads[code].add(family.pieces[0] if axis == 0 else "")
    return heads


def _with_full_name(family: Family, heads: dict[int, set[str]]) -> list[Family]:
    """Moves what is no label into the name: a word that never changes, and the `min` of `spec_min_3`."""
    for axis, column in enumerate(family.labels):
        if column.min() == column.max() or (axis == 0 and _starts_with_name(family, heads)):
            return [part for each in family.split(axis) for part in _with_full_name(each, heads)]
    return [family]


def _starts_with_name(family: Family, heads: dict[int, set[str]]) -> bool:
    if re.search(r"[\[(]", family.pieces[0]) or family.is_numeric(0):
        return False
    words = np.unique(family.labels[0])
    if len(words) > 2 * FEW_LABELS or len(Keys([family.file, family.labels[0]]).distinct()[0]) % len(words):
        return False
    if len(family.labels) > 1:
        # Words that each have labels of their own after them name different things.
        pairs = Keys(family.labels[:2]).distinct()[0]
        if len(pairs) == len(np.unique(family.labels[1])) > len(words) and not family.is_numeric(1):
            return True
    recurring = sum(len(heads[word]) > 1 or "" in heads[word] for word in words.tolist())
    return recurring <= len(words) / 2 and len(words) <= FEW_LABELS
