"""Small algebraic models, each with a sampler of true data, for the tests of drawing."""

from itertools import combinations, permutations, product
from math import ceil, dist

import numpy as np

from milpkit_plugins.algebra import Algebra, Data, Entries, Keys, Members, total


def as_data(model, contents):
    """From lists of labels, lists of tuples, and dictionaries of numbers."""
    data, numbers = Data(), {}
    for name, each in model.sets.items():
        members = data.sets[name] = Members.of([list(map(str, contents[name]))], each.numbered)
        numbers[name] = dict(zip(members.labels, members.keys.columns[1], strict=True))

    def keys(indices, tuples):
        tuples = [each if isinstance(each, tuple) else (each,) for each in tuples]
        columns = [[numbers[i.set.name][str(each[k])] for each in tuples] for k, i in enumerate(indices)]
        return Keys([np.zeros(len(tuples)), *columns])

    data.relations = {name: keys(each.indices, contents[name]) for name, each in model.relations.items()}
    for name, table in model.tables.items():
        values = contents[name] if isinstance(contents[name], dict) else {(): contents[name]}
        data.tables[name] = Entries(keys(table.indices, values), np.array(list(values.values()), float))
    return data


def examples(make, files=5):
    model, sample = make()
    return model, Data.stacked([as_data(model, sample(np.random.default_rng(k))) for k in range(files)])


def ints(rng, keys, low, high):
    return {key: int(rng.integers(low, high + 1)) for key in keys}


def distances(rng, places):
    at = dict(zip(places, rng.uniform(0, 500, (len(places), 2)), strict=True))
    return {(a, b): 1 + round(dist(at[a], at[b])) for a, b in combinations(places, 2)}


def supply_chain():
    """The same customers every day, with new demands."""
    m = Algebra()
    D, C, T = m.set("D"), m.set("C"), m.set("T", numbered=True)
    d, c, t = D.index("d"), C.index("c"), T.index("t")
    serves = m.relation("serves", d, c)
    demand, room, rent = m.table("demand", c, t), m.table("room", d), m.table("rent", d)
    fare, most_trucks, payload = m.table("fare", d, c), m.table("most_trucks"), m.table("payload")
    send = m.continuous("send[{d},{c},{t}]", where=serves[d, c])
    stock, opened = m.continuous("stock[{d},{t}]"), m.binary("open[{d}]")
    trucks = m.integer("trucks[{d},{t}]", upper=most_trucks)
    m.minimize(total((d, c, t), fare[d, c] * send) + total(d, rent[d] * opened) + total((d, t), 9 * trucks))
    m.add("demand[{c},{t}]", total(d, send) == demand[c, t])
    m.add("room[{d},{t}]", total(c, send) <= room[d] * opened)
    m.add("balance[{d},{t}]", total(c, send) + stock - stock[d, t - 1] <= payload * trucks)

    def sample(rng):
        same, depots, days = np.random.default_rng(99), ["Lyon", "Gent", "Bonn"], ["t0", "t1", "t2"]
        usual = ints(same, [f"c{k:03}" for k in range(20)], 5, 60)
        pairs = [(str(d), c) for c in usual for d in same.choice(depots, 2, replace=False)]
        return {
            "D": depots, "C": usual, "T": days, "serves": pairs, "most_trucks": 4, "payload": 90,
            "demand": {(c, t): round(usual[c] * rng.lognormal(0, 0.15)) for c, t in product(usual, days)},
            "room": ints(same, depots, 300, 400), "rent": ints(same, depots, 900, 2000),
            "fare": ints(same, pairs, 2, 30),
        }  # fmt: skip

    return m, sample


