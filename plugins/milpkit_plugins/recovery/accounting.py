"""Counts the nonzeros that rules place, and those that the model only lists."""

from __future__ import annotations

from collections.abc import Iterator

from milpkit import MilpkitError
from milpkit_plugins.algebra import Relation
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.symbols import Has

from .findings import Findings, Statement


class Unexplained(MilpkitError):
    """The model would be mostly a copy of the targets."""


def check_copied(findings: Findings) -> None:
    if (most := findings.labelling.most_lists) is not None and len(findings.relations) > most:
        raise Unexplained(f"It takes over {most} lists to say where the nonzeros are.")
    lists = (each for statement in findings.statements for each in _lists(statement, findings))
    copied = sum(count for _, count, relation in lists if len(relation.indices) > 2)
    if (share := copied / len(findings.stack.values)) > 1 - findings.least:
        raise Unexplained(
            f"No rule places {share:.0%} of the nonzeros, or more; `milpkit recover` shows which."
        )


def _lists(statement: Statement, findings: Findings) -> Iterator[tuple[Term, int, Relation]]:
    for term, count in zip(statement.terms, statement.counts, strict=True):
        if (relation := listing_relation(term, count, findings)) and relation.name not in findings.derived:
            yield term, count, relation


def account(findings: Findings) -> tuple[list[tuple[frozenset[str], float]], float, list[str]]:
    """A list of pairs, such as which sites cover which towns, can be drawn anew. A longer one is copied."""
    statements = findings.statements
    total, placed, copied, notes = sum(sum(s.counts) for s in statements), [], 0, []
    for statement in statements:
        listed = [id(term) for term, _, _ in _lists(statement, findings)]
        for term, count in zip(statement.terms, statement.counts, strict=True):
            read = (
                part for condition in term.conditions for part in condition.walk() if isinstance(part, Has)
            )
            if id(term) not in listed:
                placed.append((frozenset(part.listing.name for part in read), count / total))
        for term, count, relation in _lists(statement, findings):
            relation.listed = len(relation.indices) > 2
            copied += count * relation.listed
            notes.append(
                f"No rule says which {term.variable.name} are in {statement.name} "
                f"({count / total:.1%} of the nonzeros), so the table {relation.name} lists them."
            )
    return placed, 1 - copied / total, notes


def listing_relation(term: Term, count: int, findings: Findings) -> Relation | None:
    """The relation that lists the term's entries one by one. A map, such as each arc's tail, is a rule."""
    summed = {index.name for index in term.over}
    for condition in term.conditions:
        if (
            isinstance(condition, Has)
            and isinstance(relation := condition.listing, Relation)
            and condition.free & summed
        ):
            keys = relation.keys(findings.data)
            sides = [
                [0, *(k for k, part in enumerate(condition.parts, 1) if bool(part.free & summed) == side)]
                for side in (True, False)
            ]
            is_map = all(len(side) > 1 for side in sides) and any(
                len(keys.project(tuple(side))) == len(keys) for side in sides
            )
            if len(keys) > count / 2 and not is_map and len(relation.indices) > 1:
                return relation
    return None
