"""The board: a square of open and cut cells, two of them marked as the start and the goal."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from solver.wording import name_character, plural, shorten

Cell = tuple[int, int]

OPEN, CUT, MARK = ".", "#", "@"
NOT_A_CELL = re.compile("[^.#@]")
MIN_SIZE, MAX_SIZE = 2, 1000


class BoardError(ValueError):
    """Something that is not a valid board."""


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An immutable, valid board, made from its rows: `Board(["@..", "..@", ".#."])`."""

    rows: tuple[str, ...]

    def __init__(self, rows: Iterable[str]) -> None:
        if isinstance(rows, str | bytes):
            raise BoardError("found one string, expected a list of rows; parse_board reads text")
        object.__setattr__(self, "rows", tuple(islice(rows, MAX_SIZE + 1)))
        _check_rows(self.rows)

    @classmethod
    def from_cells(cls, size: int, start: Cell, goal: Cell, cuts: Iterable[Cell] = ()) -> Board:
        """A board from coordinates. The endpoint that is first in reading order is the start."""
        check_size(size)
        start, goal = as_cell(start, size), as_cell(goal, size)
        if start == goal:
            raise BoardError(f"found both endpoints at {start}, expected two different cells")
        return cls(with_ends([OPEN * size] * size, start, goal)).cut(*cuts)

    @property
    def size(self) -> int:
        return len(self.rows)

    @cached_property
    def start(self) -> Cell:
        """The first mark in reading order."""
        return min(find(self.rows, MARK))

    @cached_property
    def goal(self) -> Cell:
        return max(find(self.rows, MARK))

    @cached_property
    def cuts(self) -> frozenset[Cell]:
        return frozenset(find(self.rows, CUT))

    def cut(self, *cells: Cell) -> Board:
        """A copy with these cells cut as well."""
        cuts = [as_cell(cell, self.size) for cell in cells]
        for name, endpoint in (("start", self.start), ("goal", self.goal)):
            if endpoint in cuts:
                raise BoardError(f"cannot cut {endpoint}: it is the {name}")
        return Board(stamp(self.rows, cuts, CUT))

    def __str__(self) -> str:
        return "\n".join([str(self.size), *self.rows, ""])

    def __repr__(self) -> str:
        cuts = sum(row.count(CUT) for row in self.rows)
        return f"<Board {self.size} x {self.size}, {self.start} to {self.goal}, {cuts:,} cut>"

    def _repr_svg_(self) -> str | None:
        from solver.formats.svg import notebook_svg

        return notebook_svg(self, self.size)


def find(rows: Sequence[str], symbol: str) -> Iterator[Cell]:
    """The cells that hold a symbol, in reading order."""
    for row, line in enumerate(rows):
        col = -1
        while (col := line.find(symbol, col + 1)) >= 0:
            yield row, col


def stamp(rows: Sequence[str], cells: Iterable[Cell], symbol: str) -> list[str]:
    """The rows with a symbol written on each of these cells."""
    grid = [bytearray(row, "ascii") for row in rows]
    for row, col in cells:
        grid[row][col] = ord(symbol)
    return [row.decode() for row in grid]


def with_ends(rows: Sequence[str], start: Cell, goal: Cell) -> list[str]:
    """The rows with these two cells marked, and any earlier marks opened."""
    return stamp([row.replace(MARK, OPEN) for row in rows], [start, goal], MARK)


def as_cell(value: Cell, size: int) -> Cell:
    """A caller's cell as plain ints, once it is known to lie on a board of this size."""
    try:
        row, col = map(operator.index, value)
    except (TypeError, ValueError):
        raise BoardError(f"found {shorten(repr(value))}, expected a (row, col) cell") from None
    if not (0 <= row < size and 0 <= col < size):
        raise BoardError(f"cell {row, col} is off the {size} x {size} board")
    return row, col


def check_size(size: int) -> None:
    if not hasattr(size, "__index__") or not MIN_SIZE <= size <= MAX_SIZE:
        raise BoardError(f"found size {size!r}, expected {MIN_SIZE} to {MAX_SIZE:,}")


def _check_rows(rows: Sequence[str]) -> None:
    size = len(rows)
    if not MIN_SIZE <= size <= MAX_SIZE:
        found = "too many rows" if size > MAX_SIZE else plural(size, "row")
        raise BoardError(f"found {found}, expected {MIN_SIZE} to {MAX_SIZE:,}")
    for index, row in enumerate(rows):
        if not isinstance(row, str):
            raise BoardError(f"row {index}: found {type(row).__name__}, expected str")
        if len(row) != size:
            raise BoardError(f"row {index}: found {plural(len(row), 'cell')}, expected {size}")
        if stray := NOT_A_CELL.search(row):
            found = name_character(stray[0])
            raise BoardError(f"cell {index, stray.start()}: found {found}, expected . # or @")
    marks = sum(row.count(MARK) for row in rows)
    if marks != 2:
        raise BoardError(f"found {plural(marks, 'mark')} (@), expected 2")
