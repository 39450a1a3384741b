"""A folder of the user's own formulation code. It runs that code, in a child process but in no sandbox."""

from milpkit_plugins.libraries.scripts.folder import Scripts
from milpkit_plugins.libraries.scripts.isolation import Limits
from milpkit_plugins.libraries.scripts.script import Script

__all__ = ["Limits", "Script", "Scripts"]
