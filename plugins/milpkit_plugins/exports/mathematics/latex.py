"""The model as a LaTeX document, whose displays can also be pasted into a paper."""

from __future__ import annotations

from collections.abc import Sequence

from milpkit_plugins.algebra import Algebra, Data

from .notation import Formula, latex_text
from .outline import LEGEND, Display, Outline

LINE_WIDTH = 90
"""In letters, as `Formula.width` counts them."""
LAST_OF_LATIN_1 = 0xFF
DOCUMENT = r"""\documentclass{article}
\usepackage[a4paper, margin=2cm]{geometry}
\usepackage{amsmath, amssymb, iftex, lmodern}
\ifPDFTeX
\usepackage[T1]{fontenc}
%s\else
\usepackage{fontspec}
\fi
\setlength{\parindent}{0pt}
\allowdisplaybreaks

\begin{document}
\section*{%s}
%s

%s
\end{document}
"""
# pdfLaTeX stops at a character that it does not know, so such a one is shown by its number.
FALLBACK = r"\ifcsname u8:\detokenize{%s}\endcsname\else\DeclareUnicodeCharacter{%04X}{{[}U+%04X{]}}\fi"


def latex_document(model: Algebra, data: Data, title: str) -> str:
    sections = []
    for heading, displays in Outline(model, data).sections.items():
        if displays:
            sections.append("\n".join([rf"\subsection*{{{heading}}}", _aligned(displays), ""]))
    title, body = latex_text(title), "\n".join(sections)
    foreign = sorted({each for each in title + body if ord(each) > LAST_OF_LATIN_1})
    fallbacks = "".join(FALLBACK % (each, ord(each), ord(each)) + "\n" for each in foreign)
    return DOCUMENT % (fallbacks, title, latex_text(LEGEND), body)


def _aligned(displays: Sequence[Display]) -> str:
    return "\\begin{flalign*}\n" + " \\\\[4pt]\n".join(map(_rows, displays)) + "\n\\end{flalign*}"


def _rows(display: Display) -> str:
    """The name, the formula and where it holds share a line if they fit."""
    lines = [Formula(rf"\textbf{{{latex_text(display.name)}:}} \quad", width=1.2 * len(display.name) + 3)]
    lines = lines if display.name else [Formula()]
    remark = list(display.domain)
    if display.note:
        remark.append(Formula(rf"\text{{({latex_text(display.note)})}}", width=len(display.note)))
    indent = Formula(r"\qquad {}", width=4)
    if remark:
        fits = sum(each.width for each in remark) < LINE_WIDTH
        remark = [sum(remark, indent)] if fits else [indent + remark[0], *remark[1:]]
    for piece in (*display.pieces, *remark):
        if lines[-1].width and lines[-1].width + piece.width > LINE_WIDTH:
            lines.append(indent)
        lines[-1] += piece
    return " \\\\\n".join(f"& {line.latex} &&" for line in lines)
