"""The knight's moves, and a board as a networkx graph: uncut cells joined by moves."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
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
_IS_UNCUT = bytes(byte != ord(CUT) for byte in range(256))


def move_graph(board: Board) -> nx.Graph[Cell]:
    """The board as an ordinary, mutable graph, with its cells in the order of chess squares."""
    neighbours = _Neighbours(board, MOVES)
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(neighbours)
    graph.add_edges_from((cell, other) for cell in neighbours for other in neighbours[cell])
    return graph


def lazy_graph(board: Board, moves: Sequence[Move] = MOVES) -> nx.Graph[Cell]:
    """The same graph, read-only, for the package's own searches.

    Storing a large board's edges costs far more than searching them, so this one stores none.
    """
    return _LazyGraph(board, moves)


class _LazyGraph(nx.Graph):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, board: Board, moves: Sequence[Move]) -> None:
        self._neighbours = _Neighbours(board, moves)
        super().__init__()
        nx.freeze(self)

    def node_dict_factory(self) -> Any:
        return _Nodes(self._neighbours)

    def adjlist_outer_dict_factory(self) -> Any:
        return self._neighbours

    @cached_property
    def adj(self) -> Any:
        # Already read-only, so it can skip the view that networkx wraps round every look-up.
        return self._neighbours


class _Neighbours(Mapping[Cell, dict[Cell, _Attributes]]):
    """For each uncut cell, the uncut cells one move away."""

    def __init__(self, board: Board, moves: Sequence[Move]) -> None:
        self.moves = moves
        # A margin of cut cells below and to the right saves checking each move's bounds.
        # Negative indexes wrap round into the same margin.
        rows = [row + CUT * 2 for row in board.rows] + [CUT * (board.size + 2)] * 2
        self.uncut = [row.encode().translate(_IS_UNCUT) for row in rows]

    def __getitem__(self, cell: Cell) -> dict[Cell, _Attributes]:
        # A search spends its time here, so this calls nothing.
        uncut = self.uncut
        try:
            row, col = cell
            present = row >= 0 and col >= 0 and uncut[row][col]
        except (IndexError, TypeError, ValueError):
            present = False
        if not present:
            raise KeyError(cell)
        neighbours = {}
        for down, right in self.moves:
            r, c = row + down, col + right
            if uncut[r][c]:
                neighbours[r, c] = _NO_ATTRIBUTES
        return neighbours

    def __iter__(self) -> Iterator[Cell]:
        for row in reversed(range(len(self.uncut))):
            yield from ((row, col) for col, present in enumerate(self.uncut[row]) if present)

    def __len__(self) -> int:
        return sum(len(row) - row.count(0) for row in self.uncut)


class _Nodes(Mapping[Cell, _Attributes]):
    """The same cells, each with no attributes."""

    def __init__(self, cells: Collection[Cell]) -> None:
        self.cells = cells

    def __getitem__(self, cell: Cell) -> _Attributes:
        if cell not in self.cells:
            raise KeyError(cell)
        return _NO_ATTRIBUTES

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)
