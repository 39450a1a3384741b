"""The components of the Pyomo model in turn, and the program around them."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from math import inf

from milpkit import MilpkitError
from milpkit_plugins.algebra import (
    Algebra,
    Data,
    Definition,
    Frame,
    Index,
    Relation,
    Set,
    Table,
    Value,
    Variable,
)
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.model import Rows
from milpkit_plugins.algebra.queries import Total, keys_where
from milpkit_plugins.algebra.symbols import Has, Listing, text_literal
from milpkit_plugins.algebra.values import Number
from milpkit_plugins.exports.statements import comparison, family_name, is_number, summands

from .expressions import Expressions
from .layout import GAP, breakable, call, enclosed, key
from .loops import Context, Slice, Whole
from .scope import Scope

PROGRAM = '''"""A Pyomo model, whose sets and parameters come from a folder of CSV tables.

    python pyomo_model.py data/NAME FILE.lp    writes the instance of one folder
    build_model("data/NAME")                   gives its ConcreteModel
"""

{imports}


def build_model(folder):
    data = Tables(folder)
    model = pyo.ConcreteModel()

{body}

    return model


{helpers}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write(build_model(sys.argv[1]), sys.argv[2])
'''


def pyomo_program(model: Algebra, data: Data) -> str:
    """`data` are the targets'. They decide which loops are the quickest, and which tests are needed."""
    source = files(__package__).joinpath("helpers.py").read_text("utf-8")
    nodes = ast.parse(source).body
    helpers = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    numeric: set[Set] = set()
    for _ in range(2):  # Only after one pass is it known which sets are calculated with.
        writer = Components(model, replace(data, variables={}), Scope(helpers), numeric)
        body = writer.written()
    called = {"Tables", "write", *re.findall(r"(?<![.\w])(\w+)\(", body)}
    called |= {"grouped"} if "mapping" in called else set()
    copied = "\n\n\n".join(
        ast.get_source_segment(source, helpers[name]) or "" for name in helpers if name in called
    )
    used = set(re.findall(r"\w+", body + copied))
    lines = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    imports = "\n".join(line for line in lines if line.split()[-1] in used).replace(
        "\nimport pyomo", "\n\nimport pyomo"
    )
    return PROGRAM.format(imports=imports, body=body, helpers=copied)


