import numpy as np
import pytest
import toy_library
from toy_library import cover, knapsacks, lots

import milpkit
from milpkit import MilpkitError, Toolkit, formulation
from milpkit_plugins.index import build, store

pytestmark = pytest.mark.usefixtures("toys")
TOOLKIT = Toolkit(embedder="profile", library="toys")


@pytest.fixture(autouse=True)
def sampled(monkeypatch, tmp_path):
    """The names of the formulations sampled, starting from an empty cache."""
    monkeypatch.setenv("MILPKIT_CACHE", str(tmp_path / "cache"))
    names, sample = [], build.sample
    monkeypatch.setattr(build, "sample", lambda toolkit, f: names.append(f.name) or sample(toolkit, f))
    return names


def offer(monkeypatch, *formulations):
    monkeypatch.setattr(toy_library.Toys, "formulations", lambda self, targets=(): formulations)


def test_only_new_formulations_are_sampled(monkeypatch, sampled):
    offer(monkeypatch, cover)
    (first,), _ = build.load_index(TOOLKIT)
    offer(monkeypatch, cover, lots)
    (again, _), _ = build.load_index(TOOLKIT)
    assert sampled == ["toy-cover", "toy-lots"]
    assert np.array_equal(first.samples.vectors, again.samples.vectors)


def test_a_cache_that_cannot_be_written_costs_one_warning(monkeypatch, tmp_path, caplog):
    (tmp_path / "cache").write_text("A file in the folder's place is unwritable even for root.")
    offer(monkeypatch, formulation("broken")(lambda rng: 1 / 0), cover, lots)
    result = milpkit.library_index("toys", embedder="profile")
    assert (result["indexed"], list(result["failed"])) == (2, ["broken"])
    assert caplog.text.count("index was not saved") == 1


def test_a_failure_is_reported_skipped_and_retried_on_request(monkeypatch, sampled, caplog):
    offer(monkeypatch, formulation("broken")(lambda rng: 1 / 0), cover)
    for retry in (False, False, True):
        result = milpkit.library_index("toys", embedder="profile", retry=retry)
        assert result == {"indexed": 1, "failed": {"broken": "ZeroDivisionError: division by zero"}}
    assert sampled == ["broken", "toy-cover", "broken"]
    assert "Skipping broken" in caplog.text


def test_a_shipped_index_serves_its_embedder_alone(monkeypatch, sampled, tmp_path):
    path = tmp_path / "index.npz"
    milpkit.library_index("toys", embedder="profile", out=path)
    monkeypatch.setenv("MILPKIT_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr(toy_library.Toys, "index_file", path, raising=False)
    entries, _ = build.load_index(TOOLKIT)
    assert len(sampled) == 3
    samples = entries[1].samples
    rebuilt = milpkit.signature(knapsacks.build(samples.parameters[5], 5))
    assert samples.structure_likeness(rebuilt)[5] == pytest.approx(1, abs=1e-3)
    assert store.read_index(path, "another embedder") == {}


def test_a_damaged_or_newer_index_says_so(monkeypatch, tmp_path):
    path = tmp_path / "index.npz"
    with monkeypatch.context() as patch:
        patch.setattr(store, "INDEX_VERSION", 99)
        milpkit.library_index("toys", embedder="profile", out=path)
    with pytest.raises(MilpkitError, match="format 99"):
        store.read_index(path, "any")
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(MilpkitError, match="damaged"):
        store.read_index(path, "any")
