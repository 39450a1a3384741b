from dataclasses import replace
from functools import cache
from itertools import combinations, cycle, permutations, product

import numpy as np
import pytest
import small_models as small
from scipy import sparse, spatial
from scipy.sparse import csgraph

from milpkit import MilpkitError, SolveSettings, Toolkit
from milpkit_plugins.algebra import Algebra, Data, flatten, total
from milpkit_plugins.structure import PATTERN
from milpkit_plugins.synthesis.generator import DataGenerator
from milpkit_plugins.synthesis.graphs import among, short_cycles
from milpkit_plugins.synthesis.labels import new_labels

SOLVER = Toolkit().load_solver()


@cache
def learnt(make, files=5):
    model, examples = small.examples(make, files)
    return DataGenerator(model, examples), examples


def drawn(make, seed=0, files=5, **values):
    generator, _ = learnt(make, files)
    return generator.draw(
        {p.name: p.default for p in generator.parameters} | values, np.random.default_rng(seed)
    )


def table(data, name):
    return data.tables[name].values


def tuples(data, name):
    return np.column_stack(data.relations[name].columns[1:])


def is_feasible(model, data):
    instance = flatten(model, data).instance
    return SOLVER.solve(instance, SolveSettings(first_solution=True)).solution is not None


def is_connected(edges, size):
    graph = sparse.csr_matrix((np.ones(len(edges)), edges.T), (size, size))
    return csgraph.connected_components(graph, connection="strong")[0] == 1


@pytest.mark.parametrize("make", small.MODELS)
def test_a_scale_gives_the_nonzeros_and_feasible_draws(make):
    generator, examples = learnt(make)
    model, settings = generator.model, generator.fit(3, {})
    made = [generator.draw(settings[k % len(settings)], np.random.default_rng(k)) for k in range(5)]
    old, new = (
        np.median([flatten(model, data).instance.size.nonzeros for data in each])
        for each in ([examples.file(k) for k in range(5)], made)
    )
    assert 2.3 < new / old < 3.8
    assert make is small.job_shop or any(
        is_feasible(model, data) for data in made[:2]
    )  # Slow, and never tight.


@pytest.mark.parametrize(("make", "files"), list(product(small.MODELS, (1, 5))))
def test_draws_are_new_and_repeatable(make, files):
    generator, examples = learnt(make, files)
    data = drawn(make, files=files)
    again = DataGenerator(generator.model, examples)
    same = again.draw({p.name: p.default for p in again.parameters}, np.random.default_rng(0))
    assert (
        flatten(generator.model, same).instance.digest() == flatten(generator.model, data).instance.digest()
    )
    varying = [name for name in data.tables if make is not small.supply_chain or name == "demand"]
    for target in map(examples.file, range(files)):
        pairs = [(table(data, name), table(target, name)) for name in varying]
        assert np.concatenate([a[: len(b)] != b[: len(a)] for a, b in pairs]).mean() > 0.5


@pytest.mark.parametrize("make", small.MODELS)
def test_every_parameter_works_at_its_ends(make):
    generator, _ = learnt(make)
    numeric = [p for p in generator.parameters if p.role != "structure"]
    lows = {p.name: p.low for p in numeric}
    highs = {p.name: min(p.high, 2 * p.default) for p in numeric}
    for values in (lows, highs, lows | {"anonymous": True}, highs | {"anonymous": True}):
        assert flatten(generator.model, drawn(make, **values)).instance.size.variables


def test_what_is_fixed_stays_and_lasting_members_keep_their_means():
    _, examples = learnt(small.supply_chain)
    target, draws = examples.file(0), [drawn(small.supply_chain, seed) for seed in range(20)]
    assert {*map(tuple, tuples(draws[0], "serves"))} == {*map(tuple, tuples(target, "serves"))}
    for name in ("room", "rent", "fare", "payload", "most_trucks"):
        assert sorted(table(draws[0], name)) == sorted(table(target, name))
    demands, real = np.array([table(d, "demand") for d in draws]), table(examples, "demand").reshape(5, -1)
    assert np.corrcoef(demands.mean(axis=0), real.mean(axis=0))[0, 1] > 0.98
    assert 0.1 < np.median(demands.std(axis=0) / demands.mean(axis=0)) < 0.2
    assert (demands == demands.round()).all()


def test_limits_follow_a_growing_load_but_not_a_factor():
    target, grown = learnt(small.supply_chain)[1].file(0), drawn(small.supply_chain, C=60)
    assert grown.sets["C"].labels[[0, 19, 20, 59]].tolist() == ["c000", "c019", "c020", "c059"]
    assert np.bincount(tuples(grown, "serves")[:, 1]).tolist() == [2] * 60
    for name, ratio in {"room": 3, "rent": 3, "most_trucks": 3, "payload": 1}.items():
        assert table(grown, name) / table(target, name) == pytest.approx(ratio, rel=0.1)
    usual, raised = drawn(small.supply_chain), drawn(small.supply_chain, demand=1.2)
    assert table(raised, "demand") == pytest.approx(1.2 * table(usual, "demand"), abs=0.5)
    assert table(raised, "room").tolist() == table(usual, "room").tolist()


