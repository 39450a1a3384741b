"""A baseline after ACM-MILP (Guo et al., 2024): a graph VAE redraws groups of a target's rows."""

from milpkit_plugins.libraries.acm_milp.library import AcmMilp, Redrawn

__all__ = ["AcmMilp", "Redrawn"]
