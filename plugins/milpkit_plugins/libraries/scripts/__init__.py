"""A folder of the user's formulation code. It runs in a child process, and if model-written, in a sandbox."""

from milpkit_plugins.libraries.scripts.folder import Scripts
from milpkit_plugins.libraries.scripts.isolation import Limits
from milpkit_plugins.libraries.scripts.model_written import ModelWritten
from milpkit_plugins.libraries.scripts.script import Script

__all__ = ["Limits", "ModelWritten", "Script", "Scripts"]