def assignment():
    """Cheap jobs are heavy, and capacity is a tenth above the load."""
    m = Algebra()
    i, j = m.set("I", numbered=True).index("i"), m.set("J", numbered=True).index("j")
    weight, cost, room = m.table("weight", i, j), m.table("cost", i, j), m.table("room", i)
    x = m.binary("x[{i},{j}]")
    m.minimize(total((i, j), cost[i, j] * x))
    m.add("once[{j}]", total(i, x) == 1)
    m.add("room[{i}]", total(j, weight[i, j] * x) <= room[i])

    def sample(rng):
        agents, jobs = range(rng.integers(6, 8)), range(rng.integers(25, 40))
        weights = ints(rng, product(agents, jobs), 1, 20)
        return {
            "I": agents, "J": jobs, "weight": weights,
            "cost": {key: 120 - 5 * w + int(rng.integers(-10, 11)) for key, w in weights.items()},
            "room": {a: round(1.1 * sum(weights[a, b] for b in jobs) / len(agents)) for a in agents},
        }  # fmt: skip

    return m, sample


def roster():
    m = Algebra()
    N, T, S = m.set("N"), m.set("T", numbered=True), m.set("S")
    n, t, s = N.index("n"), T.index("t"), S.index("s")
    present, senior = m.relation("present", n, t), m.relation("senior", n)
    need, dislike = m.table("need", t, s), m.table("dislike", n, t, s)
    least, most = m.table("least", n), m.table("most", n)
    work = m.binary("work[{n},{t},{s}]", where=present[n, t])
    m.minimize(total((n, t, s), dislike[n, t, s] * work))
    m.add("cover[{t},{s}]", total(n, work) >= need[t, s])
    m.add("senior[{t}]", total((n, s), work, where=senior[n]) >= 1)
    m.add("one[{n},{t}]", total(s, work) <= 1)
    m.add("rest[{n},{t}]", work[n, t, "night"] + work[n, t + 1, "early"] <= 1)
    m.between("hours[{n}]", least[n], total((t, s), work), most[n])

    def sample(rng):
        pool = "Ada Ben Cara Dev Eva Finn Gita Hugo Iris Jon Kira Leo Mia Noor Omar Pia Quin Rosa".split()  # noqa: SIM905
        nurses, shifts = sorted(rng.choice(pool, 14, replace=False).tolist()), ["early", "late", "night"]
        there = [(n, int(t)) for n in nurses for t in rng.choice(10, rng.integers(7, 11), replace=False)]
        lows = ints(rng, nurses, 1, 6)
        return {
            "N": nurses, "T": range(10), "S": shifts, "present": there, "senior": rng.permutation(nurses)[:6],
            "need": ints(rng, product(range(10), shifts), 1, 3), "least": lows,
            "most": {n: low + int(rng.integers(1, 5)) for n, low in lows.items()},
            "dislike": ints(rng, [(*each, s) for each in there for s in shifts], 1, 9),
        }  # fmt: skip

    return m, sample


def roads():
    """Each town is joined to its nearest, and loads go from one town to another."""
    m = Algebra()
    V, K = m.set("V"), m.set("K", numbered=True)
    a, b, k = V.index("a"), V.index("b"), K.index("k")
    road, origin, end = m.relation("road", a, b), m.relation("origin", k, a), m.relation("end", k, a)
    km, tonnes, budget = m.table("km", a, b, symmetric=(a, b)), m.table("tonnes", k), m.table("budget")
    flow, opened = (
        m.continuous("flow[{k},{a},{b}]", where=road[a, b]),
        m.binary("open[{a},{b}]", where=road[a, b]),
    )
    m.minimize(total((k, a, b), km[a, b] * flow))
    m.add("budget", total((a, b), km[a, b] * opened) <= budget)
    m.add("net[{k},{a}]", total(b, flow - flow[k, b, a]) == tonnes[k] * (origin[k, a] - end[k, a]))
    m.add("link[{k},{a},{b}]", flow <= tonnes[k] * opened)

    def sample(rng):
        towns = [f"P{code}" for code in rng.choice(range(1000, 9999), 14, replace=False)]
        far = distances(rng, towns)
        near = [sorted((pair for pair in far if town in pair), key=far.get) for town in towns]
        pairs = {pair for each in near for pair in each[:3]}
        pairs |= {
            next(p for p in each if p[1] == town) for town, each in zip(towns[1:], near[1:], strict=True)
        }
        trips = [rng.choice(towns, 2, replace=False) for _ in range(6)]
        return {
            "V": towns, "K": range(6), "road": sorted(pairs) + sorted(pair[::-1] for pair in pairs),
            "origin": [(k, trip[0]) for k, trip in enumerate(trips)],
            "end": [(k, trip[1]) for k, trip in enumerate(trips)],
            "km": {pair: far[pair] for pair in sorted(pairs)}, "tonnes": ints(rng, range(6), 5, 45),
            "budget": round(1.7 * sum(far[pair] for pair in pairs)),
        }  # fmt: skip

    return m, sample


