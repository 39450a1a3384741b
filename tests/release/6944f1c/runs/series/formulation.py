"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# The parameter block.
PARAMETERS = [
    {
        'spread': 1.0,  # data, 0.1 to 5
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
}

# One model with changing numbers: 16 costs vary, afresh in each file, between 22 and 89; 8 right-
# hand sides vary, afresh in each file, between 21 and 55; all else is fixed.
# `spread` multiplies that variation. series.npz holds the targets' names and numbers in full.
from pathlib import Path

from milpkit_plugins.libraries.series import SeriesFormulation

FORMULATION = SeriesFormulation.load(Path(__file__).with_name("series.npz"))


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)
