"""The shapes of networkx's results that a picture draws as lines, with a case for each shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice, pairwise
from numbers import Number
from typing import Any

import networkx as nx

from solver.board import Board, Cell
from solver.formats.reader import (
    Reader,
    as_value,
    is_cell,
    is_collection,
    is_mapping,
    plain,
    refusal,
)
from solver.formats.results import FLATTEN, PICK, Pair, Result, as_pair, items_of, put
from solver.graph import check_steps
from solver.wording import InputError

Line = tuple[Pair, float | None]  # With its number, if it has one.


def as_edges(
    board: Board, result: Result, graph: nx.Graph[Cell] | None
) -> dict[Pair, float | None]:
    """Pairs of cells, each with its number if it has one. A shared move is stored once."""
    reader, edges = Reader(board), dict[Pair, float | None]()
    has_keys = is_mapping(result)
    for item in items_of(reader, _without_edge_keys(result)):
        lines = _mapped(reader, graph, *item) if has_keys else _lines(reader, graph, item)
        for pair, number in lines:
            put(edges, pair, number, f"drop any keys of a multigraph, or {PICK}")
    return edges


def _without_edge_keys(result: Any) -> Any:
    """A multigraph's own view has a key after each pair, which would pass for a weight."""
    views = nx.classes.reportviews
    has_data_and_keys = isinstance(result, views.OutMultiEdgeDataView) and result.keys
    if isinstance(result, views.OutMultiEdgeView) or has_data_and_keys:
        return ((a, b, *data) for a, b, _, *data in result)
    return result


def _lines(reader: Reader, graph: nx.Graph[Cell] | None, item: Any) -> Iterable[Line]:
    """The lines of one item of a sequence."""
    if isinstance(item, nx.Graph) or is_mapping(item):
        raise refusal(item, "a pair of cells or a walk; pick one part, such as result[0]")
    parts = reader.parts(item)
    match head := list(islice(parts, 3)):
        case [a, b] if is_cell(a) and is_cell(b):
            return [((reader.cell(a), reader.cell(b)), None)]
        case [first, *_] if isinstance(item, Set) and is_cell(first):
            raise InputError("found a set of cells; components and communities belong in values=")
        case [cell, value] if is_cell(cell):
            return _mapped(reader, graph, cell, value)
        case [key, value] if is_collection(key) and (is_mapping(value) or not is_collection(value)):
            return _mapped(reader, graph, key, value)  # As from a mapping's `items()`.
        case [a, b, data] if is_cell(a) and is_cell(b) and not is_cell(data):
            return [_line(reader, [*head, *parts])]
        case [first, *_] if is_cell(first):
            return _moves(list(map(reader.cell, chain(head, parts))), graph)
        case _ if is_cell(head):
            raise refusal(item, "a pair of cells; give one walk as path=, or cells as marks=")
    return (_line(reader, list(reader.parts(pair))) for pair in chain(head, parts))


def _mapped(reader: Reader, graph: nx.Graph[Cell] | None, key: Any, value: Any) -> Iterable[Line]:
    """The lines of one key and its value."""
    if not is_cell(key):
        return [_line(reader, [*reader.parts(key), value])]
    cell = reader.cell(key)
    if plain(value) is None or is_cell(value):
        other = reader.cell(value) if is_cell(value) else cell
        return [] if other == cell else [((cell, other), None)]
    if isinstance(value, Set) or not is_collection(value):
        raise refusal({cell: value}, "cells to join; give numbers, strings or sets as values=")
    if is_mapping(value) or isinstance(value, nx.Graph):
        raise refusal({cell: value}, f"cells to join; {FLATTEN}")
    cells = list(map(reader.cell, reader.parts(value)))
    return _moves(cells, graph) if cell in cells else (((cell, other), None) for other in cells)


def _line(reader: Reader, parts: Sequence[Any]) -> Line:
    """Two cells and their data, of which only a number or a `weight` shows."""
    pair, last = as_pair(reader, parts[:2]), parts[-1]
    if any(any(reader.cells_in(data)) for data in parts[2:]):
        raise refusal(tuple(parts), "a pair of cells with a number at most; give the pairs alone")
    weight = plain(last.get("weight") if isinstance(last, Mapping) else last)
    number: Any = as_value(weight, pair) if isinstance(weight, Number) else None
    return pair, number


def _moves(walk: Sequence[Cell], graph: nx.Graph[Cell] | None) -> Iterator[Line]:
    check_steps(walk, graph, "; give an edited graph as graph=, or groups of cells as values=")
    return ((move, None) for move in pairwise(walk))