def network():
    """Numbered arcs, with either a cheap rate or a cheap toll. Supplies add up to zero."""
    m = Algebra()
    n, a = m.set("N", numbered=True).index("n"), m.set("A", numbered=True).index("a")
    tail, head = m.relation("tail", a, n), m.relation("head", a, n)
    supply, rate, toll, width = (
        m.table("supply", n),
        *(m.table(name, a) for name in ("rate", "toll", "width")),
    )
    x, y = m.continuous("x[{a}]"), m.binary("y[{a}]")
    m.minimize(total(a, rate[a] * x + toll[a] * y))
    m.add("net[{n}]", total(a, x, where=tail[a, n]) - total(a, x, where=head[a, n]) == supply[n])
    m.add("link[{a}]", x <= width[a] * y)

    def sample(rng):
        size = int(rng.integers(18, 24))
        arcs = [tuple(each) for each in rng.permutation(list(permutations(range(size), 2)))[: 7 * size]]
        dear, (one, other) = rng.random(len(arcs)) < 0.5, rng.integers(4, 9, 2)
        return {
            "N": range(size), "A": range(len(arcs)), "width": ints(rng, range(len(arcs)), 2, 8),
            "tail": [(k, arc[0]) for k, arc in enumerate(arcs)],
            "head": [(k, arc[1]) for k, arc in enumerate(arcs)],
            "supply": dict(enumerate(rng.permutation([one, other, -3, 3 - one - other] + [0] * (size - 4)))),
            "rate": dict(enumerate((rng.uniform(1, 3, len(arcs)) * np.where(dear, 25, 1)).round(2))),
            "toll": dict(enumerate((rng.uniform(1, 3, len(arcs)) * np.where(dear, 1, 60)).round(2))),
        }  # fmt: skip

    return m, sample


def job_shop():
    m = Algebra()
    J, K, M = (m.set(name, numbered=True) for name in "JKM")
    i, j, k, on = J.index("i"), J.index("j"), K.index("k"), M.index("m")
    step, time = m.relation("step", j, k, on), m.table("time", j, k)
    start, first, span = (
        m.continuous("x[{j},{k}]"),
        m.binary("y[{i},{j},{m}]", where=i < j),
        m.continuous("C"),
    )
    big, ours, theirs = total((j, k), time[j, k]), step[i, ..., on], step[j, ..., on]
    m.minimize(span)
    m.add("next[{j},{k}]", start[j, k + 1] >= start + time[j, k], where=k < K.last)
    m.add("span[{j}]", span >= start[j, K.last] + time[j, K.last])
    m.add("a[{i},{j},{m}]", start[j, theirs] - start[i, ours] + big * first >= time[i, ours], where=i < j)
    m.add(
        "b[{i},{j},{m}]",
        start[i, ours] - start[j, theirs] + big * (1 - first) >= time[j, theirs],
        where=i < j,
    )

    def sample(rng):
        jobs, machines = range(rng.integers(5, 8)), range(rng.integers(4, 6))
        steps = [(j, k, on) for j in jobs for k, on in enumerate(rng.permutation(machines))]
        times = ints(rng, product(jobs, machines), 1, int(rng.choice([20, 99])))
        return {"J": jobs, "K": machines, "M": machines, "step": steps, "time": times}

    return m, sample