def test_a_held_size_leaves_the_others_as_they_are():
    assert learnt(small.supply_chain)[0].fit(1, {"C": 60}) == [{"D": 3, "C": 60, "T": 3}]
    for setting in learnt(small.network)[0].fit(1, {"N": 50}):
        assert (setting["N"], setting["A"]) == (50, 350)
    generator, examples = learnt(small.assignment)
    new, old = np.array([setting["J"] for setting in generator.fit(1, {})]), examples.sets["J"].size
    assert abs(new - old).max() == 1 and not set(new) & set(old)


def test_the_spread_widens_the_variation():
    def deviation(spread):
        draws = [table(drawn(small.supply_chain, seed, spread=spread), "demand") for seed in range(8)]
        return np.log(draws).std(axis=0).mean()

    assert deviation(0) < 1e-9
    assert deviation(2) == pytest.approx(2 * deviation(1), rel=0.2)


def test_anonymous_draws_keep_no_members_values():
    generator, examples = learnt(small.supply_chain)
    draws = [drawn(small.supply_chain, seed, anonymous=True) for seed in range(50)]
    mean = np.mean([table(data, "demand") for data in draws], axis=0)
    assert abs(np.corrcoef(mean, table(examples, "demand").reshape(5, -1).mean(axis=0))[0, 1]) < 0.3
    assert draws[0].sets["D"].labels.tolist() == ["0", "1", "2"]
    generator, _ = learnt(small.roster)
    names = " ".join(flatten(generator.model, drawn(small.roster, anonymous=True)).instance.row_names)
    assert "rest[" in names
    assert not any(word in names for word in ("night", "early", "Ada", "Noor"))


@pytest.mark.parametrize("jobs", [30, 90])
def test_ties_and_tightness_survive(jobs):
    for seed in range(5):
        data = drawn(small.assignment, seed, I=6, J=jobs)
        assert np.corrcoef(table(data, "cost"), table(data, "weight"))[0, 1] < -0.93
        assert table(data, "room").sum() / (table(data, "weight").sum() / 6) == pytest.approx(1.1, abs=0.05)


def test_a_roster_keeps_its_orderings_subsets_and_named_members():
    for seed, nurses in enumerate((14, 14, 40)):
        data = drawn(small.roster, seed, N=nurses, S=3 + seed)
        assert (table(data, "least") < table(data, "most")).all()
        assert len(data.relations["senior"]) == pytest.approx(nurses * 6 / 14, abs=2)
        assert set(np.bincount(tuples(data, "present")[:, 0])) <= {7, 8, 9, 10}
        assert {"early", "night"} <= set(data.sets["S"].labels)
        assert len(set(data.sets["N"].labels)) == nurses


@pytest.mark.parametrize("towns", [8, 14, 50])
def test_roads_join_near_towns_and_stay_connected(towns):
    data = drawn(small.roads, V=towns)
    roads, km = tuples(data, "road"), data.tables["km"]
    assert {*map(tuple, roads)} == {*map(tuple, roads[:, ::-1])}
    assert is_connected(roads, towns)
    assert 3 < len(roads) / towns < 5.5 and np.bincount(roads[:, 0]).min() >= 3
    graph = sparse.csr_matrix((km.values, km.keys.columns[1:]), (towns, towns))
    assert (csgraph.dijkstra(graph, directed=False)[km.keys.columns[1:]] >= km.values - 2).all()
    assert (tuples(data, "origin")[:, 1] != tuples(data, "end")[:, 1]).all()
    assert not set(data.sets["V"].labels) & set(learnt(small.roads)[1].sets["V"].labels)


def trunk_roads():
    """The roads that join all towns most cheaply are wide."""
    model, sample = small.roads()
    a, b = model.tables["km"].indices
    model.add(
        "width[{a},{b}]",
        model.continuous("load[{a},{b}]", where=model.relations["road"][a, b]) <= model.table("width", a, b),
    )

    def widened(rng):
        content = sample(rng)
        place = {town: k for k, town in enumerate(content["V"])}
        ends = np.array([[place[a], place[b]] for a, b in content["km"]]).T
        tree = csgraph.minimum_spanning_tree(
            sparse.csr_matrix((list(content["km"].values()), ends), (14, 14))
        )
        is_wide = (tree + tree.T).toarray() > 0
        widths = {
            (a, b): rng.integers(10, 30) * 10 ** is_wide[place[a], place[b]] for a, b in content["road"]
        }
        return content | {"width": widths}

    return model, widened


def test_the_wide_roads_still_join_all_towns():
    for seed in range(3):
        widths = drawn(trunk_roads, seed).tables["width"]
        assert is_connected(np.column_stack(widths.keys.columns[1:])[widths.values >= 100], 14)


