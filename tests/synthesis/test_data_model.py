import numpy as np
import pytest

from milpkit_plugins.synthesis.table import DataModel, Domain, Pool, grid_of, snap

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def draws(model, rng, count=200, **options):
    return np.array([model.draw(rng, **options) for _ in range(count)])


def outside_span(lines, files):
    """The share of the lines' deviations that no mixture of the files gives."""
    basis, moves = (files - files.mean(axis=0)).T, (lines - files.mean(axis=0)).T
    rest = moves - basis @ np.linalg.lstsq(basis, moves, rcond=1e-8)[0]
    return np.linalg.norm(rest) / np.linalg.norm(moves)


@pytest.mark.parametrize(
    ("values", "step"),
    [
        ([3, 7, 12], 1),
        ([9.39, 0.79, 11.0], 0.01),
        ([120, -30, 0, np.inf, np.nan], 10),
        ([0.036 * k for k in (14, 36, 57, 18, 44, 23)], 0.036),
        ([6, 12], 1),
        ([np.pi, 1], 0),
        ([1e-9, 1], 0),
    ],
)
def test_grid(values, step):
    assert grid_of(np.array(values)) == step


def test_a_domain_keeps_sign_range_and_grid():
    domain = Domain.of(np.array([10, 40, 90]))
    assert domain.keep(np.array([-5, 44, 500])).tolist() == [10, 40, 90]
    assert domain.round(np.array([-5, 44, 503])).tolist() == [10, 40, 500]
    assert snap(np.array([0.2999]), 0.1).tolist() == [0.3]


def test_entries_keep_their_means_and_the_pooled_spread(rng):
    means = rng.uniform(50, 500, 100)
    files = (means * rng.lognormal(0, 0.1, (5, 100))).round()
    files[:, :10] = 7
    model = DataModel(files)
    made = draws(model, rng)
    assert model.kind == "anchored"
    assert model.describe() in ("by about 9%", "by about 10%")
    assert (made[:, :10] == 7).all()
    assert (made == made.round()).all()
    assert np.corrcoef(made.mean(axis=0)[10:], means[10:])[0, 1] > 0.98
    spreads = np.log(made[:, 10:]).std(axis=0)
    assert 0.06 < spreads.min() < spreads.max() < 0.14
    assert outside_span(made, files) > 0.9
    assert np.log(draws(model, rng, spread=2)[:, 10:]).std(axis=0).mean() == pytest.approx(0.2, rel=0.15)


def test_a_factor_common_to_a_file_stays_common(rng):
    factors = np.array([[0.9], [1.0], [1.1], [0.95], [1.05]])
    first, second = (DataModel((rng.uniform(5, 20, 50) * factors).round(2)) for _ in range(2))
    latents = rng.standard_normal((100, 5))
    made, other = (
        np.array([model.draw(rng, latent=latent) for latent in latents]) for model in (first, second)
    )
    assert "together" in first.describe()
    assert np.corrcoef(made.T).min() > 0.95
    assert np.corrcoef(made[:, 0], other[:, 0])[0, 1] > 0.95
    assert np.log(made).std(axis=0).mean() == pytest.approx(0.08, rel=0.25)


def test_a_blend_of_two_vectors_stays_one(rng):
    share = rng.random((5, 1))
    files = share * rng.uniform(10, 90, 60) + (1 - share) * rng.uniform(10, 90, 60)
    # Only the draws that the range cuts short leave the line.
    assert np.median([outside_span(line[None], files) for line in draws(DataModel(files), rng)]) < 1e-3


def test_new_periods_get_factors_of_their_own(rng):
    period, customer = np.divmod(np.arange(8 * 30), 30)
    files = rng.uniform(50, 99, 30)[customer] * rng.lognormal(0, 0.2, (5, 8))[:, period]
    model = DataModel(files * rng.lognormal(0, 0.03, files.shape), [period, customer])
    periods, customers = np.divmod(np.arange(16 * 30), 30)
    made = np.log(draws(model, rng, donors=np.arange(16 * 30) % 240, axes=[periods, customers]))
    correlation = np.corrcoef(made.T)
    assert correlation[0, 1:30].mean() > 0.8
    assert correlation[0, 240:270].mean() < 0.4


def test_fresh_values_come_from_the_pool(rng):
    files = rng.integers(1, 101, (5, 120)).astype(float)
    files[:2, 80:] = np.nan
    model = DataModel(files)
    made = draws(model, rng)
    assert model.kind == "pooled"
    assert (made.min(), made.max()) == (1, 100)
    assert made.mean(axis=0).std() < 4
    assert made.std() == pytest.approx(29, rel=0.1)


