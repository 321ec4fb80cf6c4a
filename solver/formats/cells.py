"""What the picture and the GraphML share: a limit, colours, and a caller's values for cells."""

import math
from collections.abc import Mapping

from solver.board import CUT, Board, Cell, as_cell
from solver.wording import shorten

MAX_SHOWN_SIZE = 300

# Okabe and Ito's blue, vermilion and yellow, which colour-blind readers can tell apart,
# and tints of the first two for the regions of an impossible board.
START_COLOUR, GOAL_COLOUR, PATH_COLOUR = "#0072b2", "#d55e00", "#f0e442"
START_TINT, GOAL_TINT = "#9ccbea", "#f6bb8c"


def check_shown_size(board: Board) -> None:
    if board.size > MAX_SHOWN_SIZE:
        raise ValueError(
            f"the board is {board.size:,} a side; the limit for pictures and GraphML is "
            f"{MAX_SHOWN_SIZE}"
        )


def checked_values(board: Board, values: Mapping[Cell, float] | None) -> dict[Cell, float]:
    """The values as plain floats, once each is known to be finite and on an uncut cell."""
    if values is None:
        return {}
    if not hasattr(values, "items"):
        raise ValueError(f"values: found {type(values).__name__}, expected cells mapped to numbers")
    checked = {}
    for key, value in values.items():
        row, col = cell = as_cell(key, board.size)
        if board.rows[row][col] == CUT:
            raise ValueError(f"values: cell {cell} is cut, so it cannot have a value")
        if not _is_finite(value):
            found = "a huge integer" if isinstance(value, int) else shorten(repr(value))
            raise ValueError(f"values: found {found} for {cell}, expected a finite float")
        checked[cell] = float(value)
    return checked


def _is_finite(value: float) -> bool:
    try:
        return math.isfinite(value)
    except (TypeError, OverflowError):
        return False