@pytest.mark.parametrize("nodes", [12, 22, 70])
def test_a_network_has_simple_arcs_and_balanced_supplies(nodes):
    data = drawn(small.network, N=nodes, A=7 * nodes, supply=1.3)
    arcs = np.column_stack([tuples(data, name)[:, 1] for name in ("tail", "head")])
    assert len({*map(tuple, arcs)}) == 7 * nodes
    assert (arcs[:, 0] != arcs[:, 1]).all()
    assert is_connected(arcs, nodes)
    supply = table(data, "supply")
    assert supply.sum() == 0
    assert np.count_nonzero(supply) == pytest.approx(nodes * 4 / 22, abs=2)
    assert np.mean((table(data, "rate") > 10) == (table(data, "toll") > 10)) < 0.1


def test_supply_follows_the_demand_that_was_set():
    usual, raised = drawn(small.transport, C=20), drawn(small.transport, C=20, demand=1.5)
    assert table(raised, "supply").sum() == table(raised, "demand").sum() > 1.4 * table(usual, "demand").sum()
    assert (table(raised, "supply") % 1 == 0).all()


def test_each_job_gets_its_own_order_of_all_machines():
    steps = tuples(drawn(small.job_shop, J=9, K=7), "step")
    orders = steps[:, 2].reshape(9, 7)
    assert (np.sort(orders) == np.arange(7)).all()
    assert len({*map(tuple, orders)}) > 7


def test_distances_come_from_points_and_the_fleet_grows():
    data = drawn(small.routing, V=30)
    km = np.zeros((30, 30))
    km[data.tables["km"].keys.columns[1:]] = table(data, "km")
    km += km.T
    assert (km[:, None, :] <= km[:, :, None] + km[None, :, :] + 2).all()
    assert table(data, "vans") * table(data, "payload") > 1.1 * table(data, "parcels").sum()


def test_precedences_are_new_and_dates_stretch_with_the_horizon():
    examples, data = learnt(small.project)[1], drawn(small.project)
    before = tuples(data, "before")
    assert (before[:, 0] < before[:, 1]).all()
    assert all(
        sorted(map(tuple, before)) != sorted(map(tuple, tuples(examples.file(k), "before"))) for k in range(5)
    )
    longer = drawn(small.project, T=72)
    assert (table(longer, "release").max() > 8, table(longer, "length").max()) == (True, 4)


def milestones():
    """A first job precedes all others, and all precede a last one."""
    m = Algebra()
    J = m.set("J", numbered=True)
    i, j = J.index("i"), J.index("j")
    before, length, start = m.relation("before", i, j), m.table("length", i), m.continuous("start[{i}]")
    m.minimize(start[J.last] - start[J.first])
    m.add("order[{i},{j}]", start[i] + length[i] <= start[j], where=before[i, j])

    def sample(rng):
        inner = [pair for pair in combinations(range(1, 11), 2) if rng.random() < 0.2]
        ends = [pair for k in range(1, 11) for pair in ((0, k), (k, 11))]
        return {"J": range(12), "before": sorted(inner + ends), "length": small.ints(rng, range(12), 1, 9)}

    return m, sample


@pytest.mark.parametrize("jobs", [7, 30])
def test_a_first_job_still_precedes_all_others(jobs):
    before, inner = tuples(drawn(milestones, J=jobs), "before"), list(range(1, jobs - 1))
    assert sorted(before[before[:, 0] == 0, 1]) == sorted(before[before[:, 1] == jobs - 1, 0]) == inner


def neighbourhoods():
    m = Algebra()
    N = m.set("N", numbered=True)
    i, j = N.index("i"), N.index("j")
    near, chosen = m.relation("near", i, j), m.binary("chosen[{j}]")
    m.minimize(total(j, chosen))
    m.add("covered[{i}]", total(j, chosen, where=near[i, j]) >= 1)

    def sample(rng):
        edges = np.triu(rng.random((40, 40)) < 0.15)
        return {
            "N": range(40),
            "near": list(map(tuple, np.argwhere(edges | edges.T | np.eye(40, dtype=bool)))),
        }

    return m, sample


@pytest.mark.parametrize("nodes", [20, 40, 90])
def test_each_node_stays_near_itself_and_as_many_others(nodes):
    near = tuples(drawn(neighbourhoods, N=nodes), "near")
    assert sorted(near[near[:, 0] == near[:, 1], 0]) == list(range(nodes))
    assert 6 < len(near) / nodes < 7.7


def test_a_relation_has_a_factor_for_its_density():
    usual = len(drawn(small.project, J=60).relations["before"])
    assert len(drawn(small.roads, V=40, road=1.5).relations["road"]) > 1.4 * 40 * 3.5
    assert usual == pytest.approx(50, abs=5)


def packing():
    """Each item has its own big-M that no formula explains, so nothing shows that it must grow."""
    m = Algebra()
    J = m.set("J", numbered=True)
    i, j = J.index("i"), J.index("j")
    time, horizon = m.table("time", j), m.table("horizon")
    start = m.continuous("start[{j}]", upper=horizon)
    m.add("next[{j}]", start[j + 1] >= start + time[j], where=j < J.last)
    m.minimize(total(i, start[i]))
    return m, lambda rng: {
        "J": range(10),
        "time": small.ints(rng, range(10), 4, 6),
        "horizon": rng.integers(60, 64),
    }


