"""Chooses what to ask for next: an operation, its parents and, with targets, the one to aim for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Toolkit
from milpkit_plugins.commands.grow.examining import ALIKE
from milpkit_plugins.commands.grow.journal import Attempt
from milpkit_plugins.index.rank import rank_formulations
from milpkit_plugins.language import prompts
from milpkit_plugins.language.summary import summary

NEAREST = 5


def aim(
    number: int, targets: Sequence[Instance], toolkit: Toolkit
) -> tuple[Instance, list[Formulation]] | None:
    """A target and its nearest formulations. Targets take turns until the library catches up with them."""
    for turn in range(len(targets)):
        target = targets[(number - 1 + turn) % len(targets)]
        ranked = sorted(rank_formulations([target], toolkit), key=lambda item: -item.structures.max())
        if not ranked or ranked[0].structures.max() < ALIKE:
            return target, [item.entry.formulation for item in ranked[:NEAREST]]
    return None


def new_attempt(
    number: int,
    seed: int,
    model: str,
    pool: Sequence[Formulation],
    earlier: Sequence[Attempt],
    target: Instance | None,
) -> Attempt:
    if not pool:
        raise MilpkitError("There is no formulation to start from. Try `--library builtin`.")
    rng = np.random.default_rng([seed, number])
    operation = str(rng.choice([name for name in prompts.OPERATIONS if name != "cross" or len(pool) > 1]))
    # A family's share falls with its size and each use of a member, so that no lineage takes over.
    families, uses = Counter(f.family for f in pool), Counter(name for a in earlier for name in a.parents)
    weights = np.array([1 / (families[f.family] * (1 + uses[f.name])) for f in pool])
    grown = np.isin([f.name for f in pool], [a.child["name"] for a in earlier if a.child])
    if target is None and grown.any() and not grown.all():
        # Children would be lost among the many seeds, and nothing would build on them.
        weights[grown] *= max(1, weights[~grown].sum() / weights[grown].sum() / 2)
    parents = [pool[rng.choice(len(pool), p=weights / weights.sum())]]
    if operation == "cross":
        weights *= [(f is not parents[0]) * (0.01 if f.family == parents[0].family else 1) for f in pool]
        parents.append(pool[rng.choice(len(pool), p=weights / weights.sum())])
    request = prompts.breeding(operation, parents, summary(target) if target else None)
    return Attempt(number, operation, [parent.name for parent in parents], model, request)
