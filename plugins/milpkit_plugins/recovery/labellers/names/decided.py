"""The families whose patterns the owner gave. No pass may read their names in another way."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.decisions import Decisions, Refused
from milpkit_plugins.recovery.decisions.patterns import COUNT, Pattern
from milpkit_plugins.recovery.stack import Family

from .forms import counted
from .reading import ParsedNames, merged


def decided_families(parsed: ParsedNames, decisions: Decisions) -> tuple[list[Family], list[Family]]:
    """Of variables, and of rows. A name that several patterns fit belongs to that with the most text."""
    stack, sides = parsed.stack, list[list[Family]]()
    for side, names, file in (
        ("variables", parsed.column_names, stack.column_file),
        ("rows", parsed.row_names, stack.row_file),
    ):
        patterns = sorted(decisions.patterns_of(side), key=lambda each: -len("".join(each.pieces)))
        sides.append(families := [])
        left = np.arange(len(names))
        for pattern in patterns:
            places, columns = pattern.split(names.take(left))
            if len(places):
                families.append(_family(pattern, left[places], file, columns, parsed, side == "rows"))
                left = np.delete(left, places)
    return sides[0], sides[1]


def _family(
    pattern: Pattern,
    members: np.ndarray,
    file: np.ndarray,
    columns: Sequence[pa.Array],
    parsed: ParsedNames,
    are_rows: bool,
) -> Family:
    encoded = [column.dictionary_encode() for column in columns]
    labels = [parsed.words.numbers(each.dictionary.to_pylist())[each.indices.to_numpy()] for each in encoded]
    family = Family(pattern.pieces, members, file[members], labels, [parsed.words] * len(labels))
    family.pattern_of_owner = pattern.fields
    if are_rows and pattern.fields == [COUNT]:
        return family  # They will take their labels from their variables.
    if COUNT in pattern.fields:
        axis = pattern.fields.index(COUNT)
        numbers = columns[axis].cast(pa.int64()).to_numpy()
        family = counted(family, axis, numbers, int(numbers.min()))
    first, group = Keys([family.file, *family.labels]).distinct()
    if len(first) < len(family):
        later = int(np.argmax(first[group] != np.arange(len(family))))
        a, b = (family.take(np.array([k])).example() for k in (first[group[later]], later))
        raise Refused(f"The pattern {pattern.text} gives {a} and {b} the same labels.")
    return family


def restored(families: Sequence[Family], decided: Sequence[Family]) -> list[Family]:
    """With the decided ones as they were, but for further members that a pass has found for them."""
    if not decided:
        return list(families)
    taken = np.concatenate([family.members for family in decided])
    rest = [part for family in families if len(part := family.take(~np.isin(family.members, taken)))]
    for family in rest:
        family.pattern_of_owner = None
    whole = [merged([family, *(each for each in rest if each.pieces == family.pieces)]) for family in decided]
    whole += [each for each in rest if all(each.pieces != family.pieces for family in decided)]
    counting = [family for family in whole if family.counter]
    for family in counting:
        family.counter = min(counting, key=lambda each: each.numbers.min()).counter
    # The order stays, since sets are lettered by it.
    places = np.zeros(sum(map(len, families)), int)
    for place, family in enumerate(families):
        places[family.members] = place
    return sorted(whole, key=lambda family: places[family.members[0]])
