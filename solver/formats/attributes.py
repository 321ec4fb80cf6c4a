"""A caller's columns as GraphML attributes: each with a free name, one type, and a key."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import networkx as nx

from solver.board import Board, Cell
from solver.formats import results
from solver.formats.advice import FOR_EXPORT
from solver.formats.reader import Value, as_value, check_read_once
from solver.formats.results import Result
from solver.wording import InputError, argument, listed, name_character, shorten

_ALWAYS_WRITTEN = "id row col label x y size color role on_path"
_GEPHIS = "z xpos ypos zpos nodelabel r g b"
_WITHOUT_DATA = (
    "rename your own data, or give a copy without data: "
    "copy = nx.create_empty_copy(graph, with_data=False); copy.add_edges_from(graph.edges)"
)
# XML cannot hold these, or reads them back as something else.
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Attribute:
    scope: str  # "node" or "edge"
    name: str
    kind: type
    values: Mapping[Any, Value]  # By cell or by pair, as they are to be written.


def as_attributes(
    board: Board,
    values: Result | None,
    attributes: Mapping[str, Result] | None,
    graph: nx.Graph[Cell] | None,
    also_written: Iterable[str],
) -> dict[str, Attribute]:
    """By key. A key may not hold spaces and the like, so it is not the attribute's name."""
    reserved = {*_ALWAYS_WRITTEN.split(), *_GEPHIS.split(), *also_written}
    taken: set[tuple[str, str]] = set()
    with argument("attributes"):
        if not (attributes is None or hasattr(attributes, "items")):
            raise InputError(f"found {type(attributes).__name__}, expected names mapped to values")
        given = [] if attributes is None else list(attributes.items())
        check_read_once([values, *(result for _, result in given)])
        named = list(_named(_given(board, given, reserved), taken))
    with argument("graph"):
        if graph is not None:
            named += _named(_own(graph, reserved), taken)
    keys = {f"attribute{index}": attribute for index, attribute in enumerate(named)}
    with argument("values"):
        if numbers := results.as_values(board, values, FOR_EXPORT).cells:
            if results.type_of(numbers.values()) is str:
                raise InputError("found categories, expected numbers; name them in attributes=")
            keys["value"] = _attribute("node", "value", {c: float(n) for c, n in numbers.items()})
    return keys


def spelt(value: Value) -> Value:
    """A value as every reader takes it: some refuse Python's `True`, and Java its `inf`."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if value in (math.inf, -math.inf):
        return "Infinity" if value == math.inf else "-Infinity"
    return value


_Columns = Iterable[tuple[str, Any, Mapping[Any, Value]]]


def _given(board: Board, given: list[tuple[str, Result]], reserved: set[str]) -> _Columns:
    _check_names([name for name, _ in given], reserved, "rename what you give")
    for name, result in given:
        with argument(shorten(repr(name))):
            column = results.as_column(board, () if result is None else result, FOR_EXPORT)
        if column.cells or not column.pairs:
            yield "node", name, column.cells
        if column.pairs:
            yield "edge", name, column.pairs


def _own(graph: nx.Graph[Cell], reserved: set[str]) -> _Columns:
    edges = (((a, b), data) for a, b, data in graph.edges(data=True))
    scopes: dict[str, Iterable[Any]] = {"node": graph.nodes(data=True), "edge": edges}
    columns: dict[tuple[str, Any], dict[Any, Any]] = defaultdict(dict)
    for scope, owners in scopes.items():
        for owner, data in owners:
            for name, value in data.items():
                columns[scope, name][owner] = value
    _check_names([name for _, name in columns], reserved, _WITHOUT_DATA)
    for (scope, name), column in columns.items():
        with argument(shorten(repr(name))):
            plain = {owner: as_value(value, owner) for owner, value in column.items()}
        yield scope, name, {owner: value for owner, value in plain.items() if value is not None}


def _check_names(names: list[Any], reserved: set[str], remedy: str) -> None:
    for name in names:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"found the name {shorten(repr(name))}, expected printable text")
    if taken := [repr(name) for name in dict.fromkeys(names) if name.strip().lower() in reserved]:
        shown = listed(taken, len(taken))
        subject = f"name {shown} is" if len(taken) == 1 else f"names {shown} are"
        raise InputError(f"the {subject} taken, by the export or by Gephi; {remedy}")


def _named(columns: _Columns, taken: set[tuple[str, str]]) -> Iterator[Attribute]:
    for scope, name, column in columns:
        with argument(shorten(repr(name))):
            if (scope, name.strip().lower()) in taken:
                raise InputError(f"{scope}s have this name already, and Gephi ignores case")
            taken.add((scope, name.strip().lower()))
            if column:
                yield _attribute(scope, name, column)


def _attribute(scope: str, name: str, column: Mapping[Any, Any]) -> Attribute:
    kind = results.type_of(column.values())
    if kind is int and not all(-(2**63) <= value < 2**63 for value in column.values()):
        kind = float
    if kind is str and (stray := _NOT_XML.search("".join(column.values()))):
        raise InputError(f"found {name_character(stray[0])}, which GraphML cannot hold")
    return Attribute(scope, name, kind, {key: spelt(kind(value)) for key, value in column.items()})