def test_fit_loosens_the_limit_that_makes_draws_infeasible():
    generator, _ = learnt(packing)
    assert not is_feasible(generator.model, drawn(packing, J=18))
    [setting] = generator.fit(1, {"J": 18}, SOLVER)
    assert setting == {"J": 18, "horizon": 1.6}
    assert generator.fit(1, {}, SOLVER) == [{"J": 10}]


def unexplained():
    m = Algebra()
    i, j, k = (m.set(name).index(name.lower()) for name in "IJK")
    odd, weight, cost = m.relation("odd", i, j, listed=True), m.table("weight", i, j), m.table("cost", j, k)
    x = m.binary("x[{j},{k}]")
    m.minimize(total((j, k), cost[j, k] * x))
    m.add("row[{i}]", total((j, k), weight[i, j] * x, where=odd[i, j]) >= 1)

    def sample(rng):
        rows, columns, kinds = list("abc"), list("pqrs"), list("tuvwxyz")
        pairs = [(row, str(column)) for row in rows for column in rng.choice(columns, 2, replace=False)]
        costs = small.ints(rng, product(columns, kinds), 1, 50)
        return {
            "I": rows,
            "J": columns,
            "K": kinds,
            "odd": pairs,
            "weight": small.ints(rng, pairs, 1, 99),
            "cost": costs,
        }

    return m, sample


def test_unexplained_entries_are_copied_and_their_sets_cannot_grow():
    generator, examples = learnt(unexplained)

    def entries(data):
        return sorted(zip(*data.tables["weight"].keys.columns[1:], table(data, "weight"), strict=True))

    assert entries(drawn(unexplained, K=20)) in [entries(examples.file(k)) for k in range(5)]
    assert generator.fit(2, {}) == [{"I": 3, "J": 4, "K": 14}]
    assert "I cannot grow: no rule explains odd, which lists its members." in generator.notes()
    with pytest.raises(MilpkitError, match="cannot change size: no rule explains odd"):
        generator.parameters[0].check(6)


def lessons():
    """A teacher's free periods on a day give the blocks on offer, and a table holds their lengths."""
    m = Algebra()
    i, d, t, b = (m.set(name, numbered=True).index(name.lower()) for name in "IDTB")
    covers, length = m.relation("covers", i, d, t, b), m.table("length", i, d, b)
    x = m.binary("x[{i},{d},{b}]", where=length[i, d, b] > 0)
    m.add("need[{i}]", total((d, b), length[i, d, b] * x) >= 3)
    m.add("once[{i},{d},{t}]", total(b, x, where=covers[i, d, t, b]) <= 1)

    def sample(rng):
        found, lengths = [], {}
        for teacher, day in product(range(6), range(5)):
            free = [t for t in range(4) if rng.random() < 0.75]
            blocks = [(t,) for t in free] + [pair for pair in combinations(free, 2) if pair[1] == pair[0] + 1]
            found += [(teacher, day, t, k) for k, block in enumerate(blocks) for t in block]
            lengths |= {(teacher, day, k): len(block) for k, block in enumerate([*blocks, *[()] * 7][:7])}
        return {
            "I": range(6),
            "D": range(5),
            "T": range(4),
            "B": range(7),
            "covers": found,
            "length": lengths,
        }

    return m, sample


def test_patterns_travel_with_the_tables_that_describe_them():
    data = drawn(lessons, I=10)
    counts = data.relations["covers"].matching((0, 1, 2, 4), data.tables["length"].keys.columns)[1]
    assert counts.tolist() == table(data, "length").tolist()
    assert len(counts) == 10 * 5 * 7
    assert "T cannot grow: no rule explains the patterns in covers." in learnt(lessons)[0].notes()


def solar_farms():
    """Two and a half days. Each farm has its rating, a rent in step with that, and its own repairs."""
    m = Algebra()
    F, T = m.set("F"), m.set("T", numbered=True)
    f, t, k = F.index("f"), T.index("t"), m.set("K", numbered=True).index("k")
    sun, size, rent = m.table("sun", t, f), m.table("size", f), m.table("rent", f)
    needs = m.relation("needs", f, k, listed=True)
    output, repair = m.continuous("output[{t},{f}]", upper=sun[t, f]), m.binary("repair[{f},{k}]")
    m.minimize(total((f, k), rent[f] * repair) - total((t, f), output))
    m.add("ramp[{t},{f}]", output - output[t - 1, f] <= size[f])
    m.add("repaired[{f}]", total(k, repair, where=needs[f, k]) >= 1)

    def sample(rng):
        sizes, hours = dict(zip("abcd", (10, 35, 80, 400), strict=True)), np.arange(60)
        light = np.maximum(np.sin((hours % 24 - 6) * np.pi / 12), 0).round(6)
        shares = {name: np.minimum(light * np.repeat(rng.uniform(0.5, 1.2, 10), 6), 1) for name in sizes}
        return {
            "F": sizes, "T": hours, "K": range(4), "size": sizes,
            "rent": {name: 3 * sizes[name] for name in sizes},
            "needs": [(name, k) for n, name in enumerate(sizes) for k in {n, n * n % 4}],
            "sun": {(h, name): round(sizes[name] * shares[name][h], 1) for h, name in product(hours, sizes)},
        }  # fmt: skip

    return m, sample


