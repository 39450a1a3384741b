"""Finds a script's `parameters` block without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TypeAlias

Block: TypeAlias = dict[str, ast.expr]


def parameter_block(tree: ast.Module) -> Block | None:
    """The expression that each parameter is last given, following `.update` and item assignment."""
    dicts: dict[str, Block] = {}
    for statement in _main_statements(tree.body):
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), value=ast.expr() as value
            ):
                if (entries := _entries(value, dicts)) is not None:
                    dicts[name] = entries
            case ast.Assign([ast.Subscript(ast.Name(name), ast.Constant(str(key)))], value) if name in dicts:
                dicts[name][key] = value
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "update")) as call) if name in dicts:
                dicts[name] |= _arguments(call, dicts)
    return dicts.get("parameters")


def _main_statements(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        match statement:
            case ast.If(test=ast.Compare(ast.Name("__name__"))) | ast.FunctionDef(name="main"):
                yield from statement.body
            case _:
                yield statement


def _entries(node: ast.expr, dicts: dict[str, Block]) -> Block | None:
    match node:
        case ast.Dict(keys, values):
            entries: Block = {}
            for key, value in zip(keys, values, strict=True):
                if key is None:
                    entries |= _entries(value, dicts) or {}
                elif isinstance(key, ast.Constant) and isinstance(key.value, str):
                    entries[key.value] = value
            return entries
        case ast.Call(ast.Name("dict")):
            return _arguments(node, dicts)
        case ast.Name(name) if name in dicts:
            return dict(dicts[name])
    return None


def _arguments(call: ast.Call, dicts: dict[str, Block]) -> Block:
    first = _entries(call.args[0], dicts) if call.args else None
    return (first or {}) | {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
