"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# The parameter block.
PARAMETERS = [
    {
        'n_items': 8,  # size, 2 to 800
        'tightness': 0.5,  # data, 0.005 to 1
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
}

from milpkit_plugins.libraries.scripts import Limits, Script

# The model is the script below; edit it freely. Its backslashes are doubled, as in any Python string.
SCRIPT = '''\
import numpy as np
from pyscipopt import Model, quicksum

if __name__ == "__main__":
    parameters = {"n_items": 8, "tightness": 0.5}
    weights = np.random.randint(5, 200, size=parameters["n_items"])
    model = Model()
    x = [model.addVar(vtype="B", obj=-float(w) - 10) for w in weights]
    model.addCons(quicksum(w * v for w, v in zip(weights, x)) <= parameters["tightness"] * weights.sum())
    model.optimize()
'''

FORMULATION = Script('sack', SCRIPT, Limits(cpu_seconds=60.0, gigabytes=4.0))


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)
