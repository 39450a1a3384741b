"""The text of formulation.py: a parameter block, the formulation's own code, and a call that runs it."""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Sequence

from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Parameter, Values
from milpkit.runs.recipe import Recipe

HEADER = '''"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""
'''
FOOTER = """
if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)
"""


def script_text(formulation: Formulation, settings: Sequence[Values], recipe: Recipe, solver: str) -> str:
    futures, code = _split_futures(formulation.source())
    block = [*_parameter_lines(formulation, settings), *_run_lines(recipe, solver)]
    return "\n".join([HEADER, *futures, *block, "", code.strip("\n"), "", FOOTER])


def _parameter_lines(formulation: Formulation, settings: Sequence[Values]) -> list[str]:
    lines = ["# Instances take turns among these." if len(settings) > 1 else "# The parameter block."]
    lines.append("PARAMETERS = [")
    for values in map(formulation.resolve, settings):
        entries = (f"        {p.name!r}: {values[p.name]!r},  # {_range(p)}" for p in formulation.parameters)
        lines += ["    {", *entries, "    },"]
    return [*lines, "]"]


def _range(parameter: Parameter) -> str:
    if parameter.choices:
        return " or ".join(map(repr, parameter.choices))
    return f"{parameter.role}, {parameter.low:g} to {parameter.high:g}"


def _run_lines(recipe: Recipe, solver: str) -> list[str]:
    plain = {name: getattr(recipe, name) for name in ("count", "seed", "format", "compress")}
    lines = [
        "RUN = {",
        *(f"    {name!r}: {value!r}," for name, value in (plain | {"solver": solver}).items()),
    ]
    for name, seeds, words in (
        ("first", recipe.first, "Seeds to use before any others."),
        ("skip", recipe.skip, "Seeds whose instances were rejected; skipped.jsonl says why."),
    ):
        if seeds:
            rows = textwrap.wrap(", ".join(map(str, seeds)), 92)
            lines += [f"    {name!r}: [  # {words}", *(f"        {row}" for row in rows), "    ],"]
    return [*lines, "}"]


def _split_futures(source: str) -> tuple[list[str], str]:
    """`from __future__` lines must precede the parameter block."""
    lines, futures = source.split("\n"), []
    for statement in reversed(ast.parse(source).body):
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures.append(f"{ast.unparse(statement)}\n")
            del lines[statement.lineno - 1 : statement.end_lineno]
    return futures, "\n".join(lines)
