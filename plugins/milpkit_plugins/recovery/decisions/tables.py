"""Follows the owner's word on which tables are data, which are fixed, and which are computed."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from typing import Any

from milpkit import MilpkitError
from milpkit_plugins import algebra
from milpkit_plugins.algebra import Index, Value
from milpkit_plugins.algebra.code import VOCABULARY
from milpkit_plugins.algebra.symbols import Entry, Indexed
from milpkit_plugins.algebra.values import as_value
from milpkit_plugins.recovery.findings import COST, Findings, Quantity
from milpkit_plugins.recovery.numbers import close, rounding_error
from milpkit_plugins.recovery.stack import Refused
from milpkit_plugins.recovery.tidying import own_parts

from .file import Decisions

DATA, FIXED, COMPUTED = "data", "fixed", "computed"
FUNCTIONS = {name: getattr(algebra, name) for name in VOCABULARY if name.islower()} | {"abs": abs}
SYNTAX = (
    *(ast.Expression, ast.Name, ast.Load, ast.Constant, ast.Tuple, ast.Subscript, ast.Call, ast.keyword),
    *(ast.BinOp, ast.operator, ast.UnaryOp, ast.unaryop, ast.Compare, ast.cmpop),
)
ATTRIBUTES = ("first", "last", "size", "has")
"""With these a formula can only reckon, so a file of decisions runs no code."""


class TableDecisions:
    """They overrule what was found, so that each name means the table that the owner saw under it.

    The last passes may add tables, so a decision waits until all that it names is there.
    """

    def __init__(self, decisions: Decisions, findings: Findings, prove: Callable[[], object]) -> None:
        self._decisions, self._findings, self._prove = decisions, findings, prove
        self._waiting = {decisions.original(name): word for name, word in decisions.tables.items()}
        self._unknown: dict[str, str] = {}
        """For each formula that waits, a name that it lacks."""

    def follow(self) -> None:
        """Those that can be followed by now."""
        for table in [each for each in self._findings.quantities if each.name in self._waiting]:
            word = self._waiting[table.name]
            if word in (DATA, FIXED):
                table.formula, table.is_data, table.held = None, True, word == FIXED
            elif word == COMPUTED or not self._define(table, word):
                continue
            self._settle(table)

    def finish(self) -> None:
        """What is computed in an unknown way is held, with all that it may be computed from."""
        self.follow()
        findings = self._findings
        for table in [each for each in findings.quantities if self._waiting.get(each.name) == COMPUTED]:
            del self._waiting[table.name]
            if table.is_open:
                for other in (each for each in findings.data_tables() if each.is_open):
                    is_only_a_cost = other.rank == COST and other.uses == 1
                    other.held = table.rank == COST or not is_only_a_cost
                findings.guesses.append(
                    f"No formula was found for {table.name}, so it keeps a target's values, as do the tables "
                    "that it may follow from."
                )
        for name in self._waiting:
            known = (table.name for table in findings.quantities if not table.is_summary)
            raise Refused.unknown("table", self._unknown.get(name, name), known)

    def _settle(self, table: Quantity) -> None:
        """No doubt is left about the table."""
        del self._waiting[table.name]
        findings, is_about = self._findings, re.compile(rf"(The table )?{table.name} ").match
        findings.guesses = [guess for guess in findings.guesses if not is_about(guess)]
        for over in findings.found_sets:
            if is_about(over.fixed) and not table.held:
                over.fixed = ""

    def _define(self, table: Quantity, text: str) -> bool:
        try:
            formula = self._formula(table, text)
            if formula is None:
                return False
            frame, values = self._findings.entries(table)
            found = formula.evaluate(frame)
            table.formula = formula
            if not close(found, values).all():
                error = rounding_error(values, self._findings.digits)
                self._findings.tolerance = max(self._findings.tolerance, error)
                self._prove()  # Its message names the row.
        except (MilpkitError, SyntaxError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
            raise Refused(f"{table.name} cannot be {text}. {str(error).rstrip('.')}.") from None
        return True

    def _formula(self, table: Quantity, text: str) -> Value | None:
        findings, tree = self._findings, ast.parse(text.strip(), mode="eval")
        for node in ast.walk(tree):
            if not (
                isinstance(node, SYNTAX) or (isinstance(node, ast.Attribute) and node.attr in ATTRIBUTES)
            ):
                raise MilpkitError("A formula has only tables, sets, numbers and the model's functions.")
            if isinstance(node, ast.Name):
                node.id = self._decisions.original(node.id)
        sets = [*findings.found_sets, *findings.gap_sets]
        things: list[Any] = [*sets, *findings.variables, *findings.relations, *findings.quantities]
        scope = FUNCTIONS | {each.name: each for each in (*things, *table.indices)}
        scope |= {each.name: each[()] for each in findings.quantities if not each.indices}
        summed = self._summed_indices(tree, scope, list(table.indices))
        scope = {name: index for each in sets for name, index in each.indices.items()} | scope | summed
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id not in scope:
                self._unknown[table.name] = node.id
                return None
        formula = as_value(eval(compile(tree, "<formula>", "eval"), {"__builtins__": {}}, scope))
        for read in {part.table: None for part in own_parts(formula) if isinstance(part, Entry)}:
            if read is table:
                raise MilpkitError("That is the table itself.")
            if isinstance(read, Quantity) and read.contains(table):
                read.formula = None  # It was taken to follow from this table, and is the other way round.
        if free := formula.free - {index.name for index in table.indices}:
            raise MilpkitError(f"The table is {table[table.indices]}, and has no index {min(free)}.")
        return formula

    def _summed_indices(self, tree: ast.AST, scope: dict[str, Any], taken: list[Index]) -> dict[str, Index]:
        """Any further name will do for an index, since the table that it subscripts shows its set."""
        found = {}
        for node in (each for each in ast.walk(tree) if isinstance(each, ast.Subscript)):
            owner = scope.get(getattr(node.value, "id", ""))
            parts = getattr(node.slice, "elts", [node.slice])
            for formal, part in zip(owner.indices if isinstance(owner, Indexed) else (), parts, strict=False):
                is_new = isinstance(part, ast.Name) and part.id not in scope and part.id not in found
                if is_new and formal.set.name in self._findings.sets.found:
                    taken.append(self._findings.sets.index(formal.set, taken))
                    found[part.id] = taken[-1]
        return found
