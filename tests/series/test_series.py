import io
import json
import logging
import runpy
from dataclasses import replace

import numpy as np
import pytest
from scipy import special

import milpkit
from milpkit import Instance, MilpkitError, Toolkit
from milpkit.testing import LibrarySuite
from milpkit_plugins.libraries.series import Series, SeriesFormulation
from milpkit_plugins.synthesis.table.latent import draw_latent, main_direction

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SITES, CUSTOMERS = 4, 30
PAIRS = SITES * CUSTOMERS


def model(matrix, row_lower, row_upper, cost, upper=1, integral=True, lower=0, **more):
    rows, columns = np.shape(matrix)
    sides = (np.full(rows, side, float) for side in (row_lower, row_upper))
    bounds = (np.full(columns, bound, float) for bound in (lower, upper))
    return Instance(matrix, *sides, *bounds, np.full(columns, integral), cost, **more)


def depots(day):
    """Share[customer, site], then open[site]. A share costs the day's demand times a distance, in cents."""
    lasting, rng = np.random.default_rng(99), np.random.default_rng(day)
    distance = lasting.uniform(1, 9, (CUSTOMERS, SITES))
    demand = (lasting.uniform(40, 200, CUSTOMERS) * rng.lognormal(0, 0.2, CUSTOMERS)).round()
    served = np.hstack([np.kron(np.eye(CUSTOMERS), np.ones(SITES)), np.zeros((CUSTOMERS, SITES))])
    loads = np.hstack([np.kron(demand, np.eye(SITES)), -2000 * np.eye(SITES)])
    return model(
        np.vstack([served, loads, np.zeros(PAIRS + SITES)]),
        np.append(np.ones(CUSTOMERS), np.full(SITES + 1, -np.inf)),
        np.append(np.ones(CUSTOMERS), np.zeros(SITES + 1)),
        -np.append((demand[:, None] * distance).round(2), [900, 700, 800, 650]),
        integral=np.arange(PAIRS + SITES) >= PAIRS,
        sense="max",
        offset=5.0,
        row_names=[f"row_{n}" for n in range(CUSTOMERS + SITES + 1)],
        column_names=[f"x_{n}" for n in range(PAIRS + SITES)],
    )


def test_a_few_seeds_span_light_and_heavy_days_evenly():
    direction = main_direction(np.outer([3, 1, 4, 2, 5], np.arange(1, 9)))
    assert abs(direction) == pytest.approx(np.array([0, 2, 1, 1, 2]) / 10**0.5)
    for first in (0, 12345, 2**40):
        latents = [draw_latent(np.random.default_rng(seed), direction) for seed in range(first, first + 13)]
        assert np.diff(np.sort(special.ndtr(latents @ direction))).max() < 0.1
    shared = np.random.default_rng(0)
    assert np.std([draw_latent(shared, direction) @ direction for _ in range(99)]) == pytest.approx(
        1, abs=0.2
    )


def knapsacks(seed, items=40, **changes):
    rng = np.random.default_rng(99)
    base = model(rng.integers(1, 50, (3, items)), -np.inf, 400, rng.integers(1, 99, items), sense="max")
    return replace(base, **{name: draw(np.random.default_rng(seed)) for name, draw in changes.items()})


def tailored(targets):
    [formulation] = Series(10, Toolkit().load_solver()).tailor(targets)
    return formulation


def drawn(formulation, count=10, **parameters):
    instances = [formulation.build(parameters, seed) for seed in range(count)]
    assert all(instance.is_feasible(instance.point) for instance in instances)
    return instances


def demands(instance):
    return instance.matrix.toarray()[CUSTOMERS:-1, :PAIRS].sum(axis=0).reshape(CUSTOMERS, SITES)


@pytest.fixture(scope="module")
def days():
    return [depots(day) for day in range(5)]


class TestSuite(LibrarySuite):
    name = "series"

    @pytest.fixture
    def targets(self, days):
        return days


def test_only_what_varies_changes_and_ties_hold(days):
    formulation, first = tailored(days), days[0]
    assert formulation.models_targets and not formulation.explained
    assert "120 coefficients vary, by about" in formulation.description
    assert "120 costs follow from those; all else is fixed" in formulation.description
    distance = first.cost[:PAIRS] / demands(first).ravel()
    for instance in drawn(formulation):
        assert (instance.row_names, instance.column_names) == (first.row_names, first.column_names)
        assert (instance.sense, instance.offset, instance.size) == ("max", 5, first.size)
        assert (instance.cost[PAIRS:] == first.cost[PAIRS:]).all()
        demand = demands(instance)
        assert (demand == demand[:, :1].round()).all()
        assert min((demand != demands(day)).mean() for day in days) > 0.8
        assert instance.cost[:PAIRS] == pytest.approx(distance * demand.ravel(), abs=0.03)
        assert (instance.cost == instance.cost.round(2)).all()


