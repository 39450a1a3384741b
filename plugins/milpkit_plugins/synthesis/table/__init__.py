"""The model of a table: how its numbers change from file to file, and the next file's.

It knows only arrays, so that recovered models, series and variations share it.

domain      The sign, range and grid that every value keeps.
pool        The distribution of the values. A series enters it at shares that its files' factors give, a
            recovered model near a value with the same prediction, and a variation near the old value.
ties        What goes with what: regression, matching, analysis of variance and rank correlation.
variation   What a file's entries share, and what is each one's own.
laws        The ways in which entries vary that can be matched from file to file.
model       `DataModel`, which chooses among the laws.
latent      Spreads a run over the files.
"""

from .domain import Domain, grid_of, snap
from .model import DataModel
from .pool import Pool

__all__ = ["DataModel", "Domain", "Pool", "grid_of", "snap"]
