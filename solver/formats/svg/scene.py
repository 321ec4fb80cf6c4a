"""What a picture shows, whatever its size: a caller's arguments, checked and completed."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import networkx as nx

from solver.board import Board, Cell
from solver.formats import results
from solver.formats.advice import FOR_PICTURE
from solver.formats.edges import as_edges
from solver.formats.reader import check_read_once
from solver.formats.results import Pair, Result
from solver.formats.subject import shown_board, shown_solution
from solver.formats.svg.scales import OF_CELLS, Ends, Scale, category_scale, evened, number_scale
from solver.formats.svg.strokes import LineScale, line_scale
from solver.regions import goal_region
from solver.solution import IMPOSSIBLE, Solution, fewest_moves
from solver.wording import InputError, argument, plural, shorten

DISTANCE_LEGEND = "moves from the start"


@dataclass(frozen=True)
class Graph:
    """A graph as it was when it was given, since a notebook draws it later."""

    nodes: Collection[Cell]
    edges: Sequence[Pair]
    directed: bool


@dataclass(frozen=True)
class Scene:
    board: Board
    caption: str
    path: Sequence[Cell]
    regions: Sequence[Collection[Cell]]  # The start's and the goal's, if they are apart.
    to_open: Collection[Cell]  # The cuts whose opening would join them.
    values: Mapping[Cell, float] | Mapping[Cell, str]
    scale: Scale
    legend: str  # What the values measure, if we know.
    rings: Collection[Cell]
    graph: Graph | None
    edges: Mapping[Pair, float | str | None]
    line_scale: LineScale
    search: Mapping[Cell, int]  # For an animation, the step at which each cell is reached.
    steps: int  # With any empty ones, which are pauses.
    is_our_search: bool


def make_scene(
    subject: Board | Solution,
    *,
    values: Result | None = None,
    scale: tuple[float, float] | None = None,
    legend: str | None = None,
    path: Iterable[Cell] | None = None,
    marks: Iterable[Cell] | None = None,
    graph: nx.Graph[Cell] | None = None,
    edges: Result | None = None,
    title: str | None = None,
    animate: Any = False,
) -> Scene:
    board = shown_board(subject)
    check_read_once([values, path, marks, edges, animate])
    with argument("values"):
        column = results.as_values(board, values, FOR_PICTURE)
        heat = evened(column.cells)
    with argument("marks"):
        ringed = set() if marks is None else results.as_marks(board, marks)
    with argument("graph"):
        drawn = None if graph is None else _graph(results.as_graph(board, graph, FOR_PICTURE))
    with argument("edges"):
        others = [values, path, marks, animate]
        given = as_edges(board, () if edges is None else edges, graph, others)
        lines = evened(given.values)
    with argument("animate"):
        has_steps = isinstance(animate, Iterable)
        order, steps = results.as_steps(board, animate) if has_steps else (None, 0)
    with argument("path"):
        walk = None if path is None else results.as_path(board, path, graph)

    is_our_search = order is None and bool(animate)
    solution = shown_solution(subject) if is_our_search or isinstance(subject, Solution) else None
    apart = solution if solution and fewest_moves(solution) is None else None
    # Before the distances, so that this search's memory is free again for them.
    to_open = apart.cuts_to_open if apart and marks is None else None
    search = _search(solution) if solution and is_our_search else order or {}
    meaning = ""
    if search and not heat:
        heat = {cell: float(step) for cell, step in search.items()}
        meaning = DISTANCE_LEGEND if is_our_search else "step of the search"
    ends = None if scale is None else _checked_ends(scale)
    # In a series that shares one scale, the first slide may have no numbers yet.
    is_empty = (values is not None and not heat) or (edges is not None and not lines)
    if ends and not is_empty:
        _check_takes_a_scale([*heat.values(), *lines.values()])
    has_heat_map = bool(heat) and results.type_of(heat.values()) is not str
    line_ends = None if has_heat_map else ends
    return Scene(
        board=board,
        caption=_caption(board, solution, walk) if title is None else str(title),
        path=_path(solution) if walk is None else walk,
        regions=(apart.distances, goal_region(board)) if apart else (),
        to_open=to_open or (),
        values=heat,
        scale=_scale(heat.values(), column.groups, ends),
        legend=meaning if legend is None else str(legend),
        rings=ringed,
        graph=drawn,
        edges=lines,
        line_scale=line_scale(lines.values(), given.groups, line_ends, on_graph=drawn is not None),
        search=search,
        steps=steps or max(search.values(), default=-1) + 1,
        is_our_search=is_our_search,
    )


def is_finite(value: float) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, OverflowError):
        return False


def _path(solution: Solution | None) -> Sequence[Cell]:
    return solution.path if solution and solution.path else ()


def _graph(graph: nx.Graph[Cell]) -> Graph:
    return Graph(dict.fromkeys(graph), list(graph.edges()), graph.is_directed())


def _scale(values: Collection[Any], groups: Sequence[str], ends: Ends | None) -> Scale:
    if results.type_of(values) is str:
        return category_scale(values, groups, OF_CELLS)
    return number_scale(values, ends)


def _check_takes_a_scale(values: Iterable[Any]) -> None:
    kinds = set(map(type, values))
    if str in kinds and float not in kinds:
        raise InputError("scale: the values are categories, which have no low and high")


def _search(solution: Solution) -> dict[Cell, int]:
    """The distances as far as the goal's layer, where a search ends."""
    last = fewest_moves(solution)
    return {cell: n for cell, n in solution.distances.items() if last is None or n <= last}


def _caption(board: Board, solution: Solution | None, walk: Sequence[Cell] | None) -> str:
    if walk:
        return f"Path: {plural(len(walk) - 1, 'move')}"
    if solution and fewest_moves(solution) is None:
        return IMPOSSIBLE
    if walk is not None or solution is None or solution.moves is None:
        return f"{board.size} \xd7 {board.size} board"
    if solution.moves == fewest_moves(solution):
        return f"Shortest path: {plural(solution.moves, 'move')}"
    return f"Path: {solution.moves:,} moves, where {fewest_moves(solution):,} would do"


def _checked_ends(scale: Iterable[float]) -> Ends:
    ends = list(islice(scale, 3)) if isinstance(scale, Iterable) else []
    if len(ends) != 2 or not all(map(is_finite, ends)) or ends[0] > ends[1]:
        raise InputError(f"scale: found {shorten(repr(scale))}, expected finite (low, high)")
    return float(ends[0]), float(ends[1])
