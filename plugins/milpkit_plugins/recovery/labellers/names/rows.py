"""A row is identified by its variables. Its name is followed only as far as the matrix agrees."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.coincidences import is_window
from milpkit_plugins.recovery.decisions.patterns import COUNT
from milpkit_plugins.recovery.labellers.counted import keyed_by_variables
from milpkit_plugins.recovery.stack import COUNTER, Family, Matrix, are_plain_numbers, spread_sample
from milpkit_plugins.structure.hashing import colour, groups, set_colour, varies
from milpkit_plugins.structure.names.parsing import WORD

from .heads import MOST_KINDS, without_constants
from .reading import Reading, usual_kinds
from .refusals import is_cut

SAMPLE = 300


def identify_rows(reading: Reading) -> None:
    """Leaves families of rows of one sense, with labels from their variables or of their own sets."""
    rows = RowGrouping(reading)
    named = [part for family in reading.rows for part in rows.by_kind(family)]
    found = [family for pool in rows.pools(named) for family in rows.identified(pool)]
    reading.rows = sorted(found, key=lambda family: family.members[0])


class RowGrouping:
    """Splits the families of rows by kind, pools those that may be one, and gives each pool its labels."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.stack = reading, reading.stack
        self.matrix = Matrix(reading.stack, reading.variables)
        self._unshared: dict[Family, list[int]] = {}

    def unshared_axes(self, family: Family) -> list[int]:
        """The axes whose labels the rows' variables neither share nor keep near to."""
        if family not in self._unshared:
            is_shared = self._shared_labels(family.take(spread_sample(len(family), SAMPLE)))
            self._unshared[family] = np.flatnonzero(~is_shared.all(axis=1)).tolist()
        return self._unshared[family]

    def _shared_labels(self, rows: Family) -> np.ndarray:
        """For each axis and row, whether all the variables of some term have its label, or one nearby."""
        shared = np.zeros((len(rows.labels), len(rows)), bool) | (self.stack.lengths[rows.members] == 0)
        for block in self.matrix.signed_blocks(rows):
            if not (theirs := [labels[block.columns] for labels in block.variables.labels]):
                continue
            for axis in np.flatnonzero(~shared.all(axis=1)):
                own, file = rows.labels[axis][block.rows], rows.file[block.rows]
                others = np.bincount(block.rows, ~np.equal(theirs, own).any(axis=0))
                shared[axis, block.rows[others[block.rows] == 0]] = True
                if any(np.ptp(each - own) and is_window(own, each, file) for each in theirs):
                    shared[axis, block.rows] = True
        return shared

    def by_kind(self, family: Family) -> Iterator[Family]:
        """`con1_a` and `con2_a` are two families if their rows are built differently."""
        if family.pattern_of_owner is not None:
            yield family
            return
        for axis in self.unshared_axes(family):
            count = len(np.unique(family.labels[axis]))
            if count > MOST_KINDS or (len(family.labels) == 1 and family.is_numeric(0)):
                continue
            kinds = len(np.unique(self._kinds(family, axis)))
            label = family.spellings[axis][int(family.labels[axis][0])]
            is_in_name = not label.isdecimal() or family.pieces[axis][-1:].isalpha()
            if not is_in_name and re.search(r"[\[(]", family.pieces[0]):
                continue  # A number in brackets is the author's own index.
            claim = f"{label} in {family.example()} names a family"
            most_differ = 2 * kinds >= count and kinds > 1
            if most_differ and self.reading.assume(claim, is_in_name, sure=is_in_name and kinds == count):
                for part in family.split(axis):
                    yield from self.by_kind(without_constants(part))
                return
        yield family

    def _kinds(self, family: Family, axis: int) -> np.ndarray:
        """For each label: its rows' usual sense and signs, and which labels their variables share."""
        sample = family.take(spread_sample(len(family), SAMPLE * MOST_KINDS))
        kinds = colour(self.stack.senses[sample.members])
        for block in self.matrix.blocks(sample):
            term = 2 * block.rows + (block.values > 0)
            traits = [block.values > 0]
            for labels in (column[block.columns] for column in block.variables.labels):
                tied = (k for k in range(len(family.labels)) if k not in self.unshared_axes(family))
                traits += [varies(term, labels), *(labels == sample.labels[k][block.rows] for k in tied)]
            kinds += set_colour(block.rows, colour(*traits, block.variables.members[0]), len(sample))
        return usual_kinds(sample.labels[axis], kinds)

    def pools(self, families: Sequence[Family]) -> list[list[Family]]:
        """Rows whose names say too little join rows of their kind, if one name may be the other cut short."""
        pools = DisjointSet(families)
        doubtful = {f for f in families if not f.labels or self.unshared_axes(f) or f.has_repeats()}
        spellings = (spelling for family in self.reading.variables for spelling in family.spellings)
        labels = {"".join(WORD.findall(x)) for each in spellings for x in each.values() if not x.isalnum()}
        stems = {family: family.name.replace("_", "") for family in families}
        for first, second in combinations((f for f in families if not _is_decided(f)), 2):
            short, long = sorted((stems[first], stems[second]), key=len)
            is_hexadecimal = re.fullmatch("[a-f]+", long[len(short) :])  # As in Mosel's `_Rf`.
            are_kin = long.startswith(short) and (first.is_bare == second.is_bare or is_hexadecimal)
            kinds = (self.reading.parsed.row_kinds[family.members] for family in (first, second))
            has_label = long[len(short) :] in labels  # A bracket in a label makes it look like a family.
            if are_kin and (has_label or doubtful & {first, second}) and np.intersect1d(*kinds).size:
                pools.merge(first, second)
        found = {
            pools[family]: [each for each in families if pools.connected(each, family)] for family in families
        }
        return self._with_misnamed(list(found.values()))

    def _with_misnamed(self, pools: list[list[Family]]) -> list[list[Family]]:
        """A tool that replaces a variable's name replaces those of its rows too."""
        if not len(self.reading.misnamed):
            return pools
        stack, entry_rows = self.stack, self.reading.parsed.entry_rows
        kinds = colour(
            stack.senses,
            set_colour(
                entry_rows, 2 * self.matrix.family[stack.columns] + (stack.values > 0), len(stack.lengths)
            ),
        )
        touched = entry_rows[np.isin(stack.columns, self.reading.misnamed)]
        odd = [p for p in pools if p[0].is_bare or all(np.isin(f.members, touched).all() for f in p)]
        for misnamed, pool in product(odd, (each for each in pools if each not in odd)):
            theirs = kinds[pool[0].members]
            for place, family in enumerate(misnamed):
                fits = np.isin(family.members, touched) & np.isin(kinds[family.members], theirs)
                if fits.any():
                    pool.append(family.take(fits))
                    misnamed[place] = family.take(~fits)
            misnamed[:] = filter(len, misnamed)
        return [pool for pool in pools if pool]

    def identified(self, pool: Sequence[Family]) -> list[Family]:
        """The pool's families: by their variables where that leaves fewer, and otherwise by their names."""
        if len(pool) == 1:
            return self._alone(pool[0])
        apart = [part for family in pool for part in self._alone(family)]
        together, unkeyed = self._keyed(pool)
        if unkeyed or len(together) >= len(apart):
            return apart
        claim = f"{pool[0].example()} and {pool[-1].example()} are of one family"
        sure = any(family.has_repeats() or family.is_bare for family in pool)
        return together if self.reading.assume(claim, True, sure=sure) else apart

    def _alone(self, family: Family) -> list[Family]:
        by_name = [family.take(rows) for rows in groups(self.stack.senses[family.members])]
        if _is_decided(family):
            return by_name
        if family.has_repeats() or family.pattern_of_owner == [COUNT]:
            return self._keyed([family])[0]
        is_tied = all(self._is_of_variables(family, axis) for axis in self.unshared_axes(family))
        if is_tied and not self._counts_on(family):
            return list(map(without_constants, by_name)) if len(by_name) > 1 else by_name
        keyed, unkeyed = self._keyed([family])
        if _only_counts(family):
            return keyed if not unkeyed or (family.is_bare and len(keyed) > 1) else by_name
        claim = f"{family.example()} spells the labels of its variables in another way"
        loses_words = any(each.counted for each in keyed) and not all(
            map(family.is_numeric, self.unshared_axes(family))
        )
        is_shorter = not unkeyed and len(keyed) <= len(by_name) and not any(map(_takes_strides, keyed))
        return keyed if is_shorter and not loses_words and self.reading.assume(claim, True) else by_name

    def _counts_on(self, family: Family) -> bool:
        """Whether its numbers run past all those of the variables, as a counter does and a lag does not."""
        if not _only_counts(family) or not are_plain_numbers(family.labels[0]):
            return False
        ends = (int(c.max()) for each in self.reading.variables for c in each.labels if are_plain_numbers(c))
        return bool(family.labels[0].max() > max(ends, default=0) + 1)

    def _is_of_variables(self, family: Family, axis: int) -> bool:
        """Whether the labels are words that some variables have too. Those neither count nor respell."""
        own = set(family.spellings[axis].values())
        theirs = (each.values() for variables in self.reading.variables for each in variables.spellings)
        return not any(label.isdecimal() for label in own) and any(map(own.issubset, theirs))

    def _keyed(self, pool: Sequence[Family]) -> tuple[list[Family], int]:
        """Families with the labels that the rows' variables share, and how many of them lack labels."""
        members = np.sort(np.concatenate([family.members for family in pool]))
        whole = _counted(pool, members, self.stack.row_file)
        found, unkeyed = [], 0
        for rows in groups(self.stack.senses[members]):
            families, without = keyed_by_variables(whole.take(rows), self.matrix, windows=True)
            found += [_named(family, pool) for family in families]
            unkeyed += without
        return found, unkeyed


