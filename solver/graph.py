"""The knight's moves, and a board as a networkx graph: uncut cells joined by moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import networkx as nx

from solver.board import CUT, Board, Cell, as_board, as_cell
from solver.grid import Grid, Move
from solver.wording import InputError

# The order of a cell's neighbours decides which shortest path is found. By default it is the
# order of chess squares: bottom row first, left to right.
MOVES = ((2, -1), (2, 1), (1, -2), (1, 2), (-1, -2), (-1, 2), (-2, -1), (-2, 1))
EDITORIAL_MOVES = ((1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1))


def move_graph(board: Board) -> nx.Graph[Cell]:
    """The board as an ordinary, mutable graph, with its cells in the order of chess squares."""
    numbered = SearchGraph(as_board(board))
    cells = numbered.grid.cell_of(numbered)
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(cells.values())
    graph.add_edges_from((cells[a], cells[b]) for a in cells for b in numbered.adj[a])
    return graph


def as_walk(board: Board, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """A caller's cells, once each is known to be uncut and a move from the one before."""
    walk = tuple(as_cell(cell, board.size) for cell in cells)
    for row, col in walk:
        if board.rows[row][col] == CUT:
            raise InputError(f"path: cell {row, col} is cut")
    for a, b in pairwise(walk):
        if (b[0] - a[0], b[1] - a[1]) not in MOVES:
            raise InputError(f"path: {a} to {b} is not a knight's move")
    return walk


class SearchGraph(nx.Graph):  # type: ignore[type-arg]  # generic only in the stubs
    """The same graph, read-only and with the grid's numbers for nodes, for our own searches.

    Storing a large board's edges costs far more than searching them, so it stores none.
    """

    def __init__(self, board: Board, moves: Sequence[Move] = MOVES) -> None:
        self.grid = Grid(board.size, moves)
        self.start, self.goal = self.grid.number(board.start), self.grid.number(board.goal)
        self._neighbours = _Neighbours(self.grid, self.grid.uncut(board))
        super().__init__()
        nx.freeze(self)

    def node_dict_factory(self) -> Any:
        return self._neighbours  # A search reads only the keys.

    def adjlist_outer_dict_factory(self) -> Any:
        return self._neighbours

    @cached_property
    def adj(self) -> Any:
        # Already read-only, so it can skip the view that networkx wraps round every look-up.
        return self._neighbours


class WeightedSearchGraph(SearchGraph):
    """For the searches that read each edge's attributes. It gives them empty ones."""

    def adjlist_outer_dict_factory(self) -> Any:
        return _NeighbourDicts(self._neighbours)


class _Neighbours(Mapping[int, Iterator[int]]):
    """For each uncut cell, the uncut cells one move away."""

    def __init__(self, grid: Grid, uncut: bytes) -> None:
        self.grid, self.uncut = grid, uncut
        self.legal_moves = grid.legal_moves(uncut)
        self.jumps_of = _subsets(tuple(grid.jumps))

    def __getitem__(self, cell: int) -> Iterator[int]:
        # A search spends its time here, so this checks nothing and calls nothing.
        for jump in self.jumps_of[self.legal_moves[cell]]:
            yield cell + jump

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, int) and 0 <= cell < len(self.uncut) and self.uncut[cell] == 1

    def __iter__(self) -> Iterator[int]:
        rows = map(self.grid.row, reversed(range(self.grid.size)))
        return (cell for row in rows for cell in row if self.uncut[cell])

    def __len__(self) -> int:
        return self.uncut.count(1)


class _NeighbourDicts:
    def __init__(self, neighbours: _Neighbours) -> None:
        self.neighbours = neighbours

    def __getitem__(self, cell: int) -> dict[int, dict[str, Any]]:
        return {other: {} for other in self.neighbours[cell]}


@cache
def _subsets(jumps: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each byte, the jumps whose bits are set in it."""
    subsets: list[tuple[int, ...]] = [()]
    for jump in jumps:
        subsets += [(*subset, jump) for subset in subsets]
    return subsets
