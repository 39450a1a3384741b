import warnings

import pytest
from scripted_endpoint import scripted_endpoint

from milpkit_plugins.libraries.scripts.sandbox import NoSandbox, require_sandbox


@pytest.fixture
def sandbox(monkeypatch):
    monkeypatch.delenv("MILPKIT_SANDBOX", raising=False)
    try:
        require_sandbox()
    except NoSandbox as error:
        warnings.warn(f"Tests of model-written code are skipped: {error}", stacklevel=1)
        pytest.skip(f"This machine cannot run bubblewrap: {error}")


@pytest.fixture
def endpoint(monkeypatch):
    pytest.importorskip("openai", reason="needs the llm extra")
    monkeypatch.setenv("OPENAI_API_KEY", "key-for-the-test")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with scripted_endpoint() as server:
        yield server
