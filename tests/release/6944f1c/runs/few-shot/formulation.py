"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# The parameter block.
PARAMETERS = [
    {
        'items': 8,  # size, 4 to 100
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
}

from milpkit_plugins.libraries.scripts import Limits, ModelWritten

# The model is the code below, which runs in a sandbox. Its backslashes are doubled, as in any Python string.
CODE = '''\
# milpkit: model-written. While this line is here, milpkit runs the file only in its sandbox.
import numpy as np

from milpkit import Model, formulation, size


@formulation("Crates!", family="packing")
def crates(rng, items=size(8, 4, 100)):
    """Fill crates."""
    pass
    weight = rng.integers(2, 50, items)
    model = Model()
    x = model.integer(items, 0, 5)
    model.maximize(rng.integers(1, 100, items) @ x)
    model.add(weight @ x <= weight.sum())
    pass
    return model.build()
'''

FORMULATION = ModelWritten('few-shot', CODE, Limits(cpu_seconds=60.0, gigabytes=4.0))


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)
