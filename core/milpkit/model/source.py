"""Cuts a module's text down to what one of its functions needs, comments included."""

import ast


def needed_code(module_text: str, name: str) -> str:
    """The definition of `name`, with the imports, constants and helpers that it reaches."""
    statements = ast.parse(module_text).body
    lines = module_text.split("\n")
    kept = _reachable(statements, name)
    used = set().union(*map(_names_used, kept))
    pieces, previous_end = [], 0
    for statement in statements:
        if statement in kept:
            # The lines since the previous statement hold this one's comments and spacing.
            piece = "\n".join(lines[previous_end : statement.end_lineno])
            if isinstance(statement, ast.ImportFrom) and not _always_kept(statement):
                statement.names = [alias for alias in statement.names if _bound_name(alias) in used]
                piece = "\n".join([*lines[previous_end : statement.lineno - 1], ast.unparse(statement)])
            pieces.append(piece)
        previous_end = statement.end_lineno or previous_end
    return "\n".join(pieces).strip("\n")


def _reachable(statements: list[ast.stmt], name: str) -> list[ast.stmt]:
    wanted: set[str] = {name}
    while True:
        kept = [s for s in statements if _always_kept(s) or _names_touched(s) & wanted]
        reached = wanted.union(*map(_names_used, kept))
        if reached == wanted:
            return kept
        wanted = reached


def _always_kept(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and (
        statement.module == "__future__" or statement.names[0].name == "*"
    )


def _names_touched(statement: ast.AST) -> set[str]:
    """The names that a top-level statement binds or may change, as `TABLE[k] = v` and `TABLE.sort()` do."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.alias():
            return {_bound_name(statement)}
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))) | ast.comprehension():
            return set()
        case (
            ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
        ) if name != "milpkit":
            return {name}
    return set().union(*map(_names_touched, ast.iter_child_nodes(statement)))


def _names_used(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
