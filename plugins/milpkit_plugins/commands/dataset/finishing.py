"""Adds the real files, the pools and the card to a set whose splits are written."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from milpkit import Job, Target, Workers
from milpkit_plugins.commands.dataset.card import card, figures_of
from milpkit_plugins.commands.dataset.folder import CARD, SetFolder
from milpkit_plugins.commands.dataset.layout import REAL
from milpkit_plugins.commands.dataset.overlaps import overlaps
from milpkit_plugins.commands.dataset.pools import add_pools
from milpkit_plugins.commands.dataset.real import RealFolder, write_real

log = logging.getLogger("milpkit")


def finish(folder: SetFolder, whole: Job, real: Sequence[Target], pool: int, seconds: float) -> None:
    stored, toolkit = folder.record(), whole.toolkit
    whole = replace(whole, output=replace(whole.output, format=stored["format"]))
    solver = toolkit.solver.partition(":")[0]
    folders = [*stored["splits"], *([REAL] if real else [])]
    pool = pool if pool > 1 else stored.get("labels", {}).get("pool", 1)
    with Workers(whole.resources.jobs, whole.resources.cluster, whole.gigabytes, toolkit) as workers:
        if real:
            write_real(RealFolder(folder.path / REAL), real, whole, workers, seconds)
        for name in folders if pool > 1 else ():
            add_pools(folder.path / name, toolkit, workers, pool, seconds)
    folder.update(
        labels={"solver": solver, "version": toolkit.load_solver().version, "seconds": seconds, "pool": pool},
        figures={name: figures_of(folder.path / name) for name in folders},
        overlaps=overlaps(folder.path, folders, whole.choice.targets),
    )
    if folder.is_users(CARD):
        log.warning("Your %s stays as it is. The new figures are in %s.", folder.path / CARD, folder.RECORD)
    else:
        folder.write_editable(CARD, card(folder.record()).encode(errors="replace"))
    folder.update(status="complete")
