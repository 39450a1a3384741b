"""The checker passes further files of the targets' model, and finds each kind of spoilt one."""

from dataclasses import replace

import numpy as np
import pytest
from checked_models import depots, knapsacks, lots, plants, schedule, tour, transport, unnamed
from toy_library import cover

import milpkit
from milpkit_plugins.checks.checker import Checker
from milpkit_plugins.checks.novelty import Novelty
from milpkit_plugins.structure.selection import shuffled


def learnt(model, files=5):
    return Checker([model(seed) for seed in range(files)])


def broken(checker, instance, changes=()):
    return [fact.words for fact in checker.broken([instance], changes)]


def reordered(instance):
    return unnamed(shuffled(replace(instance, point=instance.lower), np.random.default_rng(0)))


@pytest.mark.parametrize(
    ("model", "spoilt", "words"),
    [
        (transport, {"free_big_m": True}, "often equals"),
        (schedule, {"two_durations": True}, "equals the largest right-hand side"),
        (plants, {"swapped": True}, "is at most"),
        (plants, {"free_costs": True}, "along a curve"),
        (plants, {"forked": True}, "the number of rows like ramp"),
        (knapsacks, {"share": None}, "is 0.5 times the total coefficient"),
        (depots, {"big_m": 17}, "big-M"),
        (lots, {"loose": True}, "sum or difference"),
        (tour, {"symmetric": False}, "symmetric"),
    ],
)
def test_a_real_file_passes_and_a_spoilt_one_does_not_in_any_order(model, spoilt, words):
    checker = learnt(model)
    for seed in (10, 11, 12):
        assert broken(checker, model(seed)) == broken(checker, reordered(model(seed))) == []
    for instance in (model(10, **spoilt), reordered(model(10, **spoilt))):
        assert any(words in fact for fact in broken(checker, instance))


def test_rows_may_be_stated_either_way_round():
    instance = transport(9)
    turned = replace(
        instance, matrix=-instance.matrix, row_lower=-instance.row_upper, row_upper=-instance.row_lower
    )
    assert broken(learnt(transport), replace(turned, cost=-instance.cost, sense="max")) == []


def test_another_size_lifts_counts_but_not_ties():
    checker = learnt(depots)
    assert broken(checker, depots(9, customers=40, count=12), ["size"]) == []
    assert "big-M" in broken(checker, depots(9, customers=40, count=12, big_m=17), ["size"])[0]


def fleet(seed, units=9, periods=12):
    """A few terms make the demand rows as short as those that join a unit's own variables."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    output, on = model.continuous((periods, units), name="output"), model.binary((periods, units), name="on")
    model.minimize(output.sum() + on.sum())
    model.add(output <= rng.integers(40, 400, units) * on, name="most")
    model.add(output[1:] - output[:-1] <= 150, name="ramp")
    model.add(output.sum(axis=1) == 30, name="demand")
    return model.build()


def adverts(seed, brands=12, weeks=8):
    """Two tables share a kind of row. One repeats for each brand, and the other for each week."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    spots = model.continuous((brands, weeks), name="spots")
    model.maximize(spots.sum())
    model.add(spots @ rng.uniform(80, 400, weeks) <= 900, name="budget")
    model.add(rng.uniform(15, 45, brands) @ spots <= 900, name="airtime")
    return model.build()


@pytest.mark.parametrize(("model", "sizes"), [(fleet, (3, 12)), (adverts, (7, 13))])
def test_a_real_file_of_another_size_passes(model, sizes):
    assert broken(learnt(model), model(9, *sizes), ["size"]) == []


def test_a_cap_gives_way_to_data_that_the_user_sets():
    checker, instance = learnt(transport), transport(9)
    dearer = replace(instance, cost=20 * instance.cost)
    assert "is at most" in broken(checker, dearer)[0] and broken(checker, dearer, ["data"]) == []


def test_another_model_and_a_missing_family_are_found():
    checker, instance = learnt(transport), transport(9)
    kept = np.array([not name.startswith("supply") for name in instance.row_names])
    sides = {name: getattr(instance, name)[kept] for name in ("row_lower", "row_upper")}
    assert broken(checker, replace(instance, matrix=instance.matrix[kept], row_names=None, **sides))
    assert broken(checker, plants(0))


def test_one_target_gives_only_facts_with_many_witnesses():
    checker = learnt(plants, files=1)
    assert [broken(checker, plants(seed)) for seed in (10, 11, 12)] == [[], [], []]
    assert broken(checker, plants(10, forked=True))


def test_models_without_rows_or_with_odd_ones_are_no_trouble():
    model = milpkit.Model()
    model.minimize(model.binary(3).sum())
    instance = transport(0)
    free = np.arange(len(instance.row_upper)) % 3
    odd = replace(instance, row_lower=np.where(free, -np.inf, -5), row_upper=np.where(free == 1, np.inf, 500))
    for target in (model.build(), odd):
        assert broken(Checker([target]), target) == []
        assert broken(learnt(transport), target)


def test_overlap_sees_through_order_and_small_changes():
    targets = [cover.build({}, seed) for seed in range(5)]
    novelty, first = Novelty(targets), targets[0]
    repriced = replace(first, cost=first.cost[::-1])
    assert novelty.shared([reordered(first)]).generated == 1
    assert novelty.shared([repriced]).is_near_copy
    assert not novelty.shared([cover.build({}, 9)]).is_near_copy


def test_the_next_file_of_a_series_is_no_near_copy():
    def day(seed):
        return replace(knapsacks(0), cost=knapsacks(seed).cost)

    shared = Novelty([day(seed) for seed in range(5)]).shared([day(9)])
    assert shared.generated > 0.8 and not shared.is_near_copy


def test_prices_that_are_cut_loose_from_their_bundles_are_found():
    auctions = [milpkit.library_show("combinatorial-auction-arbitrary").build({}, seed) for seed in range(8)]
    checker, rng = Checker(auctions[:5]), np.random.default_rng(0)
    for auction in auctions[5:]:
        assert broken(checker, auction) == []
        assert "closely follows" in broken(checker, replace(auction, cost=rng.permutation(auction.cost)))[0]


def test_a_curve_that_all_targets_share_is_kept_unless_the_data_are_changed():
    checker, instance = learnt(plants), plants(10)
    dearer = replace(instance, cost=np.where(instance.integral, instance.cost + 1, instance.cost))
    assert "same curve" in broken(checker, dearer)[0]
    assert broken(checker, dearer, ["data"]) == []
