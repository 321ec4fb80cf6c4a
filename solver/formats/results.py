"""The shapes of networkx's results: a function for each option, and a case for each shape.

A result is read once and to its end. What fits no case is refused, with the remedy.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, islice
from numbers import Number
from typing import Any

import networkx as nx

from solver.board import Board, Cell, as_cell
from solver.formats.advice import Advice
from solver.formats.reader import (
    Reader,
    Value,
    as_value,
    is_cell,
    is_collection,
    is_mapping,
    is_time,
    not_a_value,
    plain,
    refusal,
)
from solver.graph import check_walk
from solver.wording import InputError, shorten

Pair = tuple[Cell, Cell]
# A mapping, a pandas Series, a view such as `graph.degree`, or a generator.
Result = Iterable[Any]

PICK = "combine them, or pick one"
# With no code, as only the caller knows the order of a list, or what its keys stand for.
_MAP_CELLS = "each value must be keyed by its own cell"
_REKEY = "pick one part, or have each value keyed by its own cell"
_ONE_KEY = 'give one key of the data, as graph.edges(data="weight") does'
FLATTEN = "pick one part, or flatten it, with each value keyed by its own pair of cells"


@dataclass
class Column:
    """Values of cells, and values of pairs of cells. What has no value is absent."""

    cells: dict[Cell, Value] = field(default_factory=dict)
    pairs: dict[Pair, Value] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)  # The keys of its sets, empty ones too.


def as_column(board: Board, result: Result, advice: Advice) -> Column:
    """Cells or pairs with their values. A set of cells is a category, named by its key or place."""
    reader = Reader(board)
    column = Column()
    has_keys = is_mapping(result)
    categories: dict[Cell, list[str]] = defaultdict(list)
    for index, item in enumerate(items_of(reader, result)):
        match item if has_keys else _with_key(reader, item, index, advice):
            case str() | int() as key, group if _holds_pairs(group):
                raise InputError(f"found pairs for {shorten(repr(key))}; {advice.named_pairs}")
            case key, Set() as cells if not has_keys or _can_name(key):
                name = str(reader.cell(key) if is_cell(key) else key)
                if _can_name(key):
                    column.groups.append(name)
                for cell in sorted(set(map(reader.uncut, reader.parts(cells)))):
                    categories[cell].append(name)
            case key, Mapping() as value:
                raise not_a_value(value, repr(key), _remedy_for_nesting(key))
            case key, list() | tuple() as value:
                raise not_a_value(value, repr(key), advice.list_as_value)
            case str() | int() as key, value if is_collection(value):
                raise not_a_value(value, repr(key), _remedy_for_nesting(key))
            case key, value:
                shown = as_value(value, key)
                if shown is None:
                    continue
                if _is_pair(key):
                    put(column.pairs, as_pair(reader, key), shown)
                elif is_collection(key):
                    put(column.cells, reader.uncut(key), shown)
                else:
                    raise refusal(key, f"a (row, col) cell; {_MAP_CELLS}")
    for cell, names in categories.items():
        put(column.cells, cell, category_of(names))
    return column


def _remedy_for_nesting(key: Any) -> str:
    """For a value that is a result in itself, which a string would not mend."""
    if _is_pair(key):
        return _ONE_KEY
    return FLATTEN if is_cell(key) else _REKEY


def category_of(names: Iterable[str]) -> str:
    """The category of a cell or a line that is in all of these."""
    return "+".join(names)


def _with_key(reader: Reader, item: Any, index: int, advice: Advice) -> tuple[Any, Any]:
    """An item of a sequence as it would be in a mapping."""
    if not is_collection(item):
        raise refusal(item, f"a cell; {_MAP_CELLS}")
    if is_mapping(item):
        raise InputError("found a sequence of mappings; pick one, such as result[0]")
    parts = reader.parts(item)
    head = list(islice(parts, 4))
    match head:
        case _ if is_cell(head):
            raise InputError(f"found cells without values; {advice.bare_cells}")
        case _ if isinstance(item, tuple) and _is_pair(item):
            raise InputError(f"found pairs without values; {advice.bare_pairs}")
        case [key, value] if not is_cell(value) and (_can_name(key) or _is_pair(key)):
            return key, value
        case [a, b, value] if is_cell(a) and not is_cell(value):  # As from `edges(data="weight")`.
            return (a, b), value
        case [first, *_] if not is_collection(first):
            raise refusal(first, f"a cell; {_MAP_CELLS}")
        case [first, *_] if not is_cell(first):
            raise refusal(first, f"a cell; {advice.lists_of_pairs}")
    return index, set(map(reader.cell, chain(head, parts)))


def as_values(board: Board, result: Result | None, advice: Advice) -> Column:
    """For each cell a number, or for each a category."""
    column = Column() if result is None else as_column(board, result, advice)
    if column.pairs:
        raise InputError(f"found pairs of cells; {advice.pairs_as_values}")
    if type_of(column.cells.values()) is str:
        column.cells = {cell: str(value) for cell, value in column.cells.items()}
    return column


def as_path(board: Board, result: Result, graph: nx.Graph[Cell] | None) -> tuple[Cell, ...]:
    reader = Reader(board)
    walk = tuple(map(reader.cell, reader.series(result)))
    check_walk(board, walk, graph)
    return walk


def as_marks(board: Board, result: Any) -> set[Cell]:
    """Cells, or the true ones of cells mapped to booleans. Any other mapping gives its keys."""
    reader = Reader(board)
    items = list(reader.parts(result.items())) if is_mapping(result) else []
    if not (items and all(is_cell(key) for key, _ in items)):
        return set(map(reader.cell, reader.series(result)))
    marks = [(reader.cell(key), plain(value)) for key, value in items]
    if {type(value) for _, value in marks if value is not None} != {bool}:
        _check_is_no_mask([value for _, value in items])
        return {cell for cell, _ in marks}
    is_ringed: dict[Cell, bool | None] = {}
    for cell, value in marks:  # A Series may have a cell twice.
        put(is_ringed, cell, value)
    return set(filter(is_ringed.get, is_ringed))


def _check_is_no_mask(values: Sequence[Any]) -> None:
    given = [plain(value) for value in values if plain(value) is not None]
    numbers = [value for value in given if isinstance(value, Number) and not is_time(value)]
    # None alone is what `dict.fromkeys` gives. Any other gap is what a mask leaves.
    has_gaps = any(plain(value) is None and (numbers or value is not None) for value in values)
    if has_gaps or (len(numbers) == len(values) and set(given) in ({0}, {0, 1})):
        raise InputError(
            f"found {'gaps' if has_gaps else 'only 0 or 1'} as values, which could mean that some "
            "cells get no ring; give booleans to ring the true cells, or its keys to ring them all"
        )


def as_steps(board: Board, result: Result) -> tuple[dict[Cell, int], int]:
    """Each cell's first step, and how many steps there are. A step is a cell or a collection."""
    reader = Reader(board)
    first: dict[Cell, int] = {}
    count = 0
    for count, step in enumerate(reader.series(result), 1):
        for cell in [step] if is_cell(step) else reader.parts(step):
            first.setdefault(reader.uncut(cell), count - 1)
    if isinstance(result, Mapping) and set(reader.cells_in(result.values())) - first.keys():
        raise InputError("found a mapping whose keys leave out cells; give a list of the steps")
    return first, count


