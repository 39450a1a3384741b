import pytest
import toy_library

import milpkit
from milpkit.registry import installed


@pytest.fixture(autouse=True)
def _toys():
    milpkit.register(toy_library)
    yield
    installed.cache_clear()
