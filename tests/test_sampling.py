import numpy as np
import pytest

from milpkit import sampling


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("spread", [0, 0.5, 1.5])
def test_counts_have_the_mean_and_the_minimum_asked_for(rng, spread):
    counts = sampling.counts(rng, 50_000, 4.3, spread, least=2)
    assert counts.min() >= 2
    assert counts.mean() == pytest.approx(4.3, rel=0.02)


@pytest.mark.parametrize(("skew", "locality"), [(0, 0), (1, 0), (0, 1), (0.5, 0.5)])
def test_incidence_rows_have_their_lengths_without_repeats(rng, skew, locality):
    lengths = rng.integers(0, 25, 500)
    matrix = sampling.incidence(rng, lengths, 20, skew, locality).toarray()
    assert matrix.max() == 1
    assert (matrix.sum(axis=1) == np.minimum(lengths, 20)).all()


def test_full_locality_gives_consecutive_ones_and_skew_favours_the_first_columns(rng):
    lengths = np.full(1000, 4)
    assert (np.diff(sampling.incidence(rng, lengths, 50, locality=1).indices.reshape(-1, 4)) == 1).all()
    popularity = sampling.incidence(rng, lengths, 50, skew=1).sum(axis=0)
    assert popularity[:10].sum() > 3 * popularity[-10:].sum()


@pytest.mark.parametrize("density", [0.001, 0.05, 0.6, 1])
def test_membership_meets_its_density_and_minimums(rng, density):
    matrix = sampling.membership(rng, 200, 300, density, per_row=2).toarray()
    assert matrix.max() == 1
    assert matrix.sum(axis=1).min() >= 2
    assert matrix.sum(axis=0).min() >= 1
    assert matrix.mean() == pytest.approx(max(density, 700 / 60_000), rel=0.05)


def test_subsets_are_distinct_and_clipped_to_the_universe(rng):
    assert (np.diff(np.sort(sampling.subsets(rng, 100, 9, 5))) > 0).all()
    assert (np.sort(sampling.subsets(rng, 10, 3, 5)) == [0, 1, 2]).all()


def test_first_fit_returns_to_earlier_bins_and_respects_every_dimension():
    assert sampling.first_fit(np.array([6, 7, 4, 3, 5]), 10).tolist() == [0, 1, 0, 1, 2]
    assert sampling.first_fit(np.array([[1, 9], [1, 2], [9, 1]]), 10).tolist() == [0, 1, 0]
