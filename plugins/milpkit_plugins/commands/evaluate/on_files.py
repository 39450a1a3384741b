"""The experiments on labelled files. Each returns a table, and some also draw a figure."""

from __future__ import annotations

import logging
import sys
import tempfile
import time

import numpy as np

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.commands.evaluate import plots
from milpkit_plugins.commands.evaluate.study import Study, Table
from milpkit_plugins.commands.likeness import likeness_matrices

log = logging.getLogger("milpkit")
MEASURES = ("embedding", "stat", "structure")
LIBRARY_SHARES = (0.02, 0.05, 0.1, 0.25, 0.5, 1.0)
SUBSETS = 200


def similarity(study: Study) -> Table:
    """Figures 4 and 15: does each measure put the files of a label together?"""
    targets = [target for group in study.groups.values() for target in group]
    labels = np.array([label for label, group in study.groups.items() for _ in group])
    matrices = likeness_matrices([target.instance for target in targets], study.toolkit)
    with milpkit.atomic_write(study.out / "similarity.npz") as file:
        np.savez(
            file, allow_pickle=False, files=[target.name for target in targets], labels=labels, **matrices
        )
    plots.matrices(study.out / "similarity.png", matrices, labels)
    same, itself = labels[:, None] == labels, np.eye(len(labels), dtype=bool)
    has_fellow = (same & ~itself).any(axis=1)
    return [
        {
            "measure": name,
            "same label": _mean(matrix[same & ~itself]),
            "other label": _mean(matrix[~same]),
            "nearest has same label": _mean(
                (labels[(matrix - 3 * itself).argmax(axis=1)] == labels)[has_fellow]
            ),
        }
        for name, matrix in matrices.items()
    ]


def fidelity(study: Study) -> Table:
    """Tables 1, 2 and 11: how like its targets is what each method generates?"""
    rows: Table = []
    for label, targets in study.groups.items():
        for method, changes in study.methods.items():
            try:
                formulation, made = study.generated(targets, study.count or 20, **changes)
            except MilpkitError as error:
                log.warning("%s failed on %s, which scores 0: %s", method, label, error)
                formulation, scores = "failed", dict.fromkeys(MEASURES, np.zeros(1))
            else:
                matrices = likeness_matrices([target.instance for target in targets] + made, study.toolkit)
                scores = {name: matrices[name][: len(targets), len(targets) :] for name in MEASURES}
            rows.append({"label": label, "method": method, "formulation": formulation, **_spread(scores)})
    for method in study.methods:
        means = {name: np.array([row[name] for row in rows if row["method"] == method]) for name in MEASURES}
        rows.append({"label": "(all)", "method": method, "formulation": "", **_spread(means)})
    return rows


def library_size(study: Study) -> Table:
    """Figure 10: how like the targets is the match from a random part of the library?"""
    by_label = []
    for targets in study.groups.values():
        [result] = milpkit.retrieve(targets, top=sys.maxsize, **study.plugins)
        matches = sorted(result.matches, key=lambda match: (match.library, match.formulation.name))
        by_label.append([(match.score, match.structure) for match in matches])
    scores, rng, rows = np.array(by_label), np.random.default_rng(0), []
    total = scores.shape[1]
    for size in sorted({max(1, round(share * total)) for share in LIBRARY_SHARES}):
        parts = [scores[:, rng.permutation(total)[:size]] for _ in range(SUBSETS)]
        best = np.array([part[range(len(part)), part[..., 0].argmax(axis=1)].mean(axis=0) for part in parts])
        rows.append({"formulations": size, **_spread({"embedding": best[:, 0], "structure": best[:, 1]})})
    plots.curves(study.out / "library-size.png", rows, "formulations", ["embedding", "structure"])
    return rows


def timing(study: Study) -> Table:
    """Figure 9: the time from the first label's files to written instances, on one core."""
    (label, targets), count, rows = next(iter(study.groups.items())), study.count or 1000, []
    for method, changes in study.methods.items():
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            try:
                run = milpkit.generate(targets, out=folder, count=count, **study.plugins | changes)
            except MilpkitError as error:
                log.warning("%s failed on %s: %s", method, label, error)
                run = None
            seconds = time.perf_counter() - start
        rows.append(
            {
                "label": label,
                "method": method,
                "formulation": run.formulation if run else "failed",
                "instances": count if run else 0,
                "seconds": seconds,
            }
        )
    return rows


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if values.size else None


def _spread(scores: dict[str, np.ndarray]) -> dict[str, float]:
    return {
        key: float(figure)
        for name, values in scores.items()
        for key, figure in ((name, values.mean()), (f"{name} std", values.std()))
    }
