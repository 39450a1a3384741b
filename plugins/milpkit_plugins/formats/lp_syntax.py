"""The words of the CPLEX LP format. Quantifiers are possessive, so no pattern backtracks."""

from __future__ import annotations

import re

from .spelling import Rules

UNSUPPORTED_SECTIONS = {
    "semi": "semi-continuous variables",
    "sos": "SOS constraints",
    "gencons": "general constraints",
    "pwl": "piecewise-linear terms",
    "scenario": "scenarios",
}
_SECTIONS = {
    "min": r"minimi[sz]e|minimum|min",
    "max": r"maximi[sz]e|maximum|max",
    "rows": r"(?:subject[ \t]*+to|such[ \t]++that)(?:[ \t]*+:)?|s\.t\.?|st\.?"
    r"|(?:lazy[ \t]++constraints|user[ \t]++cuts|delayed[ \t]++rows|model[ \t]++cuts)"
    r"(?:[ \t]++\d(?=[ \t]*+\n))?",  # Gurobi adds a level of laziness.
    "gencons": r"general[ \t]++(?:constraints?|constrs?)|gencons|g\.c\.",
    "bounds": r"bounds?",
    "binary": r"binary|binaries|bin",
    "general": r"generals?|gens?|integers?|ints?",
    "semi": r"semi[- ]continuous|semi[- ]integers?|semis?|s\.c\.",
    "sos": r"sos[12]?",
    "pwl": r"pwlobj|pwl",
    "scenario": r"scenario",
    "end": r"end",
}
_KEYWORD = "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items())
_ANY_KEYWORD = "|".join(_SECTIONS.values())

_NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?+[0-9]++)?+"
_INFINITY = r"(?i:inf(?:inity)?+)"
_SIGNS = r"(?:[+-]\s*+)*+"
_NAME_START = r"""(?:[^\W\d]|[!"#$%&?@'`{}|~\udc80-\udcff])"""
_NAME_PART = r"[^\s+\-*^<>=:\[\]]"
# Modelling tools put anything between brackets, as in flow[a,-1] and x(New-York).
_NAME = rf"{_NAME_START}(?:[^\s+\-*^<>=:\[\](]++|\[[^\[\]\n]*+\]|\([^()\s]*+\)|\()*+"
_NEXT_LINE_GOES_ON = rf"(?!(?i:{_ANY_KEYWORD})(?:\s|$)|{_NAME}[ \t]*+:)"

# What the writer changes, so that milpkit and the five solvers all read a name as a name.
_RESERVED = (
    r"(min|max)(imi[sz]e|imum)?|subject|such|s\.?t\.?|bounds?|free|inf|infinity|nan|bin|binary|binaries|"
    r"gens?|generals?|ints?|integers?|semis?|sos[12]?|[gs]\.c\.|gencons|pwl|pwlobj|scenario|end"
)
NAME_RULES = Rules(
    comment="\\",
    unfit_bytes=bytes([*range(ord(" ") + 1), *b"+-*^<>=:[]\\", *range(127, 256)]),
    unfit_names={"row": r"^([0-9./]|$)", "column": rf"^([0-9./,;()]|$|(?i:{_RESERVED})$)"},
    longest=254,
    braces_for_brackets=True,
)

HEADER = re.compile(r"(?:\s*+\\[^\n]*+)*+")
COMMENT = re.compile(r"\\[^\n]*+")
SPACE = re.compile(r"\s*+")
LINE = re.compile(r"\s*+[^\n]*+")
KEYWORD = re.compile(rf"\s*+(?:{_KEYWORD})(?=\s|$)", re.IGNORECASE)
USED_AS_NAME = re.compile(r"[ \t]*+(?:[-+<>=:]|free\b)", re.IGNORECASE)
OUTDENTED_NEXT = re.compile(r"[ \t]*+\n\S")
LABEL = re.compile(rf"\s*+({_NAME}|[^\s:<>=]++)[ \t]*+:")
NAME = re.compile(rf"\s*+(?!(?i:nan|{_INFINITY})(?!{_NAME_PART}))({_NAME})")
TERM = re.compile(
    rf"\s*+({_SIGNS})(?:({_NUMBER})(?:[ \t]*+\*?+[ \t]*+(?!\n)|\s*+{_NEXT_LINE_GOES_ON})?+)?+({_NAME})?+"
)
VALUE = re.compile(rf"\s*+({_SIGNS})({_NUMBER}|{_INFINITY})(?!{_NAME_PART})")
COMPARISON = re.compile(r"\s*+(<=?+|=<|>=?+|=>|==?+)")
FREE = re.compile(r"\s++free(?=\s|$)", re.IGNORECASE)
END_OF_ROW = re.compile(rf"[ \t]*+(?:\n|$|{_NAME}[ \t]*+:)")
FORTRAN_EXPONENT = re.compile(r"\.[0-9]*+[dD][+-][0-9]")

MULTIPLE_OBJECTIVES = re.compile(r"[ \t]++multi-objectives?", re.IGNORECASE)
PRIORITIES = re.compile(r"(?:[ \t]*+(?:priority|weight|abstol|reltol)[ \t]*+=[ \t]*+\S++)*+", re.IGNORECASE)
QUADRATIC = re.compile(rf"\s*+{_SIGNS}\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\](?:\s*+/\s*+2)?+")
PRODUCT = re.compile(r"\s*+[*^]")
IMPLIES = re.compile(r"\s*+(?:<->|->|<-)")
SOS_TYPE = re.compile(r"[ \t]*+S[12](?=[ \t]*+\n)")
