"""A folder of the user's formulation code. It runs in a child process, and if model-written, in a sandbox."""

from milpkit_plugins.libraries.scripts.folder import Scripts
from milpkit_plugins.libraries.scripts.isolation import ScriptLimits
from milpkit_plugins.libraries.scripts.model_written import ModelWritten
from milpkit_plugins.libraries.scripts.script import Script

Limits = ScriptLimits  # The name by which stored scripts import it.

__all__ = ["ModelWritten", "Script", "ScriptLimits", "Scripts"]