def as_graph(board: Board, graph: nx.Graph[Cell], advice: Advice) -> nx.Graph[Cell]:
    """The graph, once its nodes are known to be cells. Its edges need not be moves."""
    if not isinstance(graph, nx.Graph):
        found = type(graph).__name__
        raise InputError(f"found {found}, expected a networkx graph; {advice.pairs_as_graph}")
    for node in graph:
        if as_cell(node, board.size) != node:
            raise InputError(f"found the node {shorten(repr(node))}, expected a (row, col) tuple")
    return graph


def type_of(values: Iterable[Value]) -> type:
    """The narrowest of bool, int and float that holds all of these, or else str."""
    types = {str if issubclass(kind, str) else kind for kind in set(map(type, values))}
    if str in types and len(types) > 1:
        raise InputError("found both numbers and strings, expected one or the other")
    return next((kind for kind in (str, float, int) if kind in types), bool)


def items_of(reader: Reader, result: Any) -> Iterator[Any]:
    if isinstance(result, nx.Graph):
        raise InputError("found a graph; give it as graph=")
    return reader.parts(result.items()) if is_mapping(result) else reader.whole(result)


def put(values: dict[Any, Any], key: object, value: Value | None, remedy: str = PICK) -> None:
    """Only one value can be shown, so a second one must agree with it."""
    if values.get(key) is None:
        values[key] = value
    elif value not in (None, values[key]):
        raise InputError(f"found two values for {key}, expected one; {remedy}")


def _can_name(key: Any) -> bool:
    return isinstance(key, str) or is_cell(key)


def _is_pair(item: Any) -> bool:
    if not is_collection(item):
        return False
    match item:
        case (a, b):
            return is_cell(a) and is_cell(b)
    return isinstance(item, frozenset)


def _holds_pairs(group: Any) -> bool:
    """Going by its first part."""
    if not is_collection(group) or is_mapping(group):
        return False
    first: Any = next(iter(group), None)
    return _is_pair(first) and all(map(is_cell, first))


def as_pair(reader: Reader, ends: Any) -> Pair:
    if len(ends) != 2 or not all(map(is_collection, ends)):
        raise refusal(tuple(ends), "a pair of cells")
    a, b = ends
    return reader.cell(a), reader.cell(b)