def test_a_longer_horizon_continues_the_day_and_new_members_stay_whole():
    data, target = drawn(solar_farms, T=168, F=9), learnt(solar_farms)[1].file(0)
    sun, size = table(data, "sun").reshape(7, 24, 9), table(data, "size")
    assert not sun[:, :7].any() and not sun[:, 18:].any() and sun[:, 12].all()
    assert (sun <= size).all() and len({day.tobytes() for day in sun}) == 7
    assert np.ptp(table(data, "rent") / size) < 1e-9

    def repairs(data):
        needs = tuples(data, "needs")
        return {(s, *needs[needs[:, 0] == f, 1]) for f, s in enumerate(table(data, "size"))}

    assert repairs(data) == repairs(target)


def mini_grid():
    """The model names each part of the plant, and the sun is a share of its peak."""
    m = Algebra()
    P, t = m.set("P"), m.set("T", numbered=True).index("t")
    p, sun, load = P.index("p"), m.table("sun", t), m.table("load", t)
    flow = m.continuous("flow[{p},{t}]")
    m.minimize(total((p, t), flow))
    m.add("solar[{t}]", flow[P["panel"], t] <= sun[t])
    m.add("served[{t}]", sum(flow[P[name], t] for name in ("panel", "diesel", "grid", "battery")) >= load[t])

    def sample(rng):
        light = np.maximum(np.sin((np.arange(48) % 24 - 6) * np.pi / 12), 0).round(6) * rng.uniform(
            0.8, 1, 48
        )
        return {
            "P": ["panel", "diesel", "grid", "battery", "dump", "spare"], "T": range(48),
            "sun": dict(enumerate(light / light.max())), "load": small.ints(rng, range(48), 5, 50),
        }  # fmt: skip

    return m, sample


def test_a_plant_grows_by_its_horizon_and_the_sun_keeps_its_peak():
    [values] = learnt(mini_grid)[0].fit(2, {})
    assert values["P"] == 6 and 90 < values["T"] < 100
    assert {table(drawn(mini_grid, seed), "sun").max() for seed in range(8)} == {1}


def mixed_plants():
    """Only the small plants are wind farms, so the model reads no wind for the others."""
    m = Algebra()
    t, p = m.set("T", numbered=True).index("t"), m.set("P").index("p")
    wind, size, load = m.table("wind", t, p), m.table("size", p), m.table("load", t)
    output = m.continuous("output[{t},{p}]", upper=size[p])
    m.minimize(total((t, p), output))
    m.add("weather[{t},{p}]", output <= wind[t, p], where=size[p] < 100)
    m.add("served[{t}]", total(p, output) >= load[t])

    def sample(rng):
        sizes = dict(zip("abcde", (10, 80, 300, 400, 500), strict=True))
        winds = {(h, name): round(sizes[name] * rng.uniform(0.2, 1), 1) for h in range(24) for name in "ab"}
        return {
            "P": sizes,
            "T": range(24),
            "size": sizes,
            "wind": winds,
            "load": small.ints(rng, range(24), 600, 900),
        }

    return m, sample


def test_a_longer_horizon_leaves_the_ratings_alone():
    data = drawn(mixed_plants, T=96)
    plants, winds = data.tables["wind"].keys.columns[2], table(data, "wind")
    strongest = [winds[plants == plant].max() for plant in np.unique(plants)[:2]]
    assert 9 < strongest[0] <= 10 and 72 < strongest[1] <= 80


def test_a_held_route_goes_to_new_jobs_but_not_to_new_machines():
    generator, examples = learnt(small.job_shop)
    held = generator.holding([PATTERN])
    values = {p.name: p.default for p in held.parameters} | {"J": 15, "template": 0}
    old, new = (tuples(d, "step") for d in (examples.file(0), held.draw(values, np.random.default_rng(0))))
    steps = examples.sets["K"].size[0]
    routes = [{*map(tuple, each[:, 2].reshape(-1, steps))} for each in (old, new)]
    assert len(new) == 15 * steps and routes[0] == routes[1]
    assert "K cannot grow: step keeps a target's orders of its members." in held.notes()


def test_a_targets_order_is_kept_only_with_its_structure():
    generator, examples = learnt(small.supply_chain)
    ordered = DataGenerator(generator.model, replace(examples, orders=[{"rows": np.arange(3)}] * 5))
    rng = np.random.default_rng(0)
    assert [bool(ordered.draw(values, rng).orders) for values in ({}, {"C": 30}, {"anonymous": True})] == [
        1,
        0,
        0,
    ]


