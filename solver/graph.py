"""The knight's moves, and a board as a networkx graph: uncut cells joined by moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

import networkx as nx

from solver.board import Board, Cell, as_board, is_cut
from solver.grid import Grid, Move
from solver.wording import InputError

# The order of a cell's neighbours decides which shortest path is found. By default it is the
# order of chess squares: bottom row first, left to right.
MOVES = ((2, -1), (2, 1), (1, -2), (1, 2), (-1, -2), (-1, 2), (-2, -1), (-2, 1))
EDITORIAL_MOVES = ((1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1))


def move_graph(board: Board) -> nx.Graph[Cell]:
    """The board as an ordinary, mutable graph: a node for each uncut cell, an edge for each move.

    Its cells are in the order of chess squares.
    """
    cells, moves = cells_and_moves(as_board(board))
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(cells)
    graph.add_edges_from(moves)
    return graph


def cells_and_moves(board: Board) -> tuple[Iterable[Cell], Iterator[tuple[Cell, Cell]]]:
    """The uncut cells, and every move between two of them, once in each direction."""
    numbered = search_graph(board)
    cells = numbered.grid.cell_of(numbered)
    return cells.values(), ((cells[a], cells[b]) for a in cells for b in numbered.adj[a])


def search_graph(board: Board, moves: Sequence[Move] = MOVES) -> SearchGraph:
    """The same graph, read-only and with the grid's numbers for nodes, for our own searches.

    Storing a large board's edges costs far more than searching them, so it stores none.
    """
    grid = Grid(board.size, moves)
    uncut = grid.uncut(board)
    graph = SearchGraph()
    graph.grid = grid
    graph.start = grid.number(board.start)
    graph.goal = grid.number(board.goal)
    graph._node = _Nodes(grid, uncut)
    # It is read-only already, so `adj` can do without the view that networkx would wrap round it.
    graph._adj = graph.adj = _Neighbours(grid, uncut)
    nx.freeze(graph)
    return graph


def first_parents(graph: SearchGraph) -> Iterator[tuple[int, int]]:
    """The (parent, cell) pairs of a breadth-first search that tries the graph's moves in order."""
    # A backend may take over `bfs_edges` and ignore that order. Given the neighbours, it declines.
    return nx.generic_bfs_edges(graph, graph.start, graph.neighbors)


def is_move(a: Cell, b: Cell) -> bool:
    return (b[0] - a[0], b[1] - a[1]) in MOVES


def check_steps(walk: Sequence[Cell], graph: nx.Graph[Cell] | None, remedy: str = "") -> None:
    for a, b in pairwise(walk):
        if not (is_move(a, b) or (graph is not None and graph.has_edge(a, b))):
            or_edge = "" if graph is None else " or an edge of the graph"
            raise InputError(f"{a} to {b} is not a knight's move{or_edge}{remedy}")


def check_walk(board: Board, walk: Sequence[Cell], graph: nx.Graph[Cell] | None = None) -> None:
    """Refuse cells that are a walk neither on the board nor in the caller's own graph."""
    for cell in walk:
        if is_cut(board, cell) and cell not in (graph or ()):
            raise InputError(f"cell {cell} is cut")
    check_steps(walk, graph)


class SearchGraph(nx.Graph):  # type: ignore[type-arg]  # generic only in the stubs
    """It has no constructor of its own, as networkx calls the class to make copies and views."""

    grid: Grid
    start: int
    goal: int
    _node: Any
    _adj: Any
    adj: Any


class _NoAttributes(dict[str, Any]):
    """One empty dict serves every node and edge, so it must stay empty."""

    def __setitem__(self, *_: Any, **__: Any) -> Any:
        raise nx.NetworkXError("Frozen graph can't be modified")

    update = setdefault = __setitem__


_NO_ATTRIBUTES = _NoAttributes()


class _Nodes(Mapping[int, Any]):
    """Each uncut cell, with its attributes."""

    def __init__(self, grid: Grid, uncut: bytes) -> None:
        self.grid = grid
        self.uncut = uncut
        self.count = uncut.count(1)

    def __getitem__(self, cell: int) -> Any:
        with suppress(TypeError, IndexError):
            if cell >= 0 and self.uncut[cell]:
                return _NO_ATTRIBUTES
        raise KeyError(cell)

    def __iter__(self) -> Iterator[int]:
        rows = map(self.grid.row, reversed(range(self.grid.size)))
        return (cell for row in rows for cell in row if self.uncut[cell])

    def __len__(self) -> int:
        return self.count


class _Neighbours(_Nodes):
    """Each uncut cell, with the uncut cells one move away and the attributes of those moves."""

    def __init__(self, grid: Grid, uncut: bytes) -> None:
        super().__init__(grid, uncut)
        self.legal_moves = grid.legal_moves(uncut)
        self.jumps_of = _subsets(tuple(grid.jumps))

    def __getitem__(self, cell: int) -> Any:
        # A search spends its time here, so this calls nothing, not even a comprehension.
        try:
            if cell >= 0 and self.uncut[cell]:
                neighbours = {}
                for jump in self.jumps_of[self.legal_moves[cell]]:
                    neighbours[cell + jump] = _NO_ATTRIBUTES
                return neighbours
        except (TypeError, IndexError):
            pass
        raise KeyError(cell)


@cache
def _subsets(jumps: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each byte, the jumps whose bits are set in it."""
    subsets: list[tuple[int, ...]] = [()]
    for jump in jumps:
        subsets += [(*subset, jump) for subset in subsets]
    return subsets