def routing():
    m = Algebra()
    V = m.set("V", numbered=True)
    i, j = V.index("i"), V.index("j")
    km, parcels = m.table("km", i, j, symmetric=(i, j)), m.table("parcels", i)
    payload, vans = m.table("payload"), m.table("vans")
    x = m.binary("x[{i},{j}]", where=i != j)
    load = m.continuous("u[{i}]", where=i != V.first, lower=parcels[i], upper=payload)
    m.minimize(total((i, j), km[i, j] * x))
    m.add("out[{i}]", total(j, x) == 1, where=i != V.first)
    m.add("in[{j}]", total(i, x) == 1, where=j != V.first)
    m.add("fleet", total(j, x[V.first, j]) <= vans)
    customers = (i != j) & (i != V.first) & (j != V.first)
    m.add("load[{i},{j}]", load[i] - load[j] + payload * x <= payload - parcels[j], where=customers)

    def sample(rng):
        stops = range(rng.integers(8, 11))
        loads, count = ints(rng, stops[1:], 2, 9), int(rng.integers(2, 4))
        return {
            "V": stops, "km": distances(rng, stops), "parcels": loads, "vans": count,
            "payload": ceil(1.4 * sum(loads.values()) / count),
        }  # fmt: skip

    return m, sample


def project():
    m = Algebra()
    J, T = m.set("J", numbered=True), m.set("T", numbered=True)
    i, j, t, u = J.index("i"), J.index("j"), T.index("t"), T.index("u")
    before = m.relation("before", i, j)
    length, release, need, staff = (
        *(m.table(name, j) for name in ("length", "release", "need")),
        m.table("staff"),
    )
    start = m.binary("start[{j},{t}]", where=(t >= release[j]) & (t <= T.last - length[j] + 1))
    m.minimize(total((j, t), t * start))
    m.add("once[{j}]", total(t, start) == 1)
    m.add("after[{i},{j}]", total(t, t * start - t * start[i, t]) >= length[i], where=before[i, j])
    m.add("crew[{t}]", total((j, u), need[j] * start[j, u], where=(u <= t) & (u > t - length[j])) <= staff)

    def sample(rng):
        tasks = range(1, 13)
        return {
            "J": tasks, "T": range(1, 25), "before": [(int(rng.integers(1, j - 1)), j) for j in tasks[2:]],
            "length": ints(rng, tasks, 1, 4), "release": ints(rng, tasks, 1, 5),
            "need": ints(rng, tasks, 1, 5), "staff": int(rng.integers(9, 12)),
        }  # fmt: skip

    return m, sample


def transport():
    """Supply equals demand, and the cost is the distance."""
    m = Algebra()
    s, c = m.set("S").index("s"), m.set("C").index("c")
    supply, demand, km = m.table("supply", s), m.table("demand", c), m.table("km", s, c)
    x = m.integer("x[{s},{c}]")
    m.minimize(total((s, c), km[s, c] * x))
    m.add("supply[{s}]", total(c, x) == supply[s])
    m.add("demand[{c}]", total(s, x) == demand[c])

    def sample(rng):
        sources, shops = [f"S{k}" for k in range(6)], [f"G{k:02}" for k in range(1, 10)]
        far, wanted = distances(rng, sources + shops), ints(rng, shops, 10, 90)
        made = dict(zip(sources, rng.multinomial(sum(wanted.values()), [1 / 6] * 6), strict=True))
        return {
            "S": sources,
            "C": shops,
            "supply": made,
            "demand": wanted,
            "km": {k: far[k] for k in product(sources, shops)},
        }

    return m, sample


MODELS = [supply_chain, assignment, roster, roads, network, job_shop, routing, project, transport]
