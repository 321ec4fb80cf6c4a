"""The knight's moves, and a board as a networkx graph: uncut cells joined by moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import networkx as nx

from solver.board import CUT, Board, Cell

Move = tuple[int, int]

# The order of a cell's neighbours decides which shortest path is found. By default it is the
# order of chess squares: bottom row first, left to right.
MOVES = ((2, -1), (2, 1), (1, -2), (1, 2), (-1, -2), (-1, 2), (-2, -1), (-2, 1))
EDITORIAL_MOVES = ((1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1))

_Attributes = Mapping[str, Any]
_NO_ATTRIBUTES: _Attributes = MappingProxyType({})


def move_graph(board: Board) -> nx.Graph[Cell]:
    """The board as an ordinary, mutable graph, with its cells in the order of chess squares."""
    neighbours = _Neighbours(_Cells(board), MOVES)
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(list(neighbours))
    graph.add_edges_from((cell, other) for cell in neighbours for other in neighbours[cell])
    return graph


def lazy_graph(board: Board, moves: Sequence[Move] = MOVES) -> nx.Graph[Cell]:
    """The same graph, read-only, for the package's own searches.

    Storing a large board's edges costs far more than searching them, so this one stores none.
    """
    return _LazyGraph(board, moves)


class _LazyGraph(nx.Graph):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, board: Board, moves: Sequence[Move]) -> None:
        self._cells = _Cells(board)
        self._moves = moves
        super().__init__()
        nx.freeze(self)

    def node_dict_factory(self) -> Any:
        return self._cells

    def adjlist_outer_dict_factory(self) -> Any:
        return _Neighbours(self._cells, self._moves)


class _Cells(Mapping[Cell, _Attributes]):
    """The graph's nodes: the uncut cells."""

    def __init__(self, board: Board) -> None:
        self.rows = board.rows
        self.size = board.size

    def __getitem__(self, cell: Cell) -> _Attributes:
        match cell:
            case tuple((int(row), int(col))) if 0 <= row < self.size and 0 <= col < self.size:
                if self.rows[row][col] != CUT:
                    return _NO_ATTRIBUTES
        raise KeyError(cell)

    def __iter__(self) -> Iterator[Cell]:
        for row in reversed(range(self.size)):
            yield from ((row, col) for col, symbol in enumerate(self.rows[row]) if symbol != CUT)

    def __len__(self) -> int:
        return self.size**2 - sum(row.count(CUT) for row in self.rows)


class _Neighbours(Mapping[Cell, dict[Cell, _Attributes]]):
    """The graph's edges: for each uncut cell, the uncut cells one move away."""

    def __init__(self, cells: _Cells, moves: Sequence[Move]) -> None:
        self.cells = cells
        self.moves = moves
        # A margin of cut cells below and to the right saves checking bounds.
        # Negative indexes wrap round into the same margin.
        self.grid = [row + CUT * 2 for row in cells.rows] + [CUT * (cells.size + 2)] * 2

    def __getitem__(self, cell: Cell) -> dict[Cell, _Attributes]:
        attributes = self.cells[cell]
        row, col = cell
        grid = self.grid
        return {
            (row + down, col + right): attributes
            for down, right in self.moves
            if grid[row + down][col + right] != CUT
        }

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)
