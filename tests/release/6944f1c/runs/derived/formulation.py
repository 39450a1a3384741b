"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# Instances take turns among these.
PARAMETERS = [
    {
        'scale': 1.0,  # size, 0.01 to 1000
        'variation': 0.3,  # data, 0.02 to 1
        'tightness': 1.0,  # data, 0.5 to 2
        'template': 0,  # 0 or 1 or 2
    },
    {
        'scale': 1.0,  # size, 0.01 to 1000
        'variation': 0.3,  # data, 0.02 to 1
        'tightness': 1.0,  # data, 0.5 to 2
        'template': 1,  # 0 or 1 or 2
    },
    {
        'scale': 1.0,  # size, 0.01 to 1000
        'variation': 0.3,  # data, 0.02 to 1
        'tightness': 1.0,  # data, 0.5 to 2
        'template': 2,  # 0 or 1 or 2
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
}

# Derived from the targets in templates.npz, which holds their matrices, costs and bounds in full.
from pathlib import Path

from milpkit_plugins.libraries.derived import DerivedFormulation

FORMULATION = DerivedFormulation.load(Path(__file__).with_name("templates.npz"))


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)