def _is_decided(family: Family) -> bool:
    return family.pattern_of_owner not in (None, [COUNT])


def _takes_strides(family: Family) -> bool:
    """Whether its labels go in strides, as rows for weeks do if they are known by their last days."""
    numbers = (column for axis, column in enumerate(family.labels) if family.is_numeric(axis))
    return any(np.gcd.reduce(np.diff(np.unique(column))) > 1 for column in numbers)


def _only_counts(family: Family) -> bool:
    return (
        len(family.labels) == 1
        and not is_cut(family)
        and min(family.spellings[0]) >= 0
        and all(map(str.isdecimal, family.spellings[0].values()))
    )


def _counted(pool: Sequence[Family], members: np.ndarray, row_file: np.ndarray) -> Family:
    """The rows under a pattern that counts them: their own if they have one, or else one like it."""
    counting = [
        family for family in pool if _only_counts(family) and not family.has_repeats() and not family.counter
    ]
    # Of names that are cut short, the longest says most.
    model = max(counting or pool, key=lambda f: (not is_cut(f), len(f.pieces[0]) if is_cut(f) else len(f)))
    file = row_file[members]
    if len(pool) == len(counting) == 1:
        numbers = model.labels[0]
        start = model.spellings[0][int(numbers.min())]
    else:
        numbers, start = members - np.searchsorted(row_file, file) + 1, "1"
    pieces = model.pieces if counting else [re.sub(rf"[\W_{COUNTER}]*$", "_", model.pieces[0], count=1), ""]
    whole = Family(pieces, members, file, [], [], numbers=numbers)
    return replace(whole, counted=whole.pattern([f"#{start}"]))