def test_a_target_may_lack_a_set_and_its_tables():
    model, sample = small.roads()
    contents = [sample(np.random.default_rng(k)) for k in range(3)]
    contents[0] |= {"K": [], "origin": [], "end": [], "tonnes": {}}
    generator = DataGenerator(model, Data.stacked([small.as_data(model, each) for each in contents]))
    sizes = [
        flatten(model, generator.draw(s, np.random.default_rng(0))).instance.size
        for s in generator.fit(2, {})
    ]
    assert sizes[0].variables < sizes[1].variables / 4
    for seed in range(6):
        assert len(generator.draw({"V": 20, "K": 9}, np.random.default_rng(seed)).relations["origin"]) == 9


@pytest.mark.parametrize(
    ("seen", "wanted"),
    [
        (["G08", "G09"], ["G10", "G11", "G12"]),
        (["Lyon", "Gent"], ["Lyon2", "Gent2", "Lyon3"]),
        (["Lyon", "Lyon2", "Gent", "Bonn"], ["Gent2", "Bonn2", "Lyon3"]),
        (["10kg", "20kg", "30kg"], ["40kg", "50kg", "60kg"]),
        (["depot", "s1", "s2"], ["s3", "s4", "s5"]),
    ],
)
def test_new_labels_follow_the_scheme(seen, wanted):
    assert new_labels(seen, set(seen), 3, np.random.default_rng(0)) == wanted


def mixtures():
    """A matrix as a mix of all permutation matrices. Its rows and columns must all have the same total."""
    m = Algebra()
    c, p = (m.set(name, numbered=True).index(name.lower()) for name in "CP")
    uses, cell = m.relation("uses", c, p), m.table("cell", c)
    x = m.integer("x[{p}]")
    m.add("whole", total(p, x) == 600)
    m.add("cell[{c}]", total(p, x, where=uses[c, p]) == cell[c])
    orders = cycle([3, 4, 3, 4, 4])

    def sample(rng):
        order = next(orders)
        images = np.array(list(permutations(range(order)))) + order * np.arange(order)
        weights = rng.multinomial(600, rng.dirichlet(np.ones(len(images))))
        cells = np.bincount(images.ravel(), np.repeat(weights, order))
        pairs = [(int(place), k) for k, image in enumerate(images) for place in image]
        return {"C": range(order**2), "P": range(len(images)), "uses": pairs, "cell": dict(enumerate(cells))}

    return m, sample


def test_sides_that_were_made_from_a_solution_are_repaired():
    generator, examples = learnt(mixtures)
    assert not is_feasible(generator.model, drawn(mixtures, C=16, P=24))
    [setting] = [each for each in generator.fit(1, {}, SOLVER) if each["P"] == 24][:1]
    data = drawn(mixtures, **setting)
    assert setting["repair"] and is_feasible(generator.model, data)
    assert sorted(tuples(data, "uses").tolist()) == sorted(tuples(examples.file(1), "uses").tolist())
    cells = table(data, "cell").reshape(4, 4)
    assert cells.sum(axis=0).tolist() == cells.sum(axis=1).tolist() == [600] * 4
    assert all(np.mean(cells.ravel() == table(examples.file(k), "cell")) < 0.3 for k in (1, 3, 4))


def pipes():
    """Each town's demand was set to what its own pipes can carry."""
    m = Algebra()
    t, p = (m.set(name, numbered=True).index(name.lower()) for name in "TP")
    width, demand = m.table("width", t, p), m.table("demand", t)
    flow = m.continuous("flow[{t},{p}]", upper=width[t, p])
    m.minimize(total((t, p), flow))
    m.add("served[{t}]", total(p, flow) == demand[t])

    def sample(rng):
        widths = small.ints(rng, product(range(12), range(3)), 1, 30)
        demands = {town: sum(widths[town, pipe] for pipe in range(3)) - 1 for town in range(12)}
        return {"T": range(12), "P": range(3), "width": widths, "demand": demands}

    return m, sample


def test_at_the_targets_own_size_repair_comes_before_a_looser_limit():
    generator, _ = learnt(pipes)
    assert generator.fit(1, {}, SOLVER) == [{"T": 12, "P": 3, "repair": True}]
    assert not generator.fit(1, {"demand": 1.2}, SOLVER)[0].get("repair")


def visits():
    """Each customer has a town of their own, and one more town has the depot."""
    m = Algebra()
    c, t = m.set("C", numbered=True).index("c"), m.set("T").index("t")
    lives, length, stay = m.relation("lives", c, t), m.table("length", c), m.table("stay", t)
    x = m.continuous("x[{t}]", upper=stay[t])
    m.add("visit[{c}]", total(t, x, where=lives[c, t]) >= length[c])
    lengths = dict(enumerate([10, 25, 31, 47, 58]))
    data = {"C": range(5), "T": list("abcdef"), "lives": list(enumerate("cafeb")), "length": lengths}
    return m, lambda rng: data | {"stay": {"d": 0, **dict(zip("cafeb", lengths.values(), strict=True))}}


@pytest.mark.parametrize("customers", [3, 12])
def test_a_new_member_gets_a_partner_of_its_own_that_goes_with_it(customers):
    data = drawn(visits, C=customers)
    towns = tuples(data, "lives")[:, 1]
    assert len(set(towns)) == customers == len(data.sets["T"].labels) - 1
    assert table(data, "stay")[towns].tolist() == table(data, "length").tolist()


