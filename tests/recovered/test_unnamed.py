"""Recovery from the matrix, for files whose names only count, are cut short or are coded."""

import hashlib
import re
from dataclasses import replace
from itertools import chain, combinations, repeat

import numpy as np
import pytest

import milpkit
from milpkit_plugins.algebra import flatten
from milpkit_plugins.checks.novelty import Novelty, Shared
from milpkit_plugins.libraries.recovered import Recovered, Recovering
from milpkit_plugins.libraries.recovered.words import with_borrowed_words
from milpkit_plugins.recovery.decisions import Decisions
from milpkit_plugins.recovery.labellers.matrix import from_matrix
from milpkit_plugins.recovery.proof import difference
from milpkit_plugins.recovery.recovery import recover_model
from milpkit_plugins.recovery.stack import Stack
from milpkit_plugins.structure import PATTERN
from milpkit_plugins.structure.hashing import colour, grouped
from milpkit_plugins.structure.selection import keep_columns

NO_PROBES = {"planner.probe_seconds": 0}


def planning(seed, items=4, periods=12, order=None):
    """Lot sizing, whose items last from file to file and may be listed in another `order`."""
    rng, order = np.random.default_rng(seed), order or range(items)
    holding, setup = (np.random.default_rng(k).integers(2, 90, 9)[order, None] for k in (1, 2))
    demand = rng.integers(1, 30, (items, periods))
    model = milpkit.Model()
    make, stock = (model.continuous((items, periods), name=name) for name in ("make", "stock"))
    is_on = model.binary((items, periods), name="on")
    model.minimize((holding * stock).sum() + (setup * is_on).sum())
    model.add(make[:, 0] - stock[:, 0] == demand[:, 0], name="first")
    model.add(stock[:, :-1] + make[:, 1:] - stock[:, 1:] == demand[:, 1:], name="balance")
    model.add(make <= 100 * is_on, name="link")
    model.add(make.sum(axis=0) <= 40 * items, name="capacity")
    return model.build()


def builtin(name, seed=0, **values):
    return milpkit.library_show(name).build(values, seed)


def counted(instance):
    columns, rows = range(instance.size.variables), range(instance.size.constraints)
    return replace(instance, column_names=[f"C{j}" for j in columns], row_names=[f"R{i}" for i in rows])


def in_order(instance, order):
    columns = np.arange(instance.size.variables)
    if order == "alphabetical":
        columns = np.argsort(instance.column_names)
    elif order == "first use":
        columns = np.array(list(dict.fromkeys([*np.flatnonzero(instance.cost), *instance.matrix.indices])))
    elif order == "random":
        columns = np.random.default_rng(0).permutation(columns)
    return keep_columns(instance, columns)


def labels_by_family(targets):
    """For each family that the matrix shows, its true name, and the true and the inferred labels."""
    keys = [re.findall(r"\w+", name) for target in targets for name in target.column_names]
    for family in from_matrix(Stack(list(map(counted, targets)))).variables:
        [name] = {keys[j][0] for j in family.members}
        yield name, family, np.array([keys[j][1:] for j in family.members], int).T


def divisions(axes, file):
    return {grouped(colour(file, axis)).tobytes() for axis in axes if np.ptp(axis)}


@pytest.mark.parametrize("order", ["model", "alphabetical", "first use", "random"])
@pytest.mark.parametrize("sizes", [[(4, 12)], [(4, 12), (3, 14), (5, 11)]])
def test_families_and_indices_are_found_in_any_order_and_at_any_sizes(order, sizes):
    found = list(labels_by_family([in_order(planning(k, *size), order) for k, size in enumerate(sizes)]))
    assert sorted(name for name, _, _ in found) == ["make", "on", "stock"]
    for _, family, true in found:
        assert divisions(family.labels, family.file) == divisions(true, family.file)
        # The periods are numbered along their chain, whose direction only the order can show.
        first = family.file == 0
        agreement = [np.corrcoef(axis[first], true[1][first])[0, 1] for axis in family.labels]
        assert max(np.abs(agreement) if order == "random" else agreement) == pytest.approx(1)


