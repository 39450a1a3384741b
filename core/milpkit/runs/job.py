"""All that a run is asked to do."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import psutil

from milpkit.errors import MilpkitError
from milpkit.extension.feasibility import PointFinder, find_point
from milpkit.extension.planning import Plan, PlanRequest
from milpkit.extension.registry import installed
from milpkit.extension.toolkit import Toolkit
from milpkit.io import Target
from milpkit.io.files import load_format
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.model.parameters import Values
from milpkit.runs.difficulty import Difficulty
from milpkit.runs.draws import LONGEST_STREAM, Draw, first_seed
from milpkit.runs.outcome import Tuned


@dataclass(frozen=True)
class Choice:
    """What to build."""

    targets: Sequence[Target] = ()
    formulation: str | Formulation | None = None
    parameters: Values | None = None
    scale: float = 1.0
    max_nonzeros: int = PlanRequest.max_nonzeros
    plan: Plan | None = None
    """One that is already made, so that no planner is asked."""
    tuned: bool = False
    """Whether that plan has the difficulty already, so that its instances are only measured."""
    given_up: Mapping[str, str] = field(default_factory=dict)
    """For the planner: the formulations that gave no usable instances, with the reasons."""


@dataclass(frozen=True)
class Output:
    """What to write, and where."""

    folder: str | Path
    count: int = 1
    seed: int = 0
    format: str = "mps"
    compress: bool = False
    solutions: bool = False
    graphs: bool = False
    plot: Callable[[Tuned], Mapping[str, bytes]] | None = None
    """Draws trace.png and sizes.png."""
    overwrite: bool = False
    keep: int | None = None
    """For `tune`, in place of `count`: how many trials to keep, if the tuner keeps several."""
    confirm: int = 0
    """For `tune`: on how many fresh seeds to measure the tuned parameters."""
    trials: Mapping[int, Values] = field(default_factory=dict)
    """Seeds to use before any others, each with the values in which it departs from the first setting."""
    first: Sequence[int] = ()
    """Seeds to use next, and then the run's own block. The settings take turns among them."""
    skip: Sequence[int] = ()
    minimize: bool = False
    taken: Sequence[str] = ()
    """The digests of instances that other runs hold, and this one must not repeat."""
    format_for: Callable[[Instance], str] | None = None
    """Chooses the format from a sample, in place of `format`. A stored run keeps its own."""
    root_lp: bool = False
    """Whether the graphs have features of the root LP."""

    def __post_init__(self) -> None:
        counts = {
            "instances": (self.count, 1),
            "trials to keep": (self.keep, 1),
            "fresh seeds": (self.confirm, 0),
        }
        for name, (count, least) in counts.items():
            if count is not None and not least <= count <= LONGEST_STREAM:
                raise MilpkitError(
                    f"The number of {name} is {least} or more, up to {LONGEST_STREAM:,}, not {count}."
                )
        if self.seed < 0:
            raise MilpkitError(f"The seed is 0 or more, not {self.seed}.")
        load_format(self.format)

    @property
    def suffix(self) -> str:
        return installed().find("format", self.format.partition(":")[0]).suffixes[0] + ".gz" * self.compress

    def draws(self, settings: Sequence[Values]) -> Iterator[Draw]:
        trials = (Draw({**settings[0], **values}, seed) for seed, values in self.trials.items())
        seeds = itertools.chain(self.first, itertools.count(first_seed(self.seed, "instances")))
        draws, skipped = itertools.chain(trials, map(Draw, itertools.cycle(settings), seeds)), set(self.skip)
        return (draw for draw in draws if draw.seed not in skipped)


@dataclass(frozen=True)
class Resources:
    """Where and how the work is done, which changes no result."""

    jobs: int = 1
    cluster: str | None = None
    find_point: PointFinder = find_point


@dataclass(frozen=True)
class Job:
    """`tune` writes the trials that its tuner keeps. A `script` is a run's formulation.py, run again."""

    command: Literal["generate", "tune", "script"]
    choice: Choice
    output: Output
    difficulty: Difficulty = field(default_factory=Difficulty)
    resources: Resources = field(default_factory=Resources)
    toolkit: Toolkit = field(default_factory=Toolkit)

    def __post_init__(self) -> None:
        difficulty = self.difficulty
        tuning_flags = (self.output.plot, difficulty.keep_size, difficulty.trials, difficulty.budget)
        if any(tuning_flags) and not self.tunes:
            raise MilpkitError("--keep-size, --trials, --budget and --plot are for tuning. Add --solve-time.")
        difficulty.check_targets(self.choice.targets)

    @property
    def tunes(self) -> bool:
        return self.command == "tune" or bool(self.difficulty.wanted)

    @property
    def resizes(self) -> bool:
        return self.tunes and not self.difficulty.keep_size and self.difficulty.wanted != "same"

    @property
    def gigabytes(self) -> float | None:
        """For each process. This machine's jobs share three quarters of its memory, unless told otherwise."""
        share = 0.75 * psutil.virtual_memory().total / 1e9 / max(self.resources.jobs, 1)
        return self.difficulty.memory_limit or (None if self.resources.cluster else share)
