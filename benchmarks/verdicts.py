"""Calibrates the verdict: python benchmarks/verdicts.py FOLDER, which has a subfolder of files per label.

Prints how often two real files of one label, and of two labels, fall in each band of structure likeness,
and the verdicts that `retrieve` gives the files.
"""

import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import milpkit
from milpkit_plugins.index.rank import verdict_of


def shares(verdicts):
    counts = Counter(verdicts)
    return ", ".join(f"{name} {counts[name] / counts.total():.1%}" for name in ("close", "related", "none"))


if __name__ == "__main__":
    targets = milpkit.load_targets(sorted(path for path in Path(sys.argv[1]).iterdir() if path.is_dir()))
    labelled = [(Path(target.name).parent.name, milpkit.signature(target.instance)) for target in targets]
    pairs = [(a == b, verdict_of(p.likeness(q))) for (a, p), (b, q) in combinations(labelled, 2)]
    print("two files of one label:", shares(band for same, band in pairs if same))
    print("files of two labels:", shares(band for same, band in pairs if not same))
    print("retrieve:", shares(result.verdict for result in milpkit.retrieve(targets, each=True)))
