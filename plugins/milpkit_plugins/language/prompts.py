"""The requests to a language model."""

from __future__ import annotations

from collections.abc import Sequence

from milpkit import Formulation
from milpkit_plugins.language.endpoint import Message, Reply
from milpkit_plugins.language.text import MARK

GUIDE = """\
You write generators of mixed-integer linear programs for the Python package milpkit. Answer with one \
whole file, in one ```python block. It may import numpy, scipy and milpkit. It has no files and no \
network.

The file has one function under `@formulation("a-new-name", family="its-problem-family")`. Its docstring \
says in two sentences what is modelled. It takes `rng`, a NumPy Generator and its only source of chance, \
and then parameters declared as `size(default, low, high)` if they change the dimensions, `data(default, \
low, high)` if they change only numbers, or `option("what it adds")` if they switch constraints on. Use \
two options at most. Every combination of values within the bounds must give a feasible, bounded model \
with integer variables.

From milpkit import Model, concatenate, data, formulation, option and size. With `model = Model()`:
- `model.binary(shape)`, `model.integer(shape, lower, upper)` and `model.continuous(shape, lower, upper)` \
give arrays of variables.
- Expressions broadcast as in NumPy. They take + - * /, indexing, @ with dense or sparse matrices, \
`.sum(axis)`, `.reshape`, `.transpose`, `.sum_by(labels, count)`, `.shift(k)`, `.window(k)` and \
`.cumsum()`. Variables never multiply each other.
- `model.add(a <= b)`, also with >= or ==, adds an array of rows. `where=mask` leaves out variables or \
rows.
- `model.minimize(e)` or `model.maximize(e)` sets the objective.
- `model.start(x, values)` sets x in a point that must be feasible; other variables sit nearest to zero. \
`model.value(e)` is e at that point: use it to choose capacities that the point fits.
- Return `model.build()`."""

OPERATIONS = {
    "add": "Extend this model with a need from practice, as new variables and a new kind of constraint.",
    "mutate": "Recast a central part of this model with other means, such as flows or time indices.",
    "cross": "Write one model of a realistic problem that joins these two, with constraints that link them.",
}
ALWAYS_ON = "The change must be there at the default parameters, not behind an option."


def breeding(operation: str, parents: Sequence[Formulation], summary: str | None) -> list[Message]:
    aim = [f"Aim for the structure of this model, which you cannot see:\n{summary}"] if summary else []
    return _chat(*map(_shown, parents), f"{OPERATIONS[operation]} {ALWAYS_ON}", *aim)


def few_shot(description: str, examples: Sequence[Formulation]) -> list[Message]:
    shown = (f"A problem: {example.description}\nIts generator:\n{_shown(example)}" for example in examples)
    return _chat(*shown, f"Write the generator for this problem: {description}")


def repair(reply: Reply, problem: str) -> list[Message]:
    """What follows a request whose reply failed."""
    return [
        {"role": "assistant", "content": reply.text.strip() or "(nothing)"},
        {"role": "user", "content": f"That was not accepted. {problem}\nSend the whole file again, mended."},
    ]


def _chat(*paragraphs: str) -> list[Message]:
    return [{"role": "system", "content": GUIDE}, {"role": "user", "content": "\n\n".join(paragraphs)}]


def _shown(formulation: Formulation) -> str:
    # The source of model-written code only quotes its text, for the sandbox.
    text = getattr(formulation, "text", "")
    code = text if MARK in text else formulation.source()
    lines = [line for line in code.split("\n") if not line.startswith((MARK, "FORMULATION = "))]
    return "\n".join(["```python", "\n".join(lines).strip(), "```"])
