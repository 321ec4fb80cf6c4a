"""A caller's own results, in the shapes that networkx gives them, as plain and checked data.

Pictures and GraphML both take them from here. Each is read only once, so it may be a generator.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Number
from typing import Any

import networkx as nx

from solver.board import Board, Cell, as_cell, is_cut
from solver.wording import InputError, shorten

Pair = tuple[Cell, Cell]
Value = bool | int | float | str
# A mapping, a pandas Series, a view such as `graph.degree`, or a generator.
Result = Iterable[Any]


@dataclass
class Column:
    """Values of cells, and values of pairs of cells. What has no value is absent."""

    cells: dict[Cell, Value] = field(default_factory=dict)
    pairs: dict[Pair, Value] = field(default_factory=dict)


@contextmanager
def argument(name: str) -> Iterator[None]:
    """Make an error say which argument it is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def as_column(board: Board, result: Result) -> Column:
    """Cells or pairs with their values; or sets of cells, each named by its place among them."""
    column, is_mapping = Column(), hasattr(result, "items")
    items = _items(result, "cells mapped to values, or sets of cells", is_mapping)
    for index, item in enumerate(items):
        owner, given = item if is_mapping else _owner_and_value(item)
        if owner is None:
            for cell in sorted({_as_uncut(board, cell) for cell in given}):
                earlier = column.cells.get(cell)
                column.cells[cell] = str(index) if earlier is None else f"{earlier}+{index}"
        elif (value := as_value(given, owner)) is None:
            continue
        elif _is_pair(owner):
            column.pairs[_as_pair(board, owner)] = value
        else:
            column.cells[_as_uncut(board, owner)] = value
    return column


def as_values(board: Board, result: Result | None) -> dict[Cell, float] | dict[Cell, str]:
    """For each cell a float, or for each a category."""
    column = Column() if result is None else as_column(board, result)
    if column.pairs:
        raise InputError(
            "found pairs of cells; a picture takes them as edges=, GraphML as attributes="
        )
    if type_of(column.cells.values()) is str:
        return {cell: str(value) for cell, value in column.cells.items()}
    return {cell: float(value) for cell, value in column.cells.items()}


def as_edges(board: Board, result: Result) -> dict[Pair, float | None]:
    """Pairs of cells, each with its number if it has one. Other data of an edge is not drawn."""
    edges: dict[Pair, float | None] = {}
    # A graph's `edges` is a set of pairs, as well as a mapping to their data.
    is_mapping = hasattr(result, "items") and not isinstance(result, Set)
    for item in _items(result, "pairs of cells", is_mapping):
        parts = [*_parts(item[0]), item[1]] if is_mapping else _parts(item)
        pair = _as_pair(board, parts[:2])
        edges[pair] = None
        if len(parts) > 2 and isinstance(parts[-1], Number):
            number = as_value(parts[-1], pair)
            edges[pair] = None if number is None else float(number)
    return edges


def as_steps(board: Board, result: Result) -> dict[Cell, int]:
    """For each cell, the first step that has it. A step is a cell or a collection of cells."""
    first: dict[Cell, int] = {}
    for index, step in enumerate(result):
        parts = _parts(step)
        for cell in [parts] if _is_cell(parts) else parts:
            first.setdefault(_as_uncut(board, cell), index)
    return first


def as_cells(board: Board, result: Result) -> set[Cell]:
    return {as_cell(cell, board.size) for cell in _parts(result)}


def as_graph(board: Board, graph: nx.Graph[Cell]) -> nx.Graph[Cell]:
    """The graph, once its nodes are known to be cells. Its edges need not be moves."""
    if not isinstance(graph, nx.Graph):
        raise InputError(
            f"found {type(graph).__name__}, expected a networkx graph; "
            "a picture takes pairs of cells as edges="
        )
    for node in graph:
        if as_cell(node, board.size) != node:
            raise InputError(f"found the node {shorten(repr(node))}, expected a (row, col) tuple")
    return graph


def as_value(value: Any, owner: object) -> Value | None:
    """A value as one of Python's own types. None and NaN mean no value."""
    if getattr(value, "shape", None) == ():  # One of NumPy's scalars.
        value = value.item()
    if value is None or isinstance(value, (bool, str)):
        return value
    try:
        if math.isnan(value):
            return None
    except OverflowError:
        raise InputError(f"found a huge integer for {owner}, expected at most 1.8e308") from None
    except (TypeError, ValueError):
        found = shorten(repr(value))
        raise InputError(f"found {found} for {owner}, expected a number or a string") from None
    return int(value) if hasattr(value, "__index__") else float(value)


def type_of(values: Iterable[Value]) -> type:
    """The narrowest of bool, int and float that holds all of these, or else str."""
    types = {str if issubclass(kind, str) else kind for kind in set(map(type, values))}
    if str in types and len(types) > 1:
        raise InputError("found both numbers and strings, expected one or the other")
    return next((kind for kind in (str, float, int) if kind in types), bool)


def _items(result: Any, expected: str, is_mapping: bool) -> Iterable[Any]:
    if isinstance(result, nx.Graph):
        raise InputError(f"found a graph, expected {expected}; give it as graph=")
    if isinstance(result, str) or not hasattr(result, "__iter__"):
        raise InputError(f"found {type(result).__name__}, expected {expected}")
    items: Iterable[Any] = result.items() if is_mapping else result
    return items


def _parts(item: Any) -> list[Any]:
    if isinstance(item, str) or not hasattr(item, "__iter__"):
        raise InputError(f"found {shorten(repr(item))}, expected a cell or a collection of cells")
    return list(item)


def _owner_and_value(item: Any) -> tuple[Any, Any]:
    """A cell or a pair with its value; or None with a set of cells."""
    match parts := _parts(item):
        case _ if _is_cell(parts):
            raise InputError("found cells without values; to ring them in a picture, use marks=")
        case _ if isinstance(item, tuple) and _is_pair(item):
            raise InputError("found pairs without values; to draw them as lines, use edges=")
        case [owner, value] if not _is_cell(value):
            return owner, value
        case [a, b, value] if not _is_cell(value):  # As from `graph.edges(data="weight")`.
            return (a, b), value
    return None, parts


def _is_cell(item: Any) -> bool:
    match item:
        case (row, col):
            return not (hasattr(row, "__len__") or hasattr(col, "__len__"))
    return getattr(item, "shape", None) == (2,)


def _is_pair(item: Any) -> bool:
    match item:
        case ((_, _), (_, _)):
            return True
    return isinstance(item, frozenset)


def _as_pair(board: Board, ends: Any) -> Pair:
    if len(ends) == 2:
        a, b = ends
        if hasattr(a, "__iter__") and hasattr(b, "__iter__"):
            return as_cell(a, board.size), as_cell(b, board.size)
    raise InputError(f"found {shorten(repr(tuple(ends)))}, expected a pair of cells")


def _as_uncut(board: Board, given: Any) -> Cell:
    cell = as_cell(given, board.size)
    if is_cut(board, cell):
        raise InputError(f"cell {cell} is cut")
    return cell
