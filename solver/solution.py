"""Build the graph, call `nx.shortest_path`, mark the cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import networkx as nx

from solver import paths, regions
from solver.board import MARK, Board, Cell, as_board, seeded, stamp
from solver.graph import EDITORIAL_MOVES, SearchGraph, as_walk, search_graph
from solver.paths import Layer, Search
from solver.wording import InputError, plural

IMPOSSIBLE = "Impossible"


def solve(board: Board, *, editorial: bool = False) -> Solution:
    """A shortest path across the board; with `editorial`, the one that the editorial finds."""
    find = _editorial_path if editorial else _shortest_path
    try:
        return Solution(board, find(as_board(board)), _found=True)
    except nx.NetworkXNoPath:
        return Solution(board, None, _found=True)


def _shortest_path(board: Board) -> Iterator[Cell]:
    graph = search_graph(board)
    return graph.grid.cells(nx.shortest_path(graph, graph.start, graph.goal))


def _editorial_path(board: Board) -> Iterator[Cell]:
    """One breadth-first search from the start, in which each cell keeps its first parent."""
    graph = search_graph(board, EDITORIAL_MOVES)
    parents = {}
    for parent, cell in nx.bfs_edges(graph, graph.start):
        parents[cell] = parent
        if cell == graph.goal:
            path = [cell]
            while path[-1] != graph.start:
                path.append(parents[path[-1]])
            return graph.grid.cells(reversed(path))
    raise nx.NetworkXNoPath


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Solution:
    """A board and a path from its start to its goal, or None for no path.

    `path`, `distances` and `traffic` are the caller's to change: nothing here reads them.
    """

    board: Board
    path: list[Cell] | None

    def __init__(self, board: Board, path: Iterable[Cell] | None, *, _found: bool = False) -> None:
        self._cells: tuple[Cell, ...] | None
        self._found: bool  # By our own search, so the path is known to be legal and shortest.
        as_board(board)
        cells = None if path is None else tuple(path) if _found else _as_path(board, path)
        vars(self).update(board=board, path=cells and list(cells), _cells=cells, _found=_found)

    @property
    def moves(self) -> int | None:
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
        return paths.sample(self._graph, self._layers, seeded(seed)) if self._layers else None

    def shortest_paths_graph(self) -> nx.DiGraph[Cell]:
        """The cells and moves of all shortest paths, directed towards the goal."""
        return paths.digraph(self._graph, self._layers)

    def __str__(self) -> str:
        """The judge's output, with its final newline."""
        lines = [IMPOSSIBLE] if self._cells is None else stamp(self.board.rows, self._cells, MARK)
        return "\n".join([*lines, ""])

    def __repr__(self) -> str:
        outcome = "impossible" if self.moves is None else plural(self.moves, "move")
        return f"<Solution of {self.board!r}: {outcome}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.board, self._cells) == (other.board, other._cells)

    def __hash__(self) -> int:
        return hash(self.board)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle starts afresh, without a caller's changes."""
        return _restored, (self.board, self._cells, self._found)

    def _repr_svg_(self) -> str | None:
        from solver.formats.svg import notebook_svg

        return notebook_svg(self, self.board.size)

    @cached_property
    def _fewest(self) -> int | None:
        return self.moves if self._found else solve(self.board).moves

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


def _as_path(board: Board, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    path = as_walk(board, cells)
    if path[:1] + path[-1:] != (board.start, board.goal):
        raise InputError(f"path: expected it to lead from {board.start} to {board.goal}")
    return path


def _restored(board: Board, cells: Iterable[Cell] | None, found: bool) -> Solution:
    return Solution(board, cells, _found=found)
