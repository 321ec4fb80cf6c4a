"""Making a failing board smaller while it still fails."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import TypeVar

from solver.board import CUT, MIN_SIZE, Board, find, is_on_board, with_ends
from solver.solution import solve

_Failure = TypeVar("_Failure")


def shrink(
    board: Board, attempt: Callable[[Board], _Failure | None], has_time: Callable[[], bool]
) -> Iterator[_Failure]:
    """Take the first simpler board that fails, again and again, until none does or time is up."""
    tried = {board}
    candidates = _simpler(board)
    while has_time() and (candidate := next(candidates, None)):
        if candidate not in tried:
            tried.add(candidate)
            if failure := attempt(candidate):
                yield failure
                candidates = _simpler(candidate)


def _simpler(board: Board) -> Iterator[Board]:
    """Boards with fewer rows, fewer cuts or a shorter path, the boldest changes first."""
    cuts = list(find(board.rows, CUT))
    if cuts:
        yield board.uncut(*cuts)
    for width in _halves(board.size - MIN_SIZE):
        last = board.size - width
        firsts = range(last + 1) if board.size <= 7 else (last, 0, last // 2)
        for row, col in product(firsts, firsts):
            yield from _without_lines(board, row, col, width)
    path = solve(board).path or []
    for moves in _halves(len(path) - 2):
        yield Board(with_ends(board.rows, path[0], path[-1 - moves]))
        yield Board(with_ends(board.rows, path[moves], path[-1]))
    for count in _halves(len(cuts) // 2):
        for first in range(0, len(cuts), count):
            yield board.uncut(*cuts[first : first + count])
    if MIN_SIZE < board.size <= 12:
        # Losing a line changes the knight's distance erratically; a nudge may restore the fault.
        for smaller in _without_lines(board, board.size - 1, board.size - 1, 1):
            yield from _nudged(smaller)


def _halves(number: int) -> Iterator[int]:
    while number > 0:
        yield number
        number //= 2


def _without_lines(board: Board, row: int, col: int, width: int) -> Iterator[Board]:
    """The board less a band of rows and one of columns, unless the endpoints would then meet."""
    last = board.size - width - 1

    def moved(index: int, first: int) -> int:
        # An endpoint inside a band moves to its edge.
        return index if index < first else min(max(index - width, first), last)

    rows = [
        line[:col] + line[col + width :] for line in board.rows[:row] + board.rows[row + width :]
    ]
    start, goal = ((moved(r, row), moved(c, col)) for r, c in (board.start, board.goal))
    if start != goal:
        yield Board(with_ends(rows, start, goal))


def _nudged(board: Board) -> Iterator[Board]:
    """The board with one endpoint on a cell next to its own."""
    for fixed, (row, col) in ((board.start, board.goal), (board.goal, board.start)):
        for cell in product((row - 1, row, row + 1), (col - 1, col, col + 1)):
            if cell != fixed and is_on_board(cell, board.size):
                yield Board(with_ends(board.rows, fixed, cell))