TYPES = [(50, 9, 3), (80, 2, 7), (120, 8, 1), (200, 1, 6), (260, 7, 2), (400, 3, 5)]


def plants():
    """New plants in each file, of six types whose ratings follow no trend."""
    m = Algebra()
    g = m.set("G", numbered=True).index("g")
    size, least, cost = (m.table(name, g) for name in ("size", "least", "cost"))
    m.minimize(total(g, cost[g] * m.continuous("x[{g}]", lower=least[g], upper=size[g])))

    def sample(rng):
        columns = np.array(TYPES)[rng.integers(6, size=30)].T
        return {"G": range(30)} | {
            name: dict(enumerate(column))
            for name, column in zip(("size", "least", "cost"), columns, strict=True)
        }

    return m, sample


def test_a_member_that_is_drawn_afresh_has_the_ratings_of_one_member():
    data = drawn(plants, G=80)
    assert set(zip(*(table(data, name) for name in ("size", "least", "cost")), strict=True)) == set(TYPES)


def conflicts(edges_of):
    m = Algebra()
    V = m.set("V", numbered=True)
    i, j = V.index("i"), V.index("j")
    edge, x = m.relation("edge", i, j), m.binary("x[{i}]")
    m.add("apart[{i},{j}]", x[i] + x[j] <= 1, where=edge[i, j])

    def sample(rng):
        pairs = {(int(a), int(b)) for a, b in edges_of(rng) if a != b}
        return {"V": range(90), "edge": sorted(pairs | {(b, a) for a, b in pairs})}

    return m, sample


def exams():
    def edges(rng):
        return [pair for _ in range(30) for pair in combinations(rng.choice(90, 5, replace=False), 2)]

    return conflicts(edges)


def departments():
    def edges(rng):
        group = rng.permutation(90) % 5
        return np.argwhere(rng.random((90, 90)) < np.where(group[:, None] == group, 0.2, 0.005))

    return conflicts(edges)


def masts():
    return conflicts(lambda rng: spatial.KDTree(rng.random((90, 2))).query_pairs(0.17))


def strangers():
    return conflicts(lambda rng: rng.integers(90, size=(300, 2)))


@pytest.mark.parametrize(
    ("make", "way"), [(exams, "cliques"), (departments, "clusters"), (masts, "geometry"), (strangers, None)]
)
def test_a_graph_is_drawn_in_the_way_that_keeps_its_triangles(make, way):
    def triangles(data):
        return short_cycles(tuples(data, "edge"), 90, 90, True)

    generator, examples = learnt(make, 3)
    assert {p.name: p.default for p in generator.parameters}.get("edge_pattern") == way
    targets, made = [examples.file(k) for k in range(3)], [drawn(make, seed, 3) for seed in range(3)]
    assert sum(map(triangles, made)) == pytest.approx(sum(map(triangles, targets)), rel=0.3)
    assert max(among(tuples(made[0], "edge"), tuples(each, "edge")).mean() for each in targets) < 0.2
    if way:
        assert triangles(drawn(make, 0, 3, edge_pattern="degrees")) < triangles(made[0]) / 1.5


def auction():
    m = Algebra()
    b, i = (m.set(name, numbered=True).index(name.lower()) for name in "BI")
    wants, price, x = m.relation("wants", b, i), m.table("price", b), m.binary("x[{b}]")
    m.maximize(total(b, price[b] * x))
    m.add("once[{i}]", total(b, x, where=wants[b, i]) <= 1)

    def sample(rng):
        worth, bundles = rng.uniform(1, 100, 15), [rng.choice(15, 3, replace=False) for _ in range(120)]
        pairs = [(k, int(item)) for k, bundle in enumerate(bundles) for item in bundle]
        prices = {k: worth[bundle].sum() * rng.uniform(0.95, 1.05) for k, bundle in enumerate(bundles)}
        return {"B": range(120), "I": range(15), "wants": pairs, "price": prices}

    return m, sample


def test_a_price_follows_the_items_of_its_bid():
    data = drawn(auction, files=3)
    holds, prices = np.zeros((120, 15)), table(data, "price")
    holds[tuple(tuples(data, "wants").T)] = 1
    assert np.corrcoef(holds @ np.linalg.lstsq(holds, prices)[0], prices)[0, 1] > 0.9


def lanes():
    m = Algebra()
    towns = m.set("V", numbered=True)
    i, j = towns.index("i"), towns.index("j")
    room, flow = m.table("room", i, j), m.continuous("flow[{i},{j}]", where=i != j)
    m.maximize(total((i, j), flow))
    m.add("room[{i},{j}]", flow <= room[i, j], where=i != j)

    def sample(rng):
        is_major = {frozenset(pair): rng.random() < 0.4 for pair in combinations(range(9), 2)}
        pairs = permutations(range(9), 2)
        return {
            "V": range(9),
            "room": {p: rng.integers(15, 40) + 100 * is_major[frozenset(p)] for p in pairs},
        }

    return m, sample


