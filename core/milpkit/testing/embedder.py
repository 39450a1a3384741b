"""What every embedder must do."""

from dataclasses import replace

import numpy as np
import pytest

from milpkit.extension.protocols import Embedder
from milpkit.testing.instances import knapsack, odd_instances, set_cover
from milpkit.testing.suite import Suite


class EmbedderSuite(Suite):
    @pytest.fixture
    def embedder(self) -> Embedder:
        return self.make("embedder")

    def test_identity_is_text_that_use_does_not_change(self, embedder: Embedder) -> None:
        before = embedder.identity
        embedder.embed(set_cover(0))
        assert isinstance(before, str) and before
        assert embedder.identity == before

    def test_an_instance_always_gives_the_same_vector(self, embedder: Embedder) -> None:
        first = np.array(embedder.embed(set_cover(0, 300, 600)))
        embedder.embed(knapsack(0))
        np.testing.assert_array_equal(embedder.embed(set_cover(0, 300, 600)), first)

    def test_names_and_the_known_point_do_not_matter(self, embedder: Embedder) -> None:
        instance = set_cover(0)
        names = [f"route_{column}" for column in range(instance.size.variables)]
        renamed = replace(instance, column_names=names, point=None)
        np.testing.assert_array_equal(embedder.embed(renamed), embedder.embed(instance))

    def test_the_instance_is_left_unchanged(self, embedder: Embedder) -> None:
        instance = knapsack(0)
        embedder.embed(instance)
        assert instance.digest() == knapsack(0).digest()

    @pytest.mark.parametrize("case", odd_instances())
    def test_vectors_are_finite_and_of_one_length(self, embedder: Embedder, case: str) -> None:
        vector, usual = embedder.embed(odd_instances()[case]), embedder.embed(set_cover(0))
        assert isinstance(vector, np.ndarray)
        assert vector.shape == (usual.size,)
        assert np.isfinite(vector).all()

    def test_siblings_are_closer_than_strangers(self, embedder: Embedder) -> None:
        vectors = np.array([embedder.embed(i) for i in (set_cover(0), set_cover(1, 50, 90), knapsack(0))])
        cover, sibling, stranger = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        assert cover @ sibling > cover @ stranger