def test_spread_widens_the_variation(days):
    formulation = tailored(days)
    logs = (np.log([demands(i)[:, 0] for i in drawn(formulation, 20, spread=s)]) for s in (0.5, 1.5))
    assert [lines.std(axis=0).mean() for lines in logs] == pytest.approx([0.1, 0.3], rel=0.25)


def test_targets_line_up_by_name_or_else_by_position(days):
    rng, day = np.random.default_rng(0), days[1]
    rows, columns = rng.permutation(day.size.constraints), rng.permutation(day.size.variables)
    shuffled = replace(
        day,
        matrix=day.matrix[rows][:, columns],
        **{name: np.array(getattr(day, name))[rows] for name in ("row_lower", "row_upper", "row_names")},
        **{name: np.array(getattr(day, name))[columns] for name in ("cost", "integral", "column_names")},
    )
    nameless = replace(days[2], row_names=None, column_names=None)
    assert tailored([days[0], shuffled, nameless, *days[3:]]).content_key() == tailored(days).content_key()


def test_multiples_and_offsets_hold_on_the_grid():
    def target(seed):
        need = np.random.default_rng(seed).integers(100, 900, 20)
        return model(np.eye(20), 2 * need, 2 * need + 50, 3 * need, upper=5000 - need)

    for instance in drawn(tailored([target(seed) for seed in range(5)])):
        need = instance.cost / 3
        assert (need == need.round()).all()
        assert (instance.row_lower == 2 * need).all()
        assert (instance.row_upper == 2 * need + 50).all()
        assert (instance.upper == 5000 - need).all()


def test_coin_flips_that_agree_by_chance_are_not_tied():
    def target(seed):
        present = np.random.default_rng(seed).integers(0, 2, 300)
        return model(np.kron(np.eye(300), np.ones(2)), present, present, np.arange(600))

    formulation = tailored([target(seed) for seed in range(5)])
    assert "300 right-hand sides vary, afresh in each file, between 0 and 1" in formulation.description
    instances = drawn(formulation, 24)
    assert all((instance.row_lower == instance.row_upper).all() for instance in instances)
    assert np.unique([instance.row_lower for instance in instances], axis=1).shape[1] == 300


def test_variables_are_fixed_only_where_the_targets_fix_them():
    plan = np.random.default_rng(0).integers(0, 4, 200)

    def target(seed):
        fixed = np.random.default_rng(seed).random(200) < 0.4
        ends = np.where(fixed, plan, 0), np.where(fixed, plan, 3)
        return model(np.ones((1, 200)), 0, 500, np.arange(200), lower=ends[0], upper=ends[1])

    instances = drawn(tailored([target(seed) for seed in range(5)]))
    for instance in instances:
        fixed = instance.lower == instance.upper
        assert (instance.lower == np.where(fixed, plan, 0)).all()
        assert (instance.upper == np.where(fixed, plan, 3)).all()
    assert np.mean([i.lower == i.upper for i in instances]) == pytest.approx(0.4, abs=0.06)


def test_a_broken_balance_is_mended_on_the_grid():
    def transport(seed):
        flows = 10 * np.random.default_rng(seed).integers(1, 60, (6, 9))
        sums = np.vstack([np.kron(np.eye(6), np.ones(9)), np.kron(np.ones(6), np.eye(9))])
        sides = sums @ flows.ravel()
        return model(sums, sides, sides, np.arange(54) % 7, upper=np.inf)

    targets = [transport(seed) for seed in range(5)]
    for instance in drawn(tailored(targets), 4):
        assert instance.row_lower[:6].sum() == instance.row_upper[6:].sum()
        assert (instance.row_lower % 10 == 0).all()
        assert min((instance.row_lower != target.row_lower).mean() for target in targets) > 0.5


def test_a_draw_with_no_integer_point_is_mended():
    def target(seed):
        # Only three of each row's whole numbers can be reached.
        sides = np.random.default_rng(seed).choice([101, 203, 304], 12) + 7 * np.arange(12) * 1000
        rows = np.hstack([np.kron(np.eye(12), [101, 203]), 7000 * np.arange(12)[:, None]])
        return model(rows, sides, sides, np.ones(25), lower=np.arange(25) == 24)

    drawn(tailored([target(seed) for seed in range(5)]), 2)