def test_the_rows_that_a_job_occupies_show_its_start():
    [(_, family, true)] = labels_by_family([in_order(builtin("machine-scheduling", jobs=6), "alphabetical")])
    assert divisions(family.labels, family.file) == divisions(true, family.file)


def with_backlog(rng, model):
    make, stock, late = (model.continuous((4, 9), name=name) for name in ("make", "stock", "late"))
    model.minimize((rng.integers(1, 9, (4, 1)) * stock).sum() + (20 * late).sum())
    net, demand = stock - late, rng.integers(1, 30, (4, 9))
    model.add(make[:, 0] - net[:, 0] == demand[:, 0])
    model.add(net[:, :-1] + make[:, 1:] - net[:, 1:] == demand[:, 1:])
    model.add(make.sum(axis=0) <= 90)


def with_makespan(rng, model):
    start, end = model.continuous((5, 4), name="start"), model.continuous(1, name="end")
    a, b = np.triu_indices(5, 1)
    first, length = model.binary((10, 4), name="first"), rng.integers(1, 30, (5, 4))
    model.minimize(end.sum())
    model.add(start[:, 1:] - start[:, :-1] >= length[:, :-1])
    model.add(end - start[:, -1] >= length[:, -1])
    model.add(start[b] - start[a] + 500 * first >= length[a])
    model.add(start[a] - start[b] - 500 * first >= length[b] - 500)


def with_components(rng, model):
    make, stock = (model.continuous((7, 8), name=name) for name in ("make", "stock"))
    model.minimize((rng.integers(1, 9, (7, 1)) * stock).sum())
    for item, users in enumerate([[], [], [0], [0, 1], [1], [2, 3], [3, 4]]):
        net, demand = make[item] - stock[item], rng.integers(1, 30, 8) * (not users)
        for user in users:
            net = net - int(rng.integers(1, 4)) * make[user]
        model.add(net[0] == demand[0])
        model.add(stock[item, :-1] + net[1:] == demand[1:])
    model.add(make.sum(axis=0) <= 900)


@pytest.mark.parametrize("formulate", [with_backlog, with_makespan, with_components])
def test_families_that_play_like_parts_are_told_apart(formulate):
    formulate(np.random.default_rng(0), model := milpkit.Model())
    found = list(labels_by_family([model.build()]))
    assert len(found) == len({name for name, _, _ in found})
    for name, family, true in found:
        if name != "first":  # Its pairs are numbered, and are found by their ends.
            assert divisions(family.labels, family.file) == divisions(true, family.file)


def test_orders_are_dated_by_their_departure_and_so_show_the_lead_times():
    rng, model, leads = np.random.default_rng(0), milpkit.Model(), [1, 3, 2]
    buy = model.continuous((4, 3, 10), name="buy")
    stock = model.continuous((4, 10), name="stock")
    model.minimize((rng.integers(5, 90, (4, 3, 1)) * buy).sum() + stock.sum())
    for t in range(10):
        net = stock[:, t - 1] - stock[:, t] if t else -stock[:, t]
        arrivals = [buy[:, s, t - lead] for s, lead in enumerate(leads) if t >= lead]
        model.add(sum(arrivals, net) == rng.integers(1, 30, 4))
    target = model.build()
    target = keep_columns(target, np.unique(target.matrix.indices))
    for _, family, true in labels_by_family([target]):
        assert divisions(family.labels, family.file) == divisions(true, family.file)


def test_a_list_that_is_even_on_both_sides_is_not_declined():
    def design(width):
        subsets, model = np.array(list(combinations(range(width), 3))), milpkit.Model()
        taken = model.integer(len(subsets))
        model.minimize(taken.sum())
        for member in range(width):
            model.add(taken[np.flatnonzero((subsets == member).any(axis=1))].sum() >= 2 + member)
        return counted(model.build())

    assert len(from_matrix(Stack([design(12)]), only_regular=True).variables) == 1