def test_the_two_directions_of_a_road_stay_alike():
    room = drawn(lanes, V=12).tables["room"]
    back = room.values[room.keys.find([room.keys.columns[k] for k in (0, 2, 1)])]
    assert np.corrcoef(room.values, back)[0, 1] > 0.9 and (room.values != back).mean() > 0.8


def bidders():
    """Bids come in runs of one size, so their prices look as smooth as a curve."""
    m, _ = auction()

    def sample(rng):
        sizes = np.repeat(rng.integers(1, 9, 15), 8)
        pairs = [
            (k, int(item)) for k, size in enumerate(sizes) for item in rng.choice(15, size, replace=False)
        ]
        prices = dict(enumerate(sizes * rng.uniform(45, 55, 120)))
        return {"B": range(120), "I": range(15), "wants": pairs, "price": prices}

    return m, sample


def test_prices_in_runs_follow_the_sizes_of_their_bids():
    data = drawn(bidders, files=3)
    assert np.corrcoef(np.bincount(tuples(data, "wants")[:, 0]), table(data, "price"))[0, 1] > 0.9


def delivery_tables(demands, costs):
    return {
        "F": range(10),
        "C": range(12),
        "demand": dict(enumerate(demands)),
        "cost": dict(np.ndenumerate(costs)),
    }


def deliveries():
    m = Algebra()
    f, c = (m.set(name, numbered=True).index(name.lower()) for name in "FC")
    cost, demand, x = m.table("cost", f, c), m.table("demand", c), m.continuous("x[{f},{c}]")
    m.minimize(total((f, c), cost[f, c] * x))
    m.add("room[{f}]", total(c, demand[c] * x) <= 99)

    def sample(rng):
        demands = rng.integers(5, 36, 12)
        costs = spatial.distance_matrix(rng.random((10, 2)), rng.random((12, 2))) * demands
        return delivery_tables(demands, costs)

    return m, sample


def test_a_cost_stays_a_demand_times_a_distance():
    data = drawn(deliveries, C=20)
    squares = (table(data, "cost").reshape(10, 20) / table(data, "demand")) ** 2
    assert np.linalg.matrix_rank(squares, 1e-6) == 4  # That of squared distances in a plane.


def uneven_deliveries():
    m, _ = deliveries()

    def sample(rng):
        demands, costs = rng.permutation([2, 2, *rng.integers(20, 36, 10)]), rng.integers(1, 99, (10, 12))
        return delivery_tables(demands, costs)

    return m, sample


def test_random_costs_beside_uneven_demands_are_no_distances():
    assert not any("distances" in note for note in learnt(uneven_deliveries)[0].notes())


def crews():
    m = Algebra()
    j, c = (m.set(name, numbered=True).index(name.lower()) for name in "JC")
    need = m.table("need", j, c)
    m.add("staff[{c}]", total(j, need[j, c] * m.binary("x[{j}]")) <= 20)

    def sample(rng):
        needs = rng.permuted(rng.integers(1, 7, (15, 3)) * [1, 1, 0], axis=1)
        return {"J": range(15), "C": range(3), "need": dict(np.ndenumerate(needs))}

    return m, sample


def test_each_member_keeps_its_number_of_nonzero_values():
    assert set(np.count_nonzero(table(drawn(crews, J=40), "need").reshape(40, 3), axis=1)) == {2}


def slices():
    m = Algebra()
    j, k = (m.set(name, numbered=True).index(name.lower()) for name in "JK")
    value, room, x = m.table("value", j), m.table("room", k), m.binary("x[{j},{k}]")
    m.add("fits[{k}]", total(j, value[j] * x) <= room[k])
    values, rooms = np.random.default_rng(0).integers(10, 99, 40), {0: 700, 1: 1100, 2: 1300, 3: 1800}

    def sample(rng):
        count = rng.integers(15, 25)
        return {"J": range(count), "K": range(4), "value": dict(enumerate(values[:count])), "room": rooms}

    return m, sample


def test_slices_of_one_data_set_get_new_values_and_limits_keep_their_grid():
    target, data = learnt(slices)[1].file(0), drawn(slices, J=47)
    assert np.mean(table(data, "value")[:15] == table(target, "value")[:15]) < 0.3
    assert table(data, "room").sum() > 1.5 * 4900 and not (table(data, "room") % 100).any()


def shifts():
    m = Algebra()
    J, T = m.set("J", numbered=True), m.set("T", numbered=True)
    j, t = J.index("j"), T.index("t")
    length = m.table("length", j)
    T.ends_at(total(j, length[j]))
    m.add("once[{j}]", total(t, m.binary("x[{j},{t}]")) == length[j])

    def sample(rng):
        lengths = small.ints(rng, range(10), 1, 9)
        return {"J": range(10), "T": range(int(sum(lengths.values())) + 1), "length": lengths}

    return m, sample


def test_a_set_that_ends_at_a_formula_follows_the_drawn_tables():
    data = drawn(shifts, J=25)
    assert data.sets["T"].labels[-1] == f"{table(data, 'length').sum():g}"
