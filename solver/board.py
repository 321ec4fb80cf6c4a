"""The board: a square of open and cut cells, two of them marked as the start and the goal."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import SupportsIndex

from solver.wording import InputError, name_character, plural, shorten

Cell = tuple[int, int]

OPEN, CUT, MARK = ".", "#", "@"
MIN_SIZE, MAX_SIZE = 2, 1000
_WITHOUT_CELLS = str.maketrans("", "", OPEN + CUT + MARK)


class BoardError(InputError):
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
        empty = cls(stamp([OPEN * size] * size, [(0, 0), (0, 1)], MARK))
        return empty.with_ends(start, goal).cut(*cuts)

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

    def uncut(self, *cells: Cell) -> Board:
        """A copy with these cells open. An endpoint keeps its mark."""
        opened = {as_cell(cell, self.size) for cell in cells} - {self.start, self.goal}
        return Board(stamp(self.rows, opened, OPEN))

    def with_ends(self, a: Cell, b: Cell) -> Board:
        """A copy with the marks on these two cells. The first in reading order is the start."""
        a, b = as_cell(a, self.size), as_cell(b, self.size)
        if a == b:
            raise BoardError(f"found both endpoints at {a}, expected two different cells")
        for row, col in (a, b):
            if self.rows[row][col] == CUT:
                raise BoardError(f"cannot put an endpoint on {row, col}: it is cut")
        return Board(with_ends(self.rows, a, b))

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


def first_stray(text: str) -> str:
    """The first character that is not a cell, or "" if there is none."""
    return text.translate(_WITHOUT_CELLS)[:1]


def stamp(rows: Sequence[str], cells: Iterable[Cell], symbol: str) -> list[str]:
    """The rows with a symbol written on each of these cells."""
    grid = [bytearray(row, "ascii") for row in rows]
    code = ord(symbol)
    for row, col in cells:
        grid[row][col] = code
    return [row.decode() for row in grid]


def with_ends(rows: Sequence[str], start: Cell, goal: Cell) -> list[str]:
    """The rows with these two cells marked, and any earlier marks opened."""
    return stamp([row.replace(MARK, OPEN) for row in rows], [start, goal], MARK)


def as_board(value: Board) -> Board:
    if not isinstance(value, Board):
        raise TypeError(f"found {type(value).__name__}, expected a Board")
    return value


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
    if not isinstance(size, SupportsIndex) or not MIN_SIZE <= size <= MAX_SIZE:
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
        if stray := first_stray(row):
            found = name_character(stray)
            raise BoardError(f"cell {index, row.index(stray)}: found {found}, expected . # or @")
    marks = sum(row.count(MARK) for row in rows)
    if marks != 2:
        raise BoardError(f"found {plural(marks, 'mark')} (@), expected 2")
