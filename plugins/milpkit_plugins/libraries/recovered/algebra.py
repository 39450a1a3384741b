"""The model language under the path by which a recovered model's script imports it."""

from milpkit_plugins.algebra import *  # noqa: F403
