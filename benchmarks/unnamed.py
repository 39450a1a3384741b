"""Recovery without names: what it finds of the builtin formulations, and how long it takes.

unnamed.py builtin [NAME ...]   the share whose families and indices are found, from three instances each
unnamed.py claims [NAME ...]    the same, and what is claimed of each model whose labelling is wrong
unnamed.py named FOLDER ...     the same for your own files, against what their names show
unnamed.py speed [SIDE ...]     labelling five files of each size, and declining five of no structure
unnamed.py groups FOLDER        for each folder of files in it whose names show no model, what is found
"""

import re
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import milpkit
from milpkit_plugins.libraries.builtin import Builtin
from milpkit_plugins.libraries.recovered import LEAST_REDRAWN, Recovering
from milpkit_plugins.planners.claims import claim_of
from milpkit_plugins.planners.vetting import Vetter
from milpkit_plugins.recovery.decisions import UNDECIDED
from milpkit_plugins.recovery.labellers.matrix import from_matrix
from milpkit_plugins.recovery.labellers.names import from_names
from milpkit_plugins.recovery.recovery import recover_model, shortest
from milpkit_plugins.recovery.stack import Stack
from milpkit_plugins.structure.hashing import colour, grouped, varies
from milpkit_plugins.structure.hashing import groups as groups_of

SIDES = (50, 160, 500)
"""Facilities and customers alike, for about 10,000, 100,000 and 1,000,000 nonzeros."""


def unnamed(instance):
    return replace(instance, row_names=None, column_names=None)


def likeness(labelling, keys):
    """Either "exact", "equivalent" or "wrong", beside the true `keys`, each a family and its labels."""
    names = np.array([key[0] for key in keys])
    is_exact = len(labelling.variables) == len(set(names))
    for family in labelling.variables:
        kinds = np.unique(names[family.members], return_inverse=True)[1]
        if kinds.any() and not any(decides(axis, kinds) and decides(kinds, axis) for axis in family.labels):
            return "wrong"
        for part in map(family.take, groups_of(kinds)):
            true = zip(*(keys[j][1:] for j in part.members), strict=True)
            theirs = partitions([np.unique(axis, return_inverse=True)[1] for axis in true], part.file)
            ours = partitions(part.labels, part.file)
            is_exact &= not kinds.any() and theirs.keys() == ours.keys()
            # An author's index may be split further, as a numbered arc is into its ends.
            for axis in theirs.values():
                within = [each for each in ours.values() if decides(axis, each)]
                if not decides(colour(part.file, *within), axis):
                    return "wrong"
    return "exact" if is_exact else "equivalent"


def decides(cause, effect):
    return not varies(cause, effect).any()


def partitions(axes, file):
    """How each axis divides a family. One with a single member in each file divides nothing."""
    found = (grouped(colour(file, axis)) for axis in axes)
    return {axis.tobytes(): axis for axis in found if not decides(file, axis)}


def claim(targets):
    """What `generate` would claim of the recovered model."""
    solver = milpkit.Toolkit().load_solver()
    try:
        [formulation] = Recovering(solver).tailor(targets)
        vetted = Vetter(targets, solver).vetted(formulation)
    except milpkit.MilpkitError:
        return "declined"
    return claim_of(vetted, vetted.examination, len(targets))


def judged(models, with_claims):
    """Prints a line for each model, which is a name, its files and their columns' true keys."""
    counts = Counter()
    for name, targets, keys in models:
        targets = list(map(unnamed, targets))
        try:
            labelling = from_matrix(Stack(targets))
            found = likeness(labelling, keys)
            if with_claims and found == "wrong":
                found += f", {claim(targets) if labelling.is_sure else 'in doubt'}"
        except milpkit.MilpkitError:
            found = "declined"
        counts[found] += 1
        print(f"{name:40} {found}", flush=True)
    print(dict(counts))


def builtins(names):
    for formulation in Builtin().formulations():
        if not names or formulation.name in names:
            targets = [formulation.build({}, seed) for seed in range(3)]
            keys = [re.findall(r"[^(),]+", name) for target in targets for name in target.column_names]
            yield formulation.name, targets, keys


def builtin(*names):
    judged(builtins(names), with_claims=False)


def claims(*names):
    judged(builtins(names), with_claims=True)


def named(*folders):
    judged(map(read_by_names, folders), with_claims=True)


def read_by_names(folder):
    stack = Stack(read(folder)[0])
    keys = [None] * len(stack.cost)
    for number, family in enumerate(shortest(stack, list(from_names(stack, UNDECIDED))).variables):
        for column, *labels in zip(family.members, *family.labels, strict=True):
            keys[column] = (number, *labels)
    return folder, stack.targets, keys


def written(name, values, folder):
    """Five files without names, as they are read back, and the time to read them."""
    for seed in range(5):
        milpkit.write(unnamed(milpkit.library_show(name).build(values, seed)), folder / f"{seed}.mps")
    return read(folder)


def read(folder):
    start = time.process_time()
    targets = [target.instance for target in milpkit.load_targets(folder)]
    return targets, time.process_time() - start


def outcome(targets):
    """What `generate` would be told, and after how long."""
    start = time.process_time()
    try:
        said = f"Rules place {recover_model(targets, LEAST_REDRAWN).explained():.0%} of the nonzeros."
    except milpkit.MilpkitError as error:
        said = f"Declined. {error}"
    return f"{time.process_time() - start:.2f} s more: {said}"


def speed(*sides):
    for side in map(int, sides or SIDES):
        with tempfile.TemporaryDirectory() as scratch:
            targets, reading = written(
                "facility-location", {"facilities": side, "customers": side}, Path(scratch)
            )
            start, stack = time.process_time(), Stack(targets)
            from_matrix(stack)
            seconds = time.process_time() - start
            print(f"5 x {targets[0].size.nonzeros:,}: read in {reading:.2f} s, labelled in {seconds:.2f} s")
            targets, reading = written("set-cover", {"rows": 8 * side, "columns": 10 * side}, Path(scratch))
            print(f"5 x {targets[0].size.nonzeros:,}, set cover: read in {reading:.2f} s, {outcome(targets)}")


def groups(folder):
    for group in sorted(Path(folder).iterdir()):
        targets, reading = read(group)
        try:
            next(from_names(Stack(targets), UNDECIDED))
        except milpkit.MilpkitError:
            print(f"{group.name:14} read in {reading:.2f} s, {outcome(targets)}", flush=True)


if __name__ == "__main__":
    {each.__name__: each for each in (builtin, claims, named, speed, groups)}[sys.argv[1]](*sys.argv[2:])
