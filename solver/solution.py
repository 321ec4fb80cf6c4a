"""Build the graph, call `nx.shortest_path`, mark the cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import networkx as nx

from solver import paths, regions
from solver.board import MARK, Board, Cell, as_board, as_cell, stamp
from solver.chance import random_from
from solver.graph import EDITORIAL_MOVES, SearchGraph, check_walk, first_parents, search_graph
from solver.paths import Layer, Search
from solver.wording import InputError, argument, plural

IMPOSSIBLE = "Impossible"


def solve(board: Board, *, editorial: bool = False) -> Solution:
    """A shortest path across the board; with `editorial`, the one that the editorial finds."""
    find = _editorial_path if editorial else _shortest_path
    try:
        path = tuple(find(as_board(board)))
    except nx.NetworkXNoPath:
        path = None
    return _restored(board, path, shortest=True)


def _shortest_path(board: Board) -> Iterator[Cell]:
    graph = search_graph(board)
    return graph.grid.cells(nx.shortest_path(graph, graph.start, graph.goal))


def _editorial_path(board: Board) -> Iterator[Cell]:
    """One breadth-first search from the start, in which each cell keeps its first parent."""
    graph = search_graph(board, EDITORIAL_MOVES)
    parents = {}
    for parent, cell in first_parents(graph):
        parents[cell] = parent
        if cell == graph.goal:
            path = [cell]
            while path[-1] != graph.start:
                path.append(parents[path[-1]])
            return graph.grid.cells(reversed(path))
    raise nx.NetworkXNoPath


@dataclass(frozen=True, repr=False, eq=False)
class Solution:
    """A board and a path between its marks, or None for no path. `str` gives the judge's output.

    `solve` makes one. `Solution(board, path)` takes any legal path, in either direction.
    `path`, `distances` and `traffic` are the caller's to change: nothing here reads them.
    """

    board: Board
    path: list[Cell] | None = field(hash=False)
    _cells: tuple[Cell, ...] | None = field(init=False)

    def __post_init__(self) -> None:
        as_board(self.board)
        self._keep(None if self.path is None else _as_path(self.board, self.path))

    @property
    def moves(self) -> int | None:
        """How many moves the path has, or None if there is no path."""
        return None if self._cells is None else len(self._cells) - 1

    @cached_property
    def distances(self) -> dict[Cell, int]:
        """The moves from the start to each cell that it can reach."""
        found = nx.single_source_shortest_path_length(self._graph, self._graph.start)
        return self._graph.grid.by_cell(found)

    @cached_property
    def path_count(self) -> int:
        """How many shortest paths there are."""
        return paths.count(self._search)

    @cached_property
    def traffic(self) -> dict[Cell, int]:
        """For each cell on a shortest path, how many of them pass through it."""
        return paths.traffic(self._graph, self._layers)

    @cached_property
    def cuts_to_open(self) -> frozenset[Cell] | None:
        """The fewest cuts whose opening gives a path, or None if no opening does."""
        return regions.cuts_to_open(self.board) if self._fewest is None else frozenset()

    def paths(self) -> Iterator[list[Cell]]:
        """Every shortest path, one at a time, in no promised order."""
        return paths.each(self._search)

    def random_path(self, seed: int | None = None) -> list[Cell] | None:
        """One shortest path, every one equally likely."""
        return paths.sample(self._graph, self._layers, random_from(seed)) if self._layers else None

    def shortest_paths_graph(self) -> nx.DiGraph[Cell]:
        """The cells and moves of all shortest paths, directed towards the goal."""
        return paths.digraph(self._graph, self._layers)

    def __str__(self) -> str:
        """The judge's output, with its final newline."""
        lines = [IMPOSSIBLE] if self._cells is None else stamp(self.board.rows, self._cells, MARK)
        return "\n".join([*lines, ""])

    def __repr__(self) -> str:
        answer = "impossible" if self.moves is None else plural(self.moves, "move")
        return f"<Solution of {self.board!r}: {answer}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.board, self._cells) == (other.board, other._cells)

    def __hash__(self) -> int:
        return hash(self.board)

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle has the path as it was given, and nothing that was computed."""
        return _without_caches(vars(self)) | {"path": self._cells}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(_without_caches(state))  # The pickles of 1.0.0 hold them.
        self._keep(self.path)

    def _repr_svg_(self) -> str | None:
        from solver.formats.svg import notebook_svg

        return notebook_svg(self, self.board.size)

    def _keep(self, path: Sequence[Cell] | None) -> None:
        """Hold the path twice: as a list for the caller, and as a tuple for us."""
        cells = None if path is None else tuple(path)
        vars(self).update(path=None if cells is None else list(cells), _cells=cells)

    @cached_property
    def _fewest(self) -> int | None:
        return solve(self.board).moves

    @cached_property
    def _graph(self) -> SearchGraph:
        return search_graph(self.board)

    @cached_property
    def _search(self) -> Search:
        return Search(self._graph, self._fewest)

    @cached_property
    def _layers(self) -> list[Layer]:
        return list(self._search.layers())[::-1]


def fewest_moves(solution: Solution) -> int | None:
    """The board's answer, which is less than `moves` if a caller gave a longer path."""
    return solution._fewest


def unavoidable_cells(solution: Solution) -> list[Cell]:
    """The cells between the endpoints that every shortest path uses."""
    return paths.unavoidable(solution._search)[1:-1]


def unedited(solution: Solution) -> Solution:
    """A twin whose lists and dicts no caller has had the chance to change."""
    return _restored(solution.board, solution._cells, solution.moves == solution._fewest)


def _as_path(board: Board, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    with argument("path"):
        path = tuple(as_cell(cell, board.size) for cell in cells)
        check_walk(board, path)
    if not path or {path[0], path[-1]} != {board.start, board.goal}:
        raise InputError(f"path: expected it to lead from {board.start} to {board.goal}, or back")
    return path


def _restored(board: Board, path: Sequence[Cell] | None, shortest: bool) -> Solution:
    """A solution whose path needs no checking. The pickles of 1.1.0 call this by its name."""
    solution = Solution(board, None)
    solution._keep(path)
    if shortest:
        vars(solution)["_fewest"] = solution.moves
    return solution


def _without_caches(state: dict[str, Any]) -> dict[str, Any]:
    cached = {name for name, value in vars(Solution).items() if isinstance(value, cached_property)}
    return {name: value for name, value in state.items() if name not in {*cached, "_cells"}}
