"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# Instances take turns among these.
PARAMETERS = [
    {
        'target': 0,  # data, 0 to 2
        'share': 0.1,  # data, 0.001 to 1
    },
    {
        'target': 1,  # data, 0 to 2
        'share': 0.1,  # data, 0.001 to 1
    },
    {
        'target': 2,  # data, 0 to 2
        'share': 0.1,  # data, 0.001 to 1
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
}

from pathlib import Path

from milpkit_plugins.libraries.acm_milp import Redrawn

# That file holds the targets themselves, and the network that was trained on them.
FORMULATION = Redrawn(Path(__file__).with_name("acm-milp.safetensors").read_bytes())


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)
