"""What a caller asks us to show, once it is checked: the subject, and values for its cells."""

import math
from collections.abc import Iterable, Mapping

from solver.board import CUT, Board, Cell, as_cell
from solver.solution import Solution, solve, unedited
from solver.wording import InputError, shorten

MAX_SHOWN_SIZE = 300

# A dict, a pandas Series, or pairs such as networkx's `G.degree`.
Values = Mapping[Cell, float] | Iterable[tuple[Cell, float]]


def shown_board(subject: Board | Solution) -> Board:
    if not isinstance(subject, Board | Solution):
        raise TypeError(f"found {type(subject).__name__}, expected a Board or a Solution")
    board = subject if isinstance(subject, Board) else subject.board
    if board.size > MAX_SHOWN_SIZE:
        raise InputError(
            f"the board is {board.size:,} a side; the limit for pictures and GraphML is "
            f"{MAX_SHOWN_SIZE}"
        )
    return board


def shown_solution(subject: Board | Solution) -> Solution:
    return solve(subject) if isinstance(subject, Board) else unedited(subject)


def shares(solution: Solution) -> dict[Cell, float]:
    """For each cell on a shortest path, the share of them that pass through it."""
    return {cell: count / solution.path_count for cell, count in solution.traffic.items()}


def checked_values(board: Board, values: Values | None, name: str = "values") -> dict[Cell, float]:
    """The values as plain floats, once each is known to be finite and on an uncut cell."""
    if values is None:
        return {}
    try:
        pairs = [(k, v) for k, v in (values.items() if hasattr(values, "items") else values)]
    except (TypeError, ValueError):
        found = type(values).__name__
        raise InputError(f"{name}: found {found}, expected cells mapped to numbers") from None
    checked = {}
    for key, value in pairs:
        row, col = cell = as_cell(key, board.size)
        if board.rows[row][col] == CUT:
            raise InputError(f"{name}: cell {cell} is cut, so it cannot have a value")
        if not is_finite(value):
            found = "a huge integer" if isinstance(value, int) else shorten(repr(value))
            raise InputError(f"{name}: found {found} for {cell}, expected a finite float")
        checked[cell] = float(value)
    return checked


def is_finite(value: float) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, OverflowError):
        return False
