"""What a model's author computed, though no table shows it, or no formula was found for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from milpkit_plugins.algebra import Entries, Frame, Index, Set, Value, rounded
from milpkit_plugins.algebra.queries import Total
from milpkit_plugins.algebra.symbols import SetFact, sets_in
from milpkit_plugins.algebra.values import Call
from milpkit_plugins.recovery.findings import COST, Findings, Quantity
from milpkit_plugins.recovery.lengths import CHANCE, subset_bits
from milpkit_plugins.recovery.numbers import close, decimals

from .sample import Sample
from .search import FormulaSearch
from .summaries import Summaries, Summary, is_total

CLOSELY = 4.0
"""A close prediction saves half of an entry's bits, or so many: its error is a 16th of the spread."""


def find_ends(findings: Findings, summaries: Summaries) -> None:
    """A horizon may be the sum of all durations. With data over it, what it follows from must be kept."""
    for over in findings.found_sets:
        members = findings.data.sets[over.name]
        counts_up = over.numbered and (members.size == members.last - members.first + 1).all()
        if not (counts_up and members.size.all() and all(map(str.isdigit, members.labels))):
            continue
        guesses = len(findings.guesses)
        formula = _last_block(over, findings)
        formula = _searched_end(over, findings, summaries) if formula is None else formula
        if formula is None:
            continue
        has_data = any(
            over in _sets_of(each.indices) for each in (*findings.relations, *findings.data_tables())
        )
        if not has_data and findings.ends.keys().isdisjoint(sets_in(formula)):
            findings.ends[over] = formula
        elif has_data and (ingredients := _data_in([formula])):
            over.fixed = f"it ends at {formula}, and there are data for each member"
            _hold(ingredients, [formula], f"the end of {over}", findings)
        else:
            del findings.guesses[guesses:]
            if has_data and _multiplies_sizes(formula):
                findings.lacks_an_index = True
                findings.guesses.append(
                    f"{over} ends at {formula}, so its members may be pairs that went unseen."
                )


def _multiplies_sizes(formula: Value) -> bool:
    products = (part for part in formula.walk() if part.symbol == "*")
    return any(all(isinstance(factor, SetFact) for factor in each.parts) for each in products)


def _last_block(over: Set, findings: Findings) -> Value | None:
    """If a rule gives the week of each day, the last week is that of the last day."""
    conditions = (c for statement in findings.statements for term in statement.terms for c in term.conditions)
    for block, rule in (c.parts for c in conditions if c.symbol == "=="):
        if isinstance(block, Index) and block.set is over and isinstance(rule, Call):
            days = {part.name: part.set.last for part in rule.walk() if isinstance(part, Index)}
            last = rule.substituted(days)
            if np.array_equal(last.evaluate(Frame.of(findings.data)), findings.data.sets[over.name].last):
                return last
    return None


def _searched_end(over: Set, findings: Findings, summaries: Summaries) -> Value | None:
    lasts = findings.data.sets[over.name].last
    if not np.ptp(lasts) and findings.data.files > 1:
        return None
    end = Quantity(findings.scratch_name(), ())
    end.end_of, end.is_limit = over, findings.data.files > 1
    findings.data.tables[end.name] = Entries(Frame.of(findings.data).keys(()), lasts.astype(float))
    return FormulaSearch(end, findings, summaries).formula(new_tables=False)


def keep_if_computed(search: FormulaSearch) -> None:
    """Holds a limit that other tables nearly give, and those with it. Drawn apart, they would not agree."""
    quantity, findings = search.quantity, search.findings
    if not search.problems or not (features := _predictors(search.problems[0].sample, quantity)):
        return
    ingredients = _data_in(features)
    if quantity in set(ingredients) or not ingredients:
        return
    names = ", ".join(table.name for table in ingredients)
    findings.guesses.append(
        f"{quantity.name} looks computed from {names}. No formula was found, so all keep a target's values."
    )
    _hold([quantity, *ingredients], features, quantity.name, findings)


