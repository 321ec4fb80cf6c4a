"""The shapes of networkx's results that a picture draws as lines, with a case for each shape."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import networkx as nx

from solver.board import Board, Cell, check_not_arrays
from solver.formats.reader import (
    MAKE_STRINGS,
    Reader,
    as_value,
    check_read_once,
    is_cell,
    is_collection,
    is_mapping,
    plain,
    refusal,
)
from solver.formats.results import (
    FLATTEN,
    PICK,
    Pair,
    Result,
    as_pair,
    category_of,
    items_of,
    put,
    type_of,
)
from solver.graph import check_steps
from solver.wording import InputError, argument, shorten

_DROP_KEYS = f"drop any keys of a multigraph, or {PICK}"
_STRINGS_OR_NONE = f"{MAKE_STRINGS}, or give the pairs alone"
_VALUES_OR_NAMES = "give a list of the values alone, or for categories give names that are strings"

Line = tuple[Pair, float | str | None]  # With its value, if it has one.


class Edges(NamedTuple):
    values: dict[Pair, Any]  # Numbers or categories, and None for a line with no value.
    groups: list[str]  # The keys that name lines, with any that have none.


def as_edges(
    board: Board, result: Result, graph: nx.Graph[Cell] | None, other_results: Sequence[object]
) -> Edges:
    """Pairs of cells with their values. A shared move is stored once."""
    try:
        return _edges(board, result, graph, other_results)
    except InputError:
        if not hasattr(result, "columns"):
            raise
        # Its columns were read as named groups, so the advice for those would mislead.
        remedy = "give one column, keyed by its pairs of cells"
        raise InputError(f"found a whole {type(result).__name__}; {remedy}") from None


def _edges(
    board: Board, result: Result, graph: nx.Graph[Cell] | None, other_results: Sequence[object]
) -> Edges:
    reader = Reader(board)
    has_keys = is_mapping(result)
    values: dict[Pair, Any] = {}
    categories: dict[str, set[Pair]] = defaultdict(set)
    groups: list[tuple[str, Any]] = []
    for item in items_of(reader, _without_edge_keys(result)):
        match item:
            case _ if not is_collection(item):
                raise refusal(item, "a pair of cells or a walk")
            case str() as name, group:
                groups.append((str(name), group))
                lines = _named(reader, graph, str(name), group)
            case key, group if not is_collection(key) and is_collection(group):
                raise refusal(key, f"a cell or a name; {_VALUES_OR_NAMES}")
            case key, value if has_keys:
                lines = _mapped(reader, graph, key, value)
            case _:
                lines = _lines(reader, graph, item)
        for pair, value in lines:
            if isinstance(value, str):
                values.setdefault(pair, None)
                categories[value].add(pair)
            else:
                put(values, pair, value, _DROP_KEYS)
    check_read_once([*other_results, *(group for _, group in groups)])
    if categories:
        numbers = [number for number in values.values() if number is not None]
        type_of([*categories, *numbers])  # It refuses a mix of the two.
        has_arrows = graph is not None and graph.is_directed()
        values = _in_categories(values, categories, has_arrows)
    return Edges(_along(graph, values), [name for name, _ in groups])


def _in_categories(
    pairs: Iterable[Pair], categories: Mapping[str, Set[Pair]], has_arrows: bool
) -> dict[Pair, str | None]:
    """Without arrows, two opposite pairs are one line, or one colour would hide the other."""
    line_of: dict[Pair, Pair] = {}
    for a, b in pairs:
        line_of[a, b] = (a, b) if has_arrows else line_of.get((b, a), (a, b))
    names: dict[Pair, list[str]] = {line: [] for line in line_of.values()}
    for name, members in categories.items():
        for line in {line_of[pair] for pair in members}:
            names[line].append(name)
    return {line: category_of(names[line]) if names[line] else None for line in names}


def _along(graph: nx.Graph[Cell] | None, lines: dict[Pair, Any]) -> dict[Pair, Any]:
    """A line against the graph's only arrow is turned round, unless both ways were given."""
    if graph is None:
        return lines

    def turned(a: Cell, b: Cell) -> Pair:
        is_against = graph.has_edge(b, a) and not graph.has_edge(a, b)
        return (b, a) if is_against and (b, a) not in lines else (a, b)

    return {turned(*pair): value for pair, value in lines.items()}


def _named(reader: Reader, graph: nx.Graph[Cell] | None, name: str, group: Any) -> Iterable[Line]:
    """The lines of a group, with its name for their value."""
    with argument(shorten(repr(name))):
        for pair, value in _of_group(reader, graph, group):
            if value is not None:
                raise InputError(
                    f"found the value {shorten(repr(value))} for {pair}, but the name is the "
                    "value of each line in a group; give the pairs alone"
                )
            yield pair, name


def _of_group(reader: Reader, graph: nx.Graph[Cell] | None, group: Any) -> Iterator[Line]:
    """A group is one walk, or any result. None is the path across an impossible board."""
    if group is None:
        return
    if isinstance(group, nx.Graph):
        raise InputError("found a graph; give its .edges")
    check_not_arrays(group)
    items = items_of(reader, _without_edge_keys(group))
    head = list(islice(items, 1))
    if is_mapping(group):
        for key, value in chain(head, items):
            yield from _mapped(reader, graph, key, value)
    elif head and is_cell(head[0]):
        yield from _lines(reader, graph, group if isinstance(group, Set) else chain(head, items))
    else:
        for item in chain(head, items):
            yield from _lines(reader, graph, item)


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
    head = list(islice(parts, 3))
    match head:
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
    """Two cells and their data, of which only the last part, or its `weight`, shows."""
    pair = as_pair(reader, parts[:2])
    if len(parts) == 2:
        return pair, None
    last = parts[-1]
    has_dict = isinstance(last, Mapping)
    passed_over = parts[2:] if has_dict else parts[2:-1]
    if any(any(reader.cells_in(data)) for data in passed_over):
        raise refusal(tuple(parts), "a pair of cells with one value at most; give the pairs alone")
    value = as_value(last.get("weight") if has_dict else last, pair, _STRINGS_OR_NONE)
    return pair, str(value) if isinstance(value, str) else value


def _moves(walk: Sequence[Cell], graph: nx.Graph[Cell] | None) -> Iterator[Line]:
    check_steps(walk, graph, "; give an edited graph as graph=, or groups of cells as values=")
    return ((move, None) for move in pairwise(walk))
