"""Random algebraic models, from the grammar that recovery claims to know, in each tool's spelling."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np

from milpkit_plugins.algebra import Data, Entries, Keys, Members, flatten
from milpkit_plugins.algebra.code import load_model

SPELLINGS = {
    "gurobi": lambda name, labels: f"{name}[{','.join(labels)}]",
    "ampl": lambda name, labels: f"{name}[{','.join(repr(x) if x == '{p}' else x for x in labels)}]",
    "glpk": lambda name, labels: f"{name}({','.join(labels)})",
    "jump": lambda name, labels: f"{name}_{','.join(labels)}_",
    "pyomo": lambda name, labels: f"{name}({'_'.join(labels)})",
    "pulp": lambda name, labels: "_".join([name, *labels]),
    "tuples": lambda name, labels: f"{name}_({',_'.join(repr(x) if x == '{p}' else x for x in labels)})",
}
WORDS = ["Lyon", "Gent", "Bonn", "Linz", "Bern", "Oslo", "Cork", "Faro"]
DOMAINS = {"pi": "lanes[p, i]", "t": "t > T.first", "it": "t <= T.last - lead[i]"}
HEAD = """model = Algebra()
P, I, T = model.set("P"), model.set("I", numbered=True), model.set("T", numbered=True)
p, i, t, u = P.index("p"), I.index("i"), T.index("t"), T.index("u")
lanes, lead = model.relation("lanes", p, i), model.table("lead", i)
"""


def random_code(rng, tool):
    spell, lines, tables = SPELLINGS[tool], [], {}

    def some(indices, least=1):
        choices = [c for n in range(least, len(indices) + 1) for c in combinations(indices, n)]
        return "".join(choices[rng.integers(len(choices))])

    def table(indices):
        known = [name for name, own in tables.items() if set(own) <= set(indices)]
        name = rng.choice(known) if known and rng.random() < 0.3 else f"a{len(tables)}"
        own = tables.setdefault(name, some(indices))
        return f"{name}[{', '.join(own)}]"

    def number(indices):
        used = [f"{name}[{', '.join(own)}]" for name, own in tables.items() if set(own) <= set(indices)]
        if len(used) >= 2 and rng.random() < 0.3:
            form = rng.choice(["{} * {}", "({} + {})", "minimum({}, {})"])
            return form.format(*rng.choice(used, 2, replace=False))
        return table(indices)

    variables = {name: some("pit", 2) for name in ("make", "keep", "send")}
    for name, own in variables.items():
        where = [c for needed, c in DOMAINS.items() if set(needed) <= set(own) and rng.random() < 0.3]
        condition = " & ".join(f"({c})" for c in where) or "None"
        lines.append(f'{name} = model.integer("{spell(name, [f"{{{k}}}" for k in own])}", where={condition})')
    costs = [f"total(({', '.join(own)}), {table(own)} * {name})" for name, own in variables.items()]
    lines.append(f"model.minimize({' + '.join(costs)})")
    for row in ("limit", "balance", "cover"):
        chosen = rng.choice(list(variables), 2, replace=False)
        own, terms = some(variables[chosen[0]]), []
        for name in chosen:
            if not set(own) & set(variables[name]):
                continue
            over = [k for k in variables[name] if k not in own]
            text, where = ", ".join(variables[name]), "None"
            if "t" in own and "t" in variables[name]:
                kind = rng.choice(["now", "lag", "window"], p=[0.5, 0.3, 0.2])
                text = text.replace("t", {"now": "t", "lag": "t - 1", "window": "u"}[kind])
                if kind == "window":
                    over, where = [*over, "u"], "(u <= t) & (u >= t - 2)"
            factor = number(own + "".join(over).replace("u", "")) if rng.random() < 0.5 else "1"
            terms.append(f"total([{', '.join(over)}], {factor} * {name}[{text}], where={where})")
        pattern = spell(row, [f"{{{k}}}" for k in own])
        lines.append(f'model.add("{pattern}", {" - ".join(terms)} <= {number(own)})')
    declared = [f'{name} = model.table("{name}", {", ".join(own)})' for name, own in tables.items()]
    return HEAD + "\n".join([*declared, *lines])


def random_data(model, rng):
    sizes = {"P": rng.integers(5, 8), "I": rng.integers(6, 9), "T": rng.integers(7, 10)}
    data = Data(sets={name: Members.of([list(map(str, range(sizes[name])))], True) for name in "IT"})
    data.sets["P"] = Members.of([WORDS[: sizes["P"]]], False)

    def every(indices):
        tuples = np.array(list(product([0], *(range(sizes[index.set.name]) for index in indices))))
        return Keys(tuples.T)

    pairs = every(model.relations["lanes"].indices)
    diagonal = pairs.columns[2] % sizes["P"] == pairs.columns[1]
    data.relations["lanes"] = pairs.take((rng.random(len(pairs)) < 0.45) | diagonal)
    for name, table in model.tables.items():
        keys = every(table.indices)
        values = np.arange(len(keys)) % 3 if name == "lead" else rng.integers(10, 99, len(keys))
        data.tables[name] = Entries(keys, rng.permutation(values).astype(float))
    return data


def random_targets(seed, files=4):
    """The model's code, some of its instances, and how many numbers their tables hold."""
    rng = np.random.default_rng(seed)
    code = random_code(rng, list(SPELLINGS)[seed % len(SPELLINGS)])
    model = load_model(code)
    data = [random_data(model, rng) for _ in range(files)]
    built = [flatten(model, each).instance for each in data]
    targets = [replace(x, row_names=list(x.row_names), column_names=list(x.column_names)) for x in built]
    return code, targets, sum(len(entries.values) for each in data for entries in each.tables.values())