def test_coin_flips_that_agreed_by_chance_vary_too(rng):
    model = DataModel(rng.integers(0, 2, (5, 400)))
    assert model.varies.all()
    assert draws(model, rng).mean() == pytest.approx(0.5, abs=0.03)


def test_usual_values_zeros_and_infinities_keep_their_shares(rng):
    usual = rng.integers(1000, 90000, 200)
    files = np.where(rng.random((5, 200)) < 0.6, usual, (usual * rng.uniform(0.5, 1.5, (5, 200))).round())
    files = np.select([rng.random(files.shape) < 0.05, rng.random(files.shape) < 0.05], [0, np.inf], files)
    model = DataModel(files)
    made = draws(model, rng)
    assert model.kind == "occasional"
    for value in (usual, 0, np.inf):
        assert (made == value).mean() == pytest.approx((files == value).mean(), rel=0.2)


def test_smooth_curves_stay_smooth(rng):
    files = 200 + np.linspace(0, 300, 96) + np.cumsum(rng.normal(0, 3, (5, 96)), axis=1)
    steps = np.diff(draws(DataModel(files), rng), axis=1).std()
    assert steps < 2 * np.diff(files, axis=1).std()


def test_each_profile_stays_within_its_own_range_and_as_smooth(rng):
    farm, wave = np.repeat([0, 1], 48), np.sin(np.arange(96) / 8 + rng.uniform(0, 7, (5, 1)))
    files = np.where(farm, 350 + 350 * wave, (20 + 10 * wave + rng.normal(0, 6, (5, 96))).clip(0, 30)).round(
        1
    )
    made = draws(DataModel(files, [farm], smooth=True, profiles=farm), rng)
    assert made[:, :48].max() == 30 and made[:, 48:].max() <= 700
    steps = [abs(np.diff(lines[:, 48:])).mean() for lines in (made, files)]
    assert steps[0] < 2.5 * steps[1]


def test_one_file_is_enough(rng):
    file = np.append(rng.integers(10, 99, 50) * 10.0, [0, np.inf])
    made = draws(DataModel([file]), rng)
    assert (made[:, -2:] == [0, np.inf]).all()
    assert (made[:, :-2] % 10 == 0).all()
    assert 0.7 < (made != file).mean() < 1
    assert DataModel([[4, 4, 4]]).kind == "fixed"


def test_afresh_forgets_who_had_which_value(rng):
    means = rng.uniform(50, 500, 200)
    made = draws(DataModel(means * rng.lognormal(0, 0.05, (5, 200)), afresh=True), rng)
    assert abs(np.corrcoef(made.mean(axis=0), means)[0, 1]) < 0.25


def test_any_small_table_draws_values_of_its_own_kind(rng):
    for _ in range(150):
        shape = rng.integers(1, 7), rng.integers(1, 12)
        choices = rng.choice([0, 1, 2, 5, 30, 700, -3, np.inf], rng.integers(1, 6))
        files = rng.choice(choices, shape) * rng.integers(1, rng.choice([2, 9]), shape[rng.integers(2) :])
        files[1:][rng.random(shape)[1:] < rng.choice([0, 0.5])] = np.nan
        model = DataModel(files, [rng.integers(0, 3, shape[1])], afresh=rng.random() < 0.2)
        made = model.draw(rng, rng.integers(0, shape[1], 20), spread=rng.choice([0, 1, 3]))
        assert (made == made.round()).all(), files
        assert made.min() >= 0 or np.nanmin(files) < 0, files
        assert made.all() or (files == 0).any(), files
        assert np.isfinite(made).all() or np.isinf(files).any(), files
        assert model.describe()


def test_a_pool_has_new_values_only_between_those_seen_once_in_a_class(rng):
    values = np.array([10, 10, 20, 20, 0, np.inf, -3.5, 1.5, 2.25, 7])
    pool = Pool(values, np.array([0] * 4 + [1] * 6))
    levels, others = (pool.at(rng.random(500), like) for like in (0, 9))
    assert set(levels) == {10, 20}
    new = others[~np.isin(others, values)]
    assert len(new) > 100 and ((new > 1.5) & (new < 7) & (new == new.round(2))).all()


def test_a_jitter_keeps_the_distribution_and_turns_no_cost_into_a_penalty(rng):
    values = np.append(rng.uniform(50, 99, 1500), rng.uniform(1e6, 2e6, 500))
    moved = Pool(values).jittered(rng.standard_normal(2000), 0.2, rng)
    assert ((moved > 1e3) == (values > 1e3)).all() and (moved != values).mean() > 0.75
    assert np.percentile(moved, [10, 40, 70]) == pytest.approx(np.percentile(values, [10, 40, 70]), rel=0.03)
