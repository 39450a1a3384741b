"""The text of formulation.py: a parameter block, the formulation's own code, and a call that runs it."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Sequence

from milpkit import Formulation, Output, Parameter, Values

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
# The formulation's code comes later, so the first match is the block that milpkit wrote.
BLOCK = re.compile(r"^# [^\n]*\nPARAMETERS = \[$.*?^RUN = \{$.*?^\}$", re.MULTILINE | re.DOTALL)


def script_text(
    formulation: Formulation, settings: Sequence[Values], output: Output, solver: str, earlier: str | None
) -> str:
    """An `earlier` script of the run keeps its code, whatever has become of the formulation since."""
    block = "\n".join([*_parameter_lines(formulation, settings), *_run_lines(output, solver)])
    if earlier:
        return BLOCK.sub(lambda _: block, earlier, count=1)
    futures, code = _split_futures(formulation.source())
    return "\n".join([HEADER, *futures, block, "", code.strip("\n"), "", FOOTER])


def script_holds(script: str, formulation: Formulation) -> bool:
    """Whether an unedited script has just this formulation's code."""
    code = _split_futures(formulation.source())[1].strip("\n")
    return script.endswith(f"\n}}\n\n{code}\n\n{FOOTER}")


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


def _run_lines(output: Output, solver: str) -> list[str]:
    simple = {name: getattr(output, name) for name in ("count", "seed", "format", "compress")}
    simple |= {"minimize": True} if output.minimize else {}
    simple["solver"] = solver
    lines = ["RUN = {", *(f"    {name!r}: {value!r}," for name, value in simple.items())]
    if output.trials:
        words = "Seeds that tuning found, with their departures from the parameters above."
        lines.append(f"    'trials': {{  # {words}")
        lines += [*(f"        {seed}: {values!r}," for seed, values in output.trials.items()), "    },"]
    for name, seeds, words in (
        ("first", output.first, "Seeds to use before any others."),
        ("skip", output.skip, "Seeds whose instances were rejected; skipped.jsonl says why."),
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
