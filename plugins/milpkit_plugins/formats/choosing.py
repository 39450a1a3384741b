"""Chooses the format in which every solver that reads the targets rightly reads the output rightly too."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from milpkit import Instance, ModelFile, ReadOptions, Target, format_of

from .lp_writer import NAME_RULES, VERBATIM
from .spelling import HEADING

MAXIMISES = re.compile(r"^OBJSENSE?\s+MAX", re.MULTILINE | re.IGNORECASE)
UNFIT_FOR_LP = re.compile(b"[%s]" % re.escape(NAME_RULES.unfit_bytes))
CBC_LONGEST_MPS_NAME = 159


@dataclass(frozen=True)
class SafeFormat:
    """What the targets' files show that their solver can read. Calling it with a sample gives the format."""

    objsense: bool = False
    """CBC ignores this section of an MPS file and minimises, and GLPK refuses it."""
    mps_constant: bool = False
    """GLPK turns the sign of an MPS file's constant."""
    long_mps_names: bool = False
    wide_lp_names: bool = False
    """Names such as `x[a,b]`, which Gurobi writes in LP files, and HiGHS, SCIP and GLPK refuse."""

    @classmethod
    def like(cls, targets: Sequence[Target]) -> SafeFormat:
        files = [(Path(target.name), target.instance) for target in targets if Path(target.name).is_file()]
        mps, lp = ([file for file in files if format_of(file[0]) == name] for name in ("mps", "lp"))
        return cls(
            objsense=any(model.sense == "max" and MAXIMISES.search(_start(path)) for path, model in mps),
            mps_constant=any(model.offset for _, model in mps),
            long_mps_names=any(_has_long_names(model) for _, model in mps),
            wide_lp_names=any(_has_wide_names(path, model) for path, model in lp),
        )

    def __call__(self, sample: Instance) -> str:
        cbc_fails = sample.sense == "max" or (not self.long_mps_names and _has_long_names(sample))
        glpk_fails = sample.offset and not (self.mps_constant or self.wide_lp_names)
        if self.objsense or not (cbc_fails or glpk_fails):
            return "mps"
        return f"lp:{VERBATIM}" if self.wide_lp_names else "lp"


def _start(path: Path) -> str:
    return next(ModelFile(path, ReadOptions()).chunks(), "")


def _names(model: Instance) -> list[bytes]:
    given = (names for names in (model.row_names, model.column_names) if names is not None)
    return [name.encode(errors="replace") for names in given for name in names]


def _has_long_names(model: Instance) -> bool:
    return max(map(len, _names(model)), default=0) > CBC_LONGEST_MPS_NAME


def _has_wide_names(path: Path, model: Instance) -> bool:
    """A file with milpkit's heading has them only in an escaped form."""
    return bool(UNFIT_FOR_LP.search(b"".join(_names(model)))) and HEADING not in _start(path)
