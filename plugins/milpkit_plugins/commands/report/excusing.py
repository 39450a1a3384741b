"""Runs the checks, and excuses the differences that the run asked for."""

from __future__ import annotations

from dataclasses import replace

from .check import Check, Figures
from .file_checks import fixed_numbers, novelty, size_check, structure, varying_numbers
from .solver_checks import solver_checks


def checks_of(figures: Figures) -> list[Check]:
    intent, size = figures["intent"], size_check(figures)
    asked = f"--scale {intent['scale']:g}" if intent["scale"] != 1 else ""
    if not size.passed and (intent["tuned"] or intent["set"]):
        asked = "a difficulty" if intent["tuned"] else f"--set {intent['set'][0]}"
        size = _excused(size, asked)
    if intent["tuned"]:
        asked = "" if intent["as_hard"] else "a difficulty"
    behaviour = [
        _excused(check, asked) if asked and check.name in ("effort", "solve time") else check
        for check in solver_checks(figures)
    ]
    return [
        *behaviour,
        fixed_numbers(figures),
        varying_numbers(figures),
        novelty(figures),
        structure(figures),
        size,
    ]


def _excused(check: Check, asked: str) -> Check:
    return replace(check, passed=None, note=f"The run asked for {asked}.", needed=False)
