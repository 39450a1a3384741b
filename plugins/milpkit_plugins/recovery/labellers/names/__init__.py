"""The labeller that reads the targets' names. Names propose, and the matrix decides."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from milpkit import Instance, MilpkitError
from milpkit_plugins.recovery.decisions import Decisions
from milpkit_plugins.recovery.inference import infer
from milpkit_plugins.recovery.lengths import CHANCE, CLOSE_CALL, model_bits, sets_bits
from milpkit_plugins.recovery.sets import sets_of
from milpkit_plugins.recovery.stack import Family, Labelling, Stack

from .passes import labelled
from .reading import ParsedNames, Reading
from .refusals import check_names, check_one_model

SAMPLE = 15_000
"""Readings are compared on the first files, up to so many nonzeros."""
EFFORT, FAMILY_EFFORT = 200_000, 1_000
"""The work that the comparisons may take, and what a family adds to each, in nonzeros."""


def from_names(stack: Stack, decisions: Decisions) -> Iterator[Labelling]:
    """Raises MilpkitError, with the reason, if the names show nothing."""
    check_names(stack.targets)
    parsed = ParsedNames(stack)
    reading = Reading(parsed, {})
    labelling = labelled(reading, decisions)
    check_one_model(stack, labelling)
    sample = Stack(_sample(stack.targets))
    if reading.questions:
        answers, doubts = _settled(
            ParsedNames(sample), len(labelling.variables) + len(labelling.rows), decisions
        )
        if any(reading.questions.get(claim) != answer for claim, answer in answers.items()):
            labelling = labelled(Reading(parsed, answers), decisions)
        labelling.doubts += doubts
    if len(sample.values) < EFFORT / 2:
        labelling.joins_twins = _are_twins_one(sample, _of_first(labelling, sample.files))
    yield labelling


def _of_first(labelling: Labelling, files: int) -> Labelling:
    def part(families: Sequence[Family]) -> list[Family]:
        return [family.take(family.file < files) for family in families if family.file[0] < files]

    return Labelling(part(labelling.variables), part(labelling.rows))


def _are_twins_one(stack: Stack, labelling: Labelling) -> bool:
    """Whether sets with the same numbers are one: that must save more than it costs to list them."""
    sets, data = sets_of(stack, labelling)
    if not any(sets.twins(data)):
        return False
    try:
        apart, one = (infer(stack, replace(labelling, joins_twins=joins)) for joins in (False, True))
    except MilpkitError:
        return False
    return (
        apart.bits - sets_bits(apart.model, apart.data) > one.bits - sets_bits(one.model, one.data) + CHANCE
    )


def _sample(targets: Sequence[Instance]) -> Sequence[Instance]:
    files = max(1, sum(total <= SAMPLE for total in accumulate(target.size.nonzeros for target in targets)))
    return targets[:files]


def _settled(parsed: ParsedNames, families: int, decisions: Decisions) -> tuple[dict[str, bool], list[str]]:
    """Tries the other answer to each open question, and keeps it if it is shorter. Gives the doubts too."""
    answers, doubts = dict[str, bool](), []
    least, questions = _outline(parsed, answers, decisions)
    for _ in range(max(1, EFFORT // (len(parsed.stack.values) + FAMILY_EFFORT * families))):
        claim = next((claim for claim in questions if claim not in answers), None)
        if claim is None:
            break
        answers[claim] = questions[claim]
        bits, further = _outline(parsed, answers | {claim: not answers[claim]}, decisions)
        margin = abs(bits - least)
        if bits < least:
            answers[claim], least, questions = not answers[claim], bits, further
        if 0 < margin < CLOSE_CALL:
            doubts.append(f"It is a close call whether {claim}. {_taken(answers[claim])}")
    untried = (claim for claim in questions if claim not in answers)
    return answers, doubts + [
        f"It was not tried whether {claim}. {_taken(questions[claim])}" for claim in untried
    ]


def _outline(
    parsed: ParsedNames, answers: Mapping[str, bool], decisions: Decisions
) -> tuple[float, dict[str, bool]]:
    """The description length under these answers, and the questions that came up."""
    reading = Reading(parsed, answers)
    try:
        outline = infer(parsed.stack, labelled(reading, decisions), formulas=False)
    except MilpkitError:
        return math.inf, reading.questions
    # Tools sort by name, so the files' order says nothing about a reading.
    return model_bits(outline.model, replace(outline.data, orders=())), reading.questions


def _taken(answer: bool) -> str:
    return "The model takes it to be so." if answer else "The model takes it not to be so."