def test_groups_that_no_index_names_are_a_doubt_and_no_claim(tmp_path):
    """Each phrase has one role at most, and so has each of a sentence's roles one phrase."""
    sentence, model = np.repeat(np.arange(6), [2, 2, 9, 2, 3, 2]), milpkit.Model()
    plays = model.binary((len(sentence), 4), name="plays")
    model.maximize((np.random.default_rng(0).random((len(sentence), 4)) * plays).sum())
    model.add(plays.sum(axis=1) <= 1)
    model.add(plays.sum_by(sentence, 6) <= 1)
    milpkit.write(counted(model.build()), tmp_path / "roles.mps")
    run = milpkit.generate(
        tmp_path / "roles.mps", count=1, out=tmp_path / "out", library=["recovered"], options=NO_PROBES
    )
    assert run.claim == "variation"
    assert "an index may be missing" in recover_model([counted(model.build())]).notes[0]


@pytest.mark.parametrize("is_sliding", [True, False])
def test_a_list_with_a_pattern_that_no_rule_gives_is_a_doubt(is_sliding):
    """Shifts of two lengths around the clock, or as many hours at random."""
    rng, model = np.random.default_rng(0), milpkit.Model()
    start, length = np.tile(np.arange(24), 2), np.repeat([6, 9], 24)
    covers = (np.arange(24)[:, None] - start) % 24 < length
    staff = model.integer(48)
    model.minimize((rng.integers(5, 90, 48) * staff).sum())
    for row in covers if is_sliding else rng.permuted(covers, axis=0):
        model.add(staff[np.flatnonzero(row)].sum() >= int(rng.integers(2, 30)))
    notes = recover_model([counted(model.build())]).notes
    assert any("has a pattern that no rule gives" in note for note in notes) == is_sliding


def test_a_symmetric_table_makes_one_set_of_two_indices_in_any_order():
    rng, model = np.random.default_rng(0), milpkit.Model()
    lengths = np.triu(rng.integers(1, 999, (9, 9)), 1)
    serves, is_open = model.binary((9, 9)), model.binary(9)
    model.minimize(((lengths + lengths.T)[rng.permutation(9)] * serves).sum())
    model.add(serves.sum(axis=1) == 1)
    model.add(serves <= is_open)
    model.add(is_open.sum() == 3)
    recovery = recover_model([counted(model.build())])
    assert len(recovery.model.sets) == 1 and "symmetric=" in recovery.code


def test_members_are_matched_between_files_by_their_lasting_numbers():
    orders = [[0, 1, 2, 3, 4], [3, 0, 4, 2, 1], [4, 2, 1, 0, 3]]
    targets = [planning(k, 5, order=order) for k, order in enumerate(orders)]
    _, family, true = next(labels_by_family(targets))
    item = np.array(orders)[family.file, true[0]]
    assert any(np.array_equal(grouped(axis), grouped(item)) for axis in family.labels)


def digest(name):
    return hashlib.sha256(name.encode()).hexdigest()[:8]


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        (lambda name, j: f"x{j}" if name.startswith("stock") else name, ["make[", "on["]),
        (lambda name, j: f"{name[:3]}@{j:x}", ["mak[", "sto["]),
        (lambda name, j: f"v_{digest(name)}", []),
        (lambda name, j: digest(name).upper(), []),
    ],
    ids=["some families", "cut short", "coded", "coded whole"],
)
def test_names_that_say_little_give_way_to_the_matrix_and_leave_their_words(spell, words):
    target = planning(0)
    names = [spell(name, j) for j, name in enumerate(target.column_names)]
    recovery = recover_model([replace(counted(target), column_names=names)])
    assert [len(variable.indices) for variable in recovery.model.variables] == [2, 2, 2]
    assert not recovery.model.relations
    assert all(word in recovery.code for word in words)
    assert not difference(flatten(recovery.model, recovery.data).instance, target, named=False)


def test_a_matrix_without_structure_and_files_of_two_models_are_declined_with_the_cause():
    library = Recovering(milpkit.Toolkit().load_solver())
    with pytest.raises(
        milpkit.MilpkitError, match=r"only count.* no regular structure: 100% of its nonzeros"
    ):
        library.tailor([counted(builtin("set-cover"))])
    with pytest.raises(milpkit.MilpkitError, match="not of one model"):
        library.tailor([counted(planning(0)), counted(builtin("generalized-assignment"))])


