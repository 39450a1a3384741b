"""Puts new parameter values and seeds into a script's syntax tree. The file itself never changes."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from milpkit import Values
from milpkit_plugins.libraries.scripts.block import parameter_block

SEEDS = 2**31 - 1
SEEDED_CALLS = {"seed", "default_rng", "RandomState", "Random"}
NEXT_GLOBAL_DRAW = "__import__('random').getrandbits(31)"


def rewritten(text: str, values: Values, seed: int) -> ast.Module:
    tree = ast.parse(text)
    block = parameter_block(tree) or {}
    replacements = {block[name]: _literal(value, block[name]) for name, value in values.items()}
    for node in _seed_nodes(tree):
        if isinstance(node, ast.Constant) and type(node.value) is int:
            # Seeds that differed still differ, and none is 0, which scripts take for "unseeded".
            replacements[node] = ast.Constant(1 + (seed + node.value) % SEEDS)
    _Replace(replacements).visit(tree)
    return ast.fix_missing_locations(tree)


def is_seed(name: str) -> bool:
    return name.lower().rpartition("_")[2] == "seed"


def _literal(value: object, original: ast.expr) -> ast.expr:
    if isinstance(value, tuple) and isinstance(original, ast.List):
        value = list(value)
    return ast.parse(repr(value), mode="eval").body


def _seed_nodes(tree: ast.Module) -> Iterator[ast.expr | None]:
    """Whatever is passed as a seed or named one, and what those variables are set to."""
    passed = [value for node in ast.walk(tree) for value in _given_as_seed(node)]
    variables = {node.id for node in passed if isinstance(node, ast.Name)}
    yield from passed
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name) | ast.Attribute(attr=name)], value) | ast.AnnAssign(
                ast.Name(name), value=ast.expr() as value
            ) if is_seed(name) or name in variables:
                yield value
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for name, value in zip(map(ast.unparse, targets), values, strict=False):
                    if is_seed(name) or name in variables:
                        yield value


def _given_as_seed(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.keyword(str(name), value) if is_seed(name) or name == "random_state":
            return [value]
        case ast.Call() if _takes_seed(node):
            return node.args[:1]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return [v for key, v in pairs if isinstance(key, ast.Constant) and is_seed(str(key.value))]
        case ast.arguments(args=arguments, defaults=defaults):
            return [v for a, v in zip(arguments[::-1], defaults[::-1], strict=False) if is_seed(a.arg)]
    return []


def _takes_seed(call: ast.Call) -> bool:
    return getattr(call.func, "attr", getattr(call.func, "id", "")) in SEEDED_CALLS


class _Replace(ast.NodeTransformer):
    def __init__(self, replacements: dict[ast.expr, ast.expr]) -> None:
        self.replacements = replacements

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr) and node in self.replacements:
            return ast.copy_location(self.replacements[node], node)
        if isinstance(node, ast.Call) and _takes_seed(node) and not node.args and not node.keywords:
            node.args = [ast.parse(NEXT_GLOBAL_DRAW, mode="eval").body]  # Otherwise the system would seed it.
        return self.generic_visit(node)


def in_triple_quotes(text: str) -> str:
    """The text as it must stand inside a Python string of three single quotes."""
    return text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
