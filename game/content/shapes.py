"""Compares a TOML table with its Struct's own types.

msgspec decodes, and stops at the first fault. `explain` then finds them all, in a designer's words.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from game.content.fields import Table
from game.content.names import Names
from game.content.problems import Place, Report, quote


class Node(NamedTuple):
    """A value with its type. `names` is what it refers to, and `description` puts its pattern in words."""

    field: str
    value: Any
    type: inspect.Type
    names: str = ""
    description: str = ""


_type_of = cache(inspect.type_info)


def nodes(table: Any, shape: type[Table]) -> Iterator[Node]:
    """Every value in a table that the Struct has a type for, however wrong the rest is."""
    return _visit("", table, _type_of(shape))


def explain(table: Any, shape: type[Table], place: Place, report: Report) -> bool:
    """Report everything that keeps a table from decoding, and say whether there was anything."""
    before = report.count(place.file)
    for node in nodes(table, shape):
        if isinstance(node.value, dict) and isinstance(node.type, inspect.StructType):
            _explain_fields(node.field, node.value, node.type, place, report)
        elif not fits(node):
            words = _choices(node.type) if isinstance(node.value, str) else ()
            message = f"expected {expectation(node)}, got {_shown(node.value)}"
            report.add(place, node.field, message, node.value if words else "", Names(words))
    return report.count(place.file) > before


def fits(node: Node) -> bool:
    """Whether a value is of its type and within its bounds. What a list or a table holds is not looked at."""
    value = node.value
    match node.type:
        case inspect.StrType(min_length=least, max_length=most, pattern=pattern):
            sized = isinstance(value, str) and _within(len(value), least, most)
            return sized and bool(pattern is None or re.search(pattern, value))
        case inspect.VarTupleType(min_length=least, max_length=most):
            return isinstance(value, list) and _within(len(value), least, most)
        case inspect.FloatType(ge=low, le=high):
            return type(value) in (int, float) and _within(value, low, high)
        case inspect.IntType(ge=low, le=high):
            return type(value) is int and _within(value, low, high)
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.StructType():
            return isinstance(value, dict)
    return value in _choices(node.type)


def expectation(node: Node) -> str:
    """A type in words."""
    match node.type:
        case inspect.StrType(max_length=most):
            what = node.description or ("a picture's name" if node.names != "binding" else "a binding")
            return f"{what}, in quotes, of up to {most} characters"
        case inspect.VarTupleType(min_length=least, max_length=most):
            return f"a list in [ ] of {least or 0} to {most} entries"
        case inspect.FloatType(ge=low, le=high):
            return f"a number from {low} to {high}"
        case inspect.IntType(ge=low, le=high):
            return f"a whole number from {low} to {high}"
        case inspect.BoolType():
            return "true or false"
    words = _choices(node.type)
    return f"one of {', '.join(map(quote, words))}" if words else "a table in { }"


def _visit(field: str, value: Any, type_: inspect.Type) -> Iterator[Node]:
    node = _node(field, value, type_)
    type_ = node.type
    if isinstance(type_, inspect.UnionType):  # Of effects, which their `kind` tells apart.
        kinds = {each.tag: each for each in type_.types if isinstance(each, inspect.StructType)}
        kind = value.get("kind") if isinstance(value, dict) else None
        if isinstance(kind, str) and kind in kinds:
            yield from _visit(field, value, kinds[kind])
        elif isinstance(value, dict):
            yield Node(f"{field}.kind", kind, inspect.LiteralType(tuple(map(str, kinds))))
        else:
            yield node
        return
    yield node
    if isinstance(type_, inspect.StructType) and isinstance(value, dict):
        for each in type_.fields:
            if each.name in value:
                yield from _visit(_join(field, each.name), value[each.name], each.type)
    elif isinstance(type_, inspect.VarTupleType) and fits(node):
        for index, entry in enumerate(value):
            yield from _visit(f"{field}[{index}]", entry, type_.item_type)


def _node(field: str, value: Any, type_: inspect.Type) -> Node:
    if isinstance(type_, inspect.UnionType) and type_.includes_none:  # TOML has no null.
        type_ = next(each for each in type_.types if not isinstance(each, inspect.NoneType))
    if not isinstance(type_, inspect.Metadata):
        return Node(field, value, type_)
    names, schema = (type_.extra or {}).get("names", ""), type_.extra_json_schema or {}
    return Node(field, value, type_.type, names, schema.get("description", ""))


def _explain_fields(
    field: str, table: dict[str, Any], struct: inspect.StructType, place: Place, report: Report
) -> None:
    known = [each.name for each in struct.fields]
    absent = Names(name for name in known if name not in table)
    unknown = [key for key in table if key not in known and key != struct.tag_field]
    for key in unknown:
        homes = " or ".join(each.name for each in struct.fields if key in _field_names(each.type))
        if homes and not absent.nearest(key):
            report.add(place, _join(field, key[:80]), f"unknown field here; it goes inside {homes}")
        else:
            report.add(place, _join(field, key[:80]), "unknown field", key, absent)
    misspelt = {nearest.name for key in unknown[: len(known)] if (nearest := absent.nearest(key))}
    for each in struct.fields:
        if each.required and each.name in absent and each.name not in misspelt:
            wanted = expectation(_node("", None, each.type))
            report.add(place, _join(field, each.name), f"missing; expected {wanted}")


def _field_names(type_: inspect.Type) -> set[str]:
    """The fields of the tables that a value of this type can be, or can list."""
    match type_:
        case inspect.StructType(fields=fields):
            return {each.name for each in fields}
        case inspect.UnionType(types=types):
            return {name for each in types for name in _field_names(each)}
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner):
            return _field_names(inner)
    return set()


def _choices(type_: inspect.Type) -> list[str]:
    if isinstance(type_, inspect.EnumType):
        return [member.value for member in type_.cls]
    return list(map(str, type_.values)) if isinstance(type_, inspect.LiteralType) else []


def _within(number: float, low: float | None, high: float | None) -> bool:
    return (low is None or number >= low) and (high is None or number <= high)


def _join(field: str, name: str) -> str:
    return f"{field}.{name}" if field else name


def _shown(value: Any) -> str:
    match value:
        case None:
            return "nothing"
        case bool():
            return str(value).lower()
        case str():
            return f"the text {quote(value)}"
        case int() if abs(value) >= 2**63:
            return "a huge number"
        case list():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
    return str(value)
