"""Knights that move by mistaken rules. A program may be right for one of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product

import networkx as nx

from solver.board import Board, Cell, is_cut, is_on_board
from solver.graph import MOVES
from solver.grid import Move

EDGES = ("top", "bottom", "left", "right")
# Where a move that leaves a board of side n comes back on to it, if it does.
WRAPS: dict[str, Callable[[int, int, int], Cell]] = {
    "the end of a row into the next": lambda r, c, n: divmod(r * n + c, n),
    "the top and the left edge": lambda r, c, n: (_as_index(r, n), _as_index(c, n)),
    "the top edge": lambda r, c, n: (_as_index(r, n), c),
    "the left edge": lambda r, c, n: (r, _as_index(c, n)),
    "every edge": lambda r, c, n: (r % n, c % n),
}


@dataclass(frozen=True)
class Knight:
    lacks: tuple[Move, ...] = ()
    extra: Move | None = None  # A slip in place of the move that it lacks.
    lands_on_cuts: bool = False
    blocked: bool = False  # By any cut in the 2 x 3 box of a move.
    shuns: tuple[str, ...] = ()  # Edges,
    but_for_the_end: bool = False  # unless its search ends there.
    wraps: str | None = None
    # Which mark it starts from: the first or the last, by rows or by columns.
    by_columns: bool = False
    backwards: bool = False

    def moves_across(self, board: Board, allowed: Set[Cell] | None = None) -> int | None:
        """Its fewest moves between the marks, landing only on allowed cells if they are given."""
        ends = sorted([board.start, board.goal], key=lambda c: c[::-1] if self.by_columns else c)
        source, target = ends[::-1] if self.backwards else ends

        def onward(cell: Cell) -> Iterator[Cell]:
            landings = self._landings(board, cell, target)
            return (other for other in landings if allowed is None or other in allowed)

        moves = {source: 0}
        for parent, cell in nx.generic_bfs_edges(_cells(board.size), source, onward):
            moves[cell] = moves[parent] + 1
            if cell == target:
                break
        return moves.get(target)

    def _landings(self, board: Board, cell: Cell, target: Cell) -> Iterator[Cell]:
        row, col = cell
        last = board.size - 1
        for move in filter(None, (*MOVES, self.extra)):
            r, c = row + move[0], col + move[1]
            if move in self.lacks or (self.blocked and board.cuts & cells_spanned(cell, (r, c))):
                continue
            if self.wraps:
                r, c = WRAPS[self.wraps](r, c, board.size)
            on = {"top": r == 0, "bottom": r == last, "left": c == 0, "right": c == last}
            if any(map(on.get, self.shuns)) and not (self.but_for_the_end and (r, c) == target):
                continue
            if not is_on_board((r, c), board.size):
                continue
            if self.lands_on_cuts or not is_cut(board, (r, c)):
                yield r, c


def rival_knights() -> Iterator[Knight]:
    """Each has one mistake. The likeliest come first, and a badly broken table of moves last."""
    one_move = [Knight(lacks=(move,)) for move in MOVES]
    cuts = [Knight(lands_on_cuts=True), Knight(blocked=True)]
    edges = [Knight(wraps=name) for name in WRAPS] + [
        Knight(shuns=shunned, but_for_the_end=exempt)
        for count in (1, 2, 4)
        for shunned in combinations(EDGES, count)
        for exempt in (False, True)
    ]
    slips = [(r, c) for r, c in product(range(-3, 4), repeat=2) if (r, c) not in (*MOVES, (0, 0))]
    tables = [replace(knight, extra=slip) for knight in one_move for slip in slips]
    tables += [Knight(lacks=some) for count in range(2, 7) for some in combinations(MOVES, count)]
    for family in (one_move + cuts + edges, tables):
        for by_columns, backwards in product((False, True), repeat=2):
            yield from (replace(k, by_columns=by_columns, backwards=backwards) for k in family)


def _as_index(number: int, size: int) -> int:
    """As Python takes it: a negative one counts from the end."""
    return number + size if number < 0 else number


@cache
def _cells(size: int) -> nx.Graph[Cell]:
    """The nodes alone: a rival's moves are worked out as the search asks for them."""
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(product(range(size), range(size)))
    return graph


def cells_spanned(a: Cell, b: Cell) -> set[Cell]:
    """The 2 x 3 cells that a move passes over, with its ends."""
    rows, cols = (range(min(i, j), max(i, j) + 1) for i, j in zip(a, b, strict=True))
    return set(product(rows, cols))
