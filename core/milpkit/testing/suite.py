"""What the suites share."""

from collections.abc import Mapping
from typing import Any, ClassVar

import pytest

from milpkit.extension.toolkit import Toolkit


class Suite:
    name: ClassVar[str] = ""
    """The plugin, as on the command line."""
    options: ClassVar[Mapping[str, Any]] = {}
    """Its options, as for `-O`."""
    uses: ClassVar[Mapping[str, str]] = {}
    """The plugins that it uses, by kind, where the defaults will not do."""

    def make(self, kind: str, **arguments: Any) -> Any:
        if not self.name:
            pytest.fail(f"Set {type(self).__name__}.name, or override the `{kind}` fixture.")
        chosen: dict[str, Any] = {**self.uses, kind: self.name}
        return Toolkit(**chosen, options=self.options).check().make(kind, self.name, **arguments)
