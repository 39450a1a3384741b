"""Code as a language model might send it."""

CHILD = '''\
import numpy as np

from milpkit import Model, formulation, size


@formulation("Crates!", family="packing")
def crates(rng, items=size(8, 4, 100)):
    """Fill crates."""
    {first}
    weight = rng.integers(2, 50, items)
    model = Model()
    x = model.integer(items, 0, 5)
    model.maximize(rng.integers(1, 100, items) @ x)
    model.add(weight @ x <= weight.sum())
    {rows}
    return model.build()
'''


def child(first="pass", rows="pass"):
    return CHILD.format(first=first, rows=rows)


def reply(**parts):
    return f"Here it is:\n```python\n{child(**parts)}```\nEnjoy."
