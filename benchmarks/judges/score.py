#!/usr/bin/env python3
"""Score the `milpkit` on PATH against labelled files. Needs numpy, scipy, highspy and igraph.

  score.py files    ../../tests/io/cases   is each file read right, or refused clearly?
  score.py groups   data/miplib            does an embedding put a group's instances together?
  score.py families data/families          does retrieval name the right problem family?
  score.py fidelity data/miplib            how like their targets are generated instances?

Further arguments go to milpkit, as in `score.py groups DIR --embedder profile`. A folder's name is
the label of the files in it; milpkit gets them under neutral names. The last line is JSON.
"""

from __future__ import annotations

import csv
import hashlib
import json
import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import measures
import numpy as np

DATA = Path(__file__).parent / "data"
# Families whose instances can be one and the same matrix.
TWINS = (
    {"set-packing", "combinatorial-auction", "independent-set"},
    {"set-cover", "vertex-cover"},
    {"bin-packing", "cutting-stock"},
    {"set-partitioning", "crew-scheduling"},
    {"fixed-charge-transportation", "fixed-charge-network-flow"},
)
Figures = dict[str, float]


def milpkit(*arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
    command = ["milpkit", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if check and done.returncode:
        sys.exit(f"milpkit {arguments[0]} failed: {done.stderr.strip()[-400:]}")
    return done


def profile(path: Path) -> measures.Profile:
    return measures.profile(measures.read(path))


def unlabelled(folder: Path, scratch: Path) -> dict[Path, Path]:
    """Copy the files under names that say nothing; map each copy to its original."""
    copies = {}
    for original in sorted(folder.glob("*/*.gz")):
        name = hashlib.sha256(original.read_bytes()).hexdigest()[:12] + "".join(original.suffixes[-2:])
        copies[Path(shutil.copyfile(original, scratch / name))] = original
    return dict(sorted(copies.items()))


def files(folder: Path, scratch: Path, extra: list[str]) -> Figures:
    cases = list(csv.DictReader((DATA / "expected.csv").open(encoding="utf-8")))
    faults = {"misread": 0, "crashed": 0, "rejected": 0}
    for case in cases:
        done = milpkit("solve", folder / case["file"], "--json", *extra, check=False)
        either = "also safe" in case["why"]
        if "Traceback" in done.stderr or done.returncode < 0:
            fault = "crashed"
        elif done.returncode:
            fault = "rejected" if case["expect"] == "ok" and not either else None
        elif case["expect"] == "refuse":
            fault = None if either else "misread"
        else:
            found = json.loads(done.stdout)["objective"]
            right = found is not None and math.isclose(found, float(case["objective"]), abs_tol=1e-5)
            fault = None if right else "misread"
        if fault:
            faults[fault] += 1
            print(f"{fault:9} {case['file']}: {case['why']}")
    return {"cases": len(cases), **faults}


def ranking(similarity: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Leave-one-out nearest-neighbour accuracy and mean average precision."""
    similarity = np.where(np.eye(len(labels), dtype=bool), -np.inf, similarity)
    hits = labels[np.argsort(-similarity, axis=1, kind="stable")[:, :-1]] == labels[:, None]
    precision = hits.cumsum(axis=1) / np.arange(1, len(labels))
    return hits[:, 0].mean(), ((precision * hits).sum(axis=1) / hits.sum(axis=1)).mean()


def pairwise(score: Callable, left: list, right: list) -> np.ndarray:
    return np.array([[score(p, q) for q in right] for p in left])


def groups(folder: Path, scratch: Path, extra: list[str]) -> Figures:
    copies = unlabelled(folder, scratch)
    milpkit("embed", *copies, "-o", scratch / "out.npz", *extra)
    vectors = np.load(scratch / "out.npz")["embeddings"]
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    labels = np.array([original.parent.name for original in copies.values()])
    profiles = [profile(copy) for copy in copies]
    stat = pairwise(measures.stat_score, profiles, profiles)
    structure = pairwise(measures.structure_score, profiles, profiles)
    figures: Figures = {"instances": len(labels), "groups": len(set(labels))}
    rivals = {"": vectors @ vectors.T, "stat_": stat, "structure_": structure, "both_": stat + structure}
    for prefix, similarity in rivals.items():
        figures[f"{prefix}top1"], figures[f"{prefix}map"] = ranking(similarity, labels)
    return figures


def families(folder: Path, scratch: Path, extra: list[str]) -> Figures:
    copies = unlabelled(folder, scratch)
    results = json.loads(milpkit("retrieve", *copies, "--each", "--top", 5, "--json", *extra).stdout)
    first, anywhere = [], []
    for original, result in zip(copies.values(), results["results"], strict=True):
        label = original.parent.name
        accepted = {label}.union(*(twins for twins in TWINS if label in twins))
        found = [match["family"] for match in result["matches"]]
        first.append(found[0] in accepted)
        anywhere.append(bool(accepted & set(found)))
        if not first[-1]:
            print(f"{label}/{original.name}: got {found[0]} ({result['verdict']})")
    return {"instances": len(first), "top1": np.mean(first), "top5": np.mean(anywhere)}


def fingerprint(model: measures.Model) -> bytes:
    """Equal for a file and any reordering of its rows and columns."""
    matrix = model.matrix
    parts = (model.cost, model.lower, model.upper, matrix.sum(axis=0), matrix.sum(axis=1))
    return b"".join(np.sort(np.round(part, 6)).tobytes() for part in parts)


def fidelity(folder: Path, scratch: Path, extra: list[str]) -> Figures:
    paper = {r["group"]: float(r["stat"]) for r in csv.DictReader((DATA / "paper_table11.csv").open())}
    copies = unlabelled(folder, scratch)
    rows, repeats = [], 0
    print(f"{'group':18} stat  paper structure size  verdict")
    for group in sorted({original.parent.name for original in copies.values()}):
        paths = [copy for copy, original in copies.items() if original.parent.name == group]
        out = scratch / f"out{len(rows)}"
        done = milpkit("generate", *paths, "-n", 3, "--seed", 1, "-o", out, *extra, check=False)
        row = {"paper": paper.get(group, np.nan), "stat": 0.0, "structure": 0.0, "size": np.inf}
        verdict = "failed"
        if done.returncode == 0:
            verdict = json.loads((out / "run.json").read_text())["verdict"]
            targets = [profile(path) for path in paths]
            models = [measures.read(path) for path in sorted(out.glob("instances/*"))]
            known = {fingerprint(measures.read(path)) for path in paths}
            repeats += len(models) - len(set(map(fingerprint, models)) - known)
            made = [measures.profile(model) for model in models]
            row["stat"] = pairwise(measures.stat_score, made, targets).mean()
            row["structure"] = pairwise(measures.structure_score, made, targets).mean()
            ratios = np.log([[np.divide(p.size, t.size) for t in targets] for p in made])
            row["size"] = np.exp(np.median(np.abs(ratios).max(axis=2).min(axis=1)))
        rows.append({**row, "verdict": verdict})
        print(
            f"{group:18} {row['stat']:.2f}  {row['paper']:.2f}  {row['structure']:.2f}"
            f"      {row['size']:.2f}  {verdict}",
            flush=True,
        )
    close = [r["structure"] for r in rows if r["verdict"] == "close"]
    return {
        "groups": len(rows),
        "failed": sum(r["verdict"] == "failed" for r in rows),
        "copies": repeats,
        "stat": np.mean([r["stat"] for r in rows]),
        "paper_stat": np.nanmean([r["paper"] for r in rows]),
        "structure": np.mean([r["structure"] for r in rows]),
        "structure_over_0.8": np.mean([r["structure"] >= 0.8 for r in rows]),
        "size_within_1.5x": np.mean([r["size"] <= 1.5 for r in rows]),
        "called_close": len(close) / len(rows),
        "close_but_under_0.6": sum(s < 0.6 for s in close),
    }


if __name__ == "__main__":
    commands = {f.__name__: f for f in (files, groups, families, fidelity)}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        figures = commands[sys.argv[1]](Path(sys.argv[2]), Path(scratch), sys.argv[3:])
    print(json.dumps({name: round(float(value), 3) for name, value in figures.items()}))