class Components(Expressions):
    def __init__(self, model: Algebra, data: Data, scope: Scope, numeric: set[Set]) -> None:
        super().__init__(scope, numeric)
        self.model, self.context = model, Context(data)
        self._references: dict[object, str] = {}
        self._index_sets: dict[object, str] = {}

    def written(self) -> str:
        model, scope = self.model, self.scope
        for each in model.sets.values():  # These keep their names if they can, and rows give way.
            scope.name(each, each.name, "set")
            for index in each.indices.values():
                self.index(index)
        for symbol in (*model.relations.values(), *model.tables.values(), *model.definitions.values()):
            scope.name(symbol, symbol.name, "data")
        for variable in model.variables:
            scope.name(variable, family_name(variable.pattern, "x"), "var")
        scope.add_heading("Sets")
        for each in model.sets.values():
            self._add_set(each)
        for relation in model.relations.values():
            self._add_relation(relation)
        scope.add_heading("Parameters")
        for table in model.tables.values():
            self._add_table(table)
        scope.add_heading("Computed from the parameters")
        for each in model.sets.values():
            self._add_end(each)
        for definition in model.definitions.values():
            self.component(definition)
        scope.add_heading("Variables")
        for variable in model.variables:
            self.component(variable)
        scope.add_heading("Objective")
        cost = breakable(self.side(summands(model.objective), self.context))
        name = scope.name("objective", "objective")
        heading = [f"@model.Objective(sense=pyo.{model.sense}imize)", f"def {name}(model):"]
        scope.add_function(heading, [(0, f"return {cost}")])
        scope.add_heading("Constraints")
        for rows in model.rows:
            self._add_rows(rows)
        return scope.text()

    def component(self, symbol: Set | Table | Variable) -> str:
        if symbol not in self._references:
            if isinstance(symbol, Variable):
                self._add_variable(symbol)
            elif isinstance(symbol, Definition):
                self._add_definition(symbol)
        return self._references[symbol]

    def index_set(self, listing: Listing) -> str:
        if listing not in self._index_sets and isinstance(listing, Variable):
            self._index_sets[listing] = self._tuples(listing, listing.indices, listing.conditions)
        return self._index_sets[listing]

    def _declare(self, owner: object, component: str) -> str:
        self._references[owner] = f"model.{self.scope[owner]}"
        self.scope.add(f"{self._references[owner]} = {component}")
        return self._references[owner]

    def _sets(self, indices: Sequence[Index]) -> list[str]:
        return [self.component(index.set) for index in indices]

    def _add_set(self, over: Set) -> None:
        numbered = ["numbered=True"] * (over in self.numeric)
        members = call("data.members", *map(text_literal, (over.name, *over.indices)), *numbered)
        owner: object = over
        if over.end is not None:
            self.scope.name(owner := (over, "listed"), f"{over.name}_listed")
        self._references[over] = self._declare(owner, call("pyo.Set", "dimen=1", f"initialize={members}"))

    def _add_end(self, over: Set) -> None:
        if over.end is not None:
            first, last = (self.python_number(end, self.context) for end in (over.first, over.end))
            members = call("range", first, f"{call('int', last)} + 1")
            self._declare(over, call("pyo.Set", "dimen=1", f"initialize={members}"))

    def _add_relation(self, relation: Relation) -> None:
        within = " * ".join(self._sets(relation.indices))
        component = call("pyo.Set", f"within={within}", f"initialize={_read('tuples', relation)}")
        self._index_sets[relation] = self._declare(relation, component)

    def _add_table(self, table: Table) -> None:
        values = _read("values" if table.indices else "value", table)
        if table.symmetric:
            names = [index.name for index in table.indices]
            values = call("symmetric", values, *(str(names.index(index.name)) for index in table.symmetric))
        self._declare(table, call("pyo.Param", *self._sets(table.indices), f"initialize={values}"))

    def _add_definition(self, definition: Definition) -> None:
        """One with indices is a function, since it needs no value where the model does not ask for one."""
        formula = self.python_number(definition.formula, self.context)
        if not definition.indices:
            self._declare(definition, call("pyo.Param", f"initialize={breakable(formula)}"))
            return
        name = self._references[definition] = self.scope[definition]
        is_costly = any(type(part) is Total for part in definition.formula.walk())
        heading = ["@cache"] * is_costly + [f"def {name}({', '.join(map(self.index, definition.indices))}):"]
        self.scope.add_function(heading, [(0, f"return {breakable(formula)}")])

    def _add_variable(self, variable: Variable) -> None:
        is_sparse = variable.conditions and variable.indices
        arguments = [self.index_set(variable)] if is_sparse else self._sets(variable.indices)
        inside = self.context.knowing(*variable.conditions)
        signature = f"lambda {', '.join(['model', *map(self.index, variable.indices)])}: "
        lower, upper, kind = variable.lower, variable.upper, "Reals"
        if not isinstance(variable.integral, Number):
            test = self.truth(variable.integral, inside).text
            arguments.append(f"domain={signature}pyo.Integers if {test} else pyo.Reals")
        else:
            kind = "Integers" if variable.integral.value else "Reals"
            if kind == "Integers" and is_number(lower, 0) and is_number(upper, 1):
                kind, lower, upper = "Binary", Number(-inf), Number(inf)
            elif is_number(lower, 0) and is_number(upper, inf):
                kind, lower = f"NonNegative{kind}", Number(-inf)
            arguments.append(f"domain=pyo.{kind}")
        limits = ((lower, -inf), (upper, inf))
        bounds = [
            "None" if is_number(bound, none) else self.python_number(bound, inside) for bound, none in limits
        ]
        if bounds != ["None", "None"]:
            arguments.append(f"bounds={signature * bool(lower.free | upper.free)}{call('', *bounds)}")
        self._declare(variable, call("pyo.Var", *arguments))

    def _tuples(self, owner: object, indices: Sequence[Index], conditions: Sequence[Value]) -> str:
        """A set of the tuples that meet the conditions; one that is there already, if it will do."""
        clauses, inside = self.context.loops(indices, conditions)
        match clauses:
            case [Slice(has, [], _)] if list(map(str, has.parts)) == list(map(str, indices)):
                return self.index_set(has.listing)
        tuples = enclosed(self.comprehension(key(map(self.index, indices)), clauses, inside), "[]")
        if tuples not in self._index_sets:
            self.scope.name((owner, "index"), f"{self.scope[owner]}_index")
            component = call("pyo.Set", f"dimen={len(indices)}", f"initialize={tuples}")
            self._index_sets[tuples] = self._declare((owner, "index"), component)
        return self._index_sets[tuples]

    def _add_rows(self, rows: Rows) -> None:
        name = self.scope.name(rows, family_name(rows.pattern, "constraint"), "constraint")
        clauses, inside = self.context.loops(rows.indices, rows.conditions)
        body = []
        if all(isinstance(each, Whole | Value) for each in clauses):
            sets = self._sets(rows.indices)
            for test in (each for each in clauses if isinstance(each, Value)):
                fails = self.truth(test, self.context, negated=True).text
                body += [(0, f"if {breakable(fails)}:"), (1, "return pyo.Constraint.Skip")]
        else:
            sets = [self._tuples(rows, rows.indices, rows.conditions)]
        sides, may_be_empty = comparison(rows), not any(_is_sure(each, inside) for each in rows.body.terms)
        if not self._has_data(rows):
            terms = self.side([each for each in summands(rows.body) if isinstance(each.part, Term)], inside)
            body += [(0, f"if not {call('has_terms', terms)}:"), (1, "return pyo.Constraint.Skip")]
        left, right = self.side(sides.left, inside), self.side(sides.right, inside)
        if sides.lowest is not None:
            row = call("pyo.inequality", self.side(sides.lowest, inside), left, right)
        else:
            row = f"{left}{GAP}{sides.sense} {right}"
        body.append((0, f"return {call('unless_empty', row) if may_be_empty else breakable(row)}"))
        arguments = ", ".join(["model", *map(self.index, rows.indices)])
        self.scope.add_function([call("@model.Constraint", *sets), f"def {name}({arguments}):"], body)

    def _has_data(self, rows: Rows) -> bool:
        """Whether the targets' tables give the sides of all these rows. Those with no variable need none."""
        data = self.context.data
        frame = Frame.of(data, rows.indices, keys_where(data, rows.indices, rows.conditions))
        try:
            for side in (rows.lower, rows.upper, *rows.body.constants):
                side.evaluate(frame)
        except MilpkitError:
            return False
        return True


def _read(method: str, owner: Relation | Table) -> str:
    return call(f"data.{method}", *map(text_literal, (owner.name, *(index.name for index in owner.indices))))


def _is_sure(term: Term, context: Context) -> bool:
    """Whether every row has this term, unless a set is empty that is so in no target."""
    clauses, _ = context.loops(term.over, [Has(term.variable, term.subscripts), *term.conditions])
    return all(
        isinstance(each, Whole) and context.data.sets[each.index.set.name].size.all() for each in clauses
    )