def keep_in_proportion(search: FormulaSearch) -> None:
    """A big-M between two times that differs by file was computed. It keeps its ratio to a total."""
    quantity, findings = search.quantity, search.findings
    lengths = _data_in(_sides_that_it_relaxes(quantity, findings))
    if not (search.problems and np.ptp(search.values) and search.values.min() > 0):
        return
    shares = {
        feature: search.values / column
        for feature in search.problems[0].sample.features
        if is_total(feature) and not set(_data_in([feature])) - set(lengths) and _data_in([feature])
        if (column := feature.evaluate(search.frame)).min() > 0 and search.is_sound(feature)
    }
    if not shares:
        return
    total = min(shares, key=lambda feature: np.log(shares[feature]).std())
    share = search.problems[0].table("share", shares[total])
    quantity.formula = share * total if decimals(search.values) != 0 else rounded(share * total, 0)
    for table in findings.adopt(quantity.formula):
        table.held = table.formula is None
    findings.stand_ins.add(quantity.formula)
    findings.guesses.append(
        f"{quantity.name} looks computed. No formula was found, so it keeps a target's ratio to {total}."
    )


def _sides_that_it_relaxes(big: Quantity, findings: Findings) -> list[Value]:
    """The sides of the rows such as `end[j] - end[i] >= side`, if it is their big-M and nothing else."""

    def is_in(*numbers: Value) -> bool:
        return any(number.contains(big) for number in numbers)

    rows = [each for each in findings.statements if is_in(*each.sides, *(t.coefficient for t in each.terms))]
    times = (sum(str(term.variable.upper) != "1" for term in each.terms) for each in rows)
    if any(count <= 1 for count in times) or any(is_in(each.upper) for each in findings.variables):
        return []
    return [side for each in rows for side in each.sides]


def _hold(tables: Sequence[Quantity], formulas: Sequence[Value], what: str, findings: Findings) -> None:
    for table in tables:
        table.held = True
    for over in {over: None for formula in formulas for over in _summed_sets(formula)}:
        over.fixed = over.fixed or f"{what} depends on all its members"


def _predictors(sample: Sample, quantity: Quantity) -> list[Value]:
    """The one or two features that give most of the entries exactly, or all of them closely."""
    count, values = len(sample.values), sample.values
    if not sample.features or not np.ptp(values):
        return []
    prices = np.array([sample.price(feature) for feature in sample.features])
    misses = np.count_nonzero(~close(sample.columns, values), axis=1)
    varies = np.ptp(sample.columns, axis=1) > 0
    best = int(np.argmin(np.where(varies, misses * sample.rate + prices, np.inf)))
    left = misses[best] * sample.rate + subset_bits(count, misses[best]) + prices[best] + CHANCE
    if varies[best] and left < sample.bits / 2:
        return [sample.features[best]]
    chosen: list[int] = []
    rest, columns = values - values.mean(), sample.columns - sample.columns.mean(axis=1, keepdims=True)
    columns *= np.array([[_may_predict(feature, quantity)] for feature in sample.features])
    lengths, distinct = np.square(columns).sum(axis=1), len(np.unique(values))
    for _ in range(2):
        norms = np.square(columns).sum(axis=1)
        chosen.append(
            int(np.argmax((columns @ rest) ** 2 / np.where(norms > 1e-12 * lengths, norms, np.inf)))
        )
        unit = columns[chosen[-1]] / max(np.sqrt(norms[chosen[-1]]), 1e-300)
        rest, columns = rest - (rest @ unit) * unit, columns - np.outer(columns @ unit, unit)
        saved = min(np.log2(values.std() / max(rest.std(), 1e-300)), sample.rate)
        is_real = saved * (distinct - len(chosen) - 1) > prices[chosen].sum() + CHANCE
        if is_real and saved > min(CLOSELY, sample.rate / 2):
            return [sample.features[k] for k in chosen]
    return []


def _may_predict(feature: Value, quantity: Quantity) -> bool:
    """A cost follows a capacity, and not the other way round. And among many totals, one is always close."""
    is_summary = any(isinstance(part, Summary) for part in feature.walk())
    is_cost = any(table.rank == COST and table.uses == 1 for table in _data_in([feature]))
    return not (is_cost or (is_summary and quantity.indices))


def _data_in(formulas: Sequence[Value]) -> list[Quantity]:
    parts = (part for formula in formulas for part in formula.walk())
    return list(
        {p: None for p in parts if isinstance(p, Quantity) and p.formula is None and not p.is_summary}
    )


def _summed_sets(formula: Value) -> Iterator[Set]:
    for part in formula.walk():
        if isinstance(part, Summary):
            yield from _sets_of([i for i in part.summand.indices if part.along or i not in set(part.indices)])
        elif isinstance(part, Total):
            yield from _sets_of(part.indices)


def _sets_of(indices: Sequence[Index]) -> list[Set]:
    return [index.set for index in indices]