def test_coefficients_may_happen_to_be_zero():
    targets = [knapsacks(seed, matrix=lambda rng: rng.integers(0, 20, (3, 40))) for seed in range(5)]
    sizes = [instance.size.nonzeros for instance in drawn(tailored(targets))]
    assert np.mean(sizes) == pytest.approx(0.95 * 120, abs=4)


def test_relations_that_are_lost_lower_the_claim(caplog):
    def matching(seed):
        """Each left point has a right one beside it, which independent costs know nothing of."""
        rng = np.random.default_rng(seed)
        left = rng.uniform(0, 100, 15)
        sums = np.vstack([np.kron(np.eye(15), np.ones(15)), np.kron(np.ones(15), np.eye(15))])
        return model(sums, 1, 1, abs(left[:, None] - rng.permutation(left) - rng.random(15)).ravel())

    assert not tailored([matching(seed) for seed in range(5)]).models_targets
    assert "other LP bounds" in caplog.text
    assert tailored([knapsacks(s, cost=lambda rng: rng.integers(1, 99, 40)) for s in range(5)]).models_targets


def swapping(rng):
    """A tenth of the nonzeros are in rows that pair other items each time."""
    return np.vstack([np.ones((2, 40)), rng.permutation(np.arange(40) < 8)])


@pytest.mark.parametrize(
    ("targets", "reason"),
    [
        ([knapsacks(0)], "two or more"),
        ([knapsacks(0), knapsacks(0)], "same numbers"),
        ([knapsacks(0), knapsacks(0, items=41)], "numbers of variables"),
        ([knapsacks(0), replace(knapsacks(0), sense="min")], "maximise"),
        ([knapsacks(s, integral=lambda rng: rng.random(40) < 0.5) for s in range(2)], "integers"),
        ([knapsacks(s, matrix=lambda rng: rng.random((3, 40)) < 0.3) for s in range(2)], "same places"),
        ([knapsacks(s, matrix=swapping) for s in range(2)], "different variables from file to file"),
        ([knapsacks(s, row_upper=lambda rng: -rng.random(3)) for s in range(2)], "feasible point"),
    ],
)
def test_declines_with_a_reason(targets, reason):
    with pytest.raises(MilpkitError, match=reason):
        tailored(targets).build()


def test_a_stored_series_is_versioned_and_checked(days, tmp_path):
    content, path = tailored(days).attachments()["series.npz"], tmp_path / "series.npz"
    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
    assert arrays["version"] == 1
    np.savez(path, **arrays | {"version": 2})
    with pytest.raises(MilpkitError, match="Upgrade milpkit"):
        SeriesFormulation.load(path)
    path.write_bytes(content[:200])
    with pytest.raises(MilpkitError, match="cannot be read"):
        SeriesFormulation.load(path)


def test_generate_finds_a_series_by_default(days, tmp_path, caplog):
    files = [tmp_path / f"{number}.mps" for number in range(5)]
    for day, file in zip(days, files, strict=True):
        milpkit.write(replace(day, row_names=None, column_names=None), file)
    with caplog.at_level(logging.INFO, "milpkit"):
        milpkit.generate(files, count=2, out=tmp_path / "out", jobs=1)
    assert "120 coefficients vary" in caplog.text
    entry = json.loads((tmp_path / "out/manifest.jsonl").read_text().splitlines()[0])
    stored = runpy.run_path(str(tmp_path / "out/formulation.py"))["FORMULATION"]
    assert stored.name == "series"
    assert stored.build(entry["parameters"], entry["seed"]).digest() == entry["digest"]


@pytest.mark.parametrize(
    ("libraries", "wish", "chosen"),
    [
        (["series", "derived"], {"scale": 2}, "derived"),
        (["series", "derived"], {"resizing": True}, "derived"),
        (["series"], {"resizing": True}, "series"),
    ],
)
def test_other_sizes_are_left_to_other_libraries(libraries, wish, chosen):
    targets = [knapsacks(seed, cost=lambda rng: rng.integers(1, 99, 40)) for seed in range(3)]
    toolkit = Toolkit(library=libraries)
    plan = toolkit.make("planner", "default").plan(milpkit.PlanRequest(targets, toolkit, **wish))
    assert plan.formulation.name == chosen
