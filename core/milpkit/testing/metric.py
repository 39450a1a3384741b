"""What every metric must do."""

import math

import pytest

from milpkit.extension.protocols import Metric
from milpkit.testing.instances import knapsack, odd_instances, set_cover
from milpkit.testing.suite import Suite

COVERS = tuple(set_cover(seed) for seed in range(8))
KNAPSACKS = tuple(knapsack(seed) for seed in range(3))
ROUNDING = 1e-6


class MetricSuite(Suite):
    @pytest.fixture
    def metric(self) -> Metric:
        return self.make("metric")

    def test_the_score_is_symmetric(self, metric: Metric) -> None:
        forward, backward = metric.compare(COVERS, KNAPSACKS), metric.compare(KNAPSACKS, COVERS)
        assert forward == pytest.approx(backward, abs=ROUNDING)

    def test_the_order_within_a_group_does_not_matter(self, metric: Metric) -> None:
        mixed = [*COVERS[:2], *KNAPSACKS]
        assert metric.compare(mixed, COVERS) == pytest.approx(
            metric.compare(mixed[::-1], COVERS), abs=ROUNDING
        )

    def test_siblings_score_higher_than_strangers(self, metric: Metric) -> None:
        assert metric.compare(COVERS[:4], COVERS[4:]) > metric.compare(COVERS[:4], KNAPSACKS)

    def test_an_instance_scores_one_with_itself(self, metric: Metric) -> None:
        assert metric.compare(COVERS[:1], COVERS[:1]) == pytest.approx(1, abs=ROUNDING)

    @pytest.mark.parametrize("case", odd_instances())
    def test_scores_are_finite_floats_up_to_one(self, metric: Metric, case: str) -> None:
        odd = [odd_instances()[case]]
        for score in (metric.compare(odd, odd), metric.compare(odd, COVERS)):
            assert isinstance(score, float)
            assert -math.inf < score <= 1 + ROUNDING