def _named(keyed: Family, pool: Sequence[Family]) -> Family:
    """Under the pattern of one of the pool's families, if its labels stand for the keys one to one."""
    for family in sorted(pool, key=len, reverse=True):
        _, own, theirs = np.intersect1d(keyed.members, family.members, True, return_indices=True)
        counts = _only_counts(family) or is_cut(family) or family.counter
        if not len(own) or len(family.labels) != len(keyed.labels) or counts:
            continue
        file, order = keyed.file[own], list[int]()
        for labels in family.labels:
            for axis, keys in enumerate(keyed.labels):
                if axis not in order and _are_one_to_one(file, keys[own], labels[theirs]):
                    order.append(axis)
                    break
        if len(order) == len(keyed.labels) and not family.has_repeats() and 2 * len(own) > len(family):
            columns, spellings = [keyed.labels[k] for k in order], []
            for axis, k in enumerate(order):
                used = {code: keyed.spellings[k][code] for code in np.unique(keyed.labels[k]).tolist()}
                codes, first = np.unique(keyed.labels[k][own], return_index=True)
                texts = map(family.spellings[axis].get, family.labels[axis][theirs[first]].tolist())
                spellings.append(used | dict(zip(codes.tolist(), map(str, texts), strict=True)))
            return Family(family.pieces, keyed.members, keyed.file, columns, spellings)
    return keyed


def _are_one_to_one(file: np.ndarray, first: np.ndarray, second: np.ndarray) -> bool:
    return len({Keys([file, *some]).count_unique() for some in ([first, second], [first], [second])}) == 1