def test_several_files_show_that_a_plain_pattern_is_data_but_not_that_it_is_the_model():
    targets = [counted(builtin("set-cover", k, rows=40, columns=60 + k, density=0.2)) for k in range(3)]
    [offer] = Recovering(milpkit.Toolkit().load_solver()).tailor(targets)
    assert PATTERN in offer.drawn and offer.is_in_doubt and not offer.models_targets
    assert "100% of the nonzeros follow no index, so they are taken for data." in offer.findings


def test_words_are_borrowed_only_from_the_same_model_and_can_be_changed():
    def code(target, **decided):
        return recover_model([counted(target)], 0, Decisions(**decided), with_borrowed_words).code

    target = builtin("facility-location", facilities=5, customers=9)
    assert "serves[facility, customer] <= is_open[facility]" in code(target)
    assert "<= rent[facility]" in code(target, names={"is_open": "rent"}, sets={"CUSTOMER": "unordered"})
    assert "facility" not in code(replace(target, cost=-target.cost))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unnamed")
    for seed in range(3):
        milpkit.write(counted(planning(seed)), folder / f"week{seed}.mps")
    return folder


def test_the_targets_names_stay_only_while_their_shape_does(files, tmp_path):
    found = milpkit.recover(files, out=tmp_path / "model")
    stored = Recovered(found.formulation.model, tmp_path / "model/formulation.py")
    target = counted(planning(0))
    for formulation in (found.formulation, stored):
        same = formulation.build({}, 1)
        assert list(same.column_names) == list(target.column_names)
        assert np.array_equal(same.matrix.indices, target.matrix.indices)
        assert not np.array_equal(same.row_lower, target.row_lower)
    longer = stored.build({"PERIOD": 20}, 1)
    assert longer.size.variables == 3 * 4 * 20
    assert all(re.fullmatch(r"\w+\[\d+(,\d+)?\]", name) for name in (*longer.column_names, *longer.row_names))

    [asked] = Recovering(milpkit.Toolkit().load_solver(), inferred_names=True).tailor(
        [target, counted(planning(1))]
    )
    assert "[" in asked.build({}, 1).column_names[0]


def test_generate_takes_the_model_by_default_and_scales_it(files, tmp_path):
    run = milpkit.generate(files, count=1, out=tmp_path, scale=2, options=NO_PROBES)
    assert run.claim == "own-model"
    [made] = milpkit.load_targets(tmp_path / "instances")
    assert made.instance.size.nonzeros == pytest.approx(2 * planning(0).size.nonzeros, rel=0.2)


@pytest.mark.parametrize(("shared", "is_kept"), [(0.8, True), (0.95, False)])
def test_a_model_that_is_narrowly_a_near_copy_is_not_replaced(files, monkeypatch, shared, is_kept):
    answers = chain([Shared(shared, 0.5)] * 2, repeat(Shared(0.1, 0.5)))
    monkeypatch.setattr(Novelty, "shared", lambda *_: next(answers))
    toolkit = milpkit.Toolkit(library=["recovered", "derived"])
    made = milpkit.plan(milpkit.load_targets(files), toolkit, probes=False)
    assert made.formulation.has_inferred_names == is_kept


def test_a_file_that_is_given_twice_does_not_make_its_graph_a_rule():
    def graph(nodes):
        rng, model = np.random.default_rng(nodes), milpkit.Model()
        edges = rng.permutation(list(combinations(range(nodes), 2)))[: 5 * nodes]
        chosen = model.binary(nodes)
        model.add(chosen[edges[:, 0]] + chosen[edges[:, 1]] <= 1)
        model.maximize((rng.integers(1, 99, nodes) * chosen).sum())
        return counted(model.build())

    [found] = Recovering(milpkit.Toolkit().load_solver()).tailor([graph(nodes) for nodes in (30, 34, 38, 38)])
    first, second = (found.build({}, seed).matrix for seed in (0, 1))
    assert found.examples.files == 3 and (first.shape != second.shape or (first != second).nnz)


def test_a_bound_may_depend_on_where_a_later_variable_exists():
    targets = [counted(builtin("sparse-classification-kernel", seed)) for seed in range(3)]
    recovery = recover_model(targets)
    declarations = recovery.code.partition("# Variables")[2].partition("# Objective")[0]
    assert recovery.is_sure and "upper=when(" in declarations
