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

OPEN = "."
CUT = "#"
MARK = "@"
MIN_SIZE = 2
MAX_SIZE = 1000
_WITHOUT_CELLS = str.maketrans("", "", OPEN + CUT + MARK)


class BoardError(InputError):
    """Something that is not a valid board."""


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An immutable, valid board, made from its rows: `Board(["@..", "..@", ".#."])`.

    `rows` is a tuple of strings, in which "." is open, "#" is cut and "@" is the start or the goal.
    """

    rows: tuple[str, ...]
    _backward = False  # Whether the start is the later mark. No field, as no file can hold it.

    def __init__(self, rows: Iterable[str]) -> None:
        if isinstance(rows, str | bytes):
            raise BoardError("found one string, expected a list of rows; parse_board reads text")
        object.__setattr__(self, "rows", tuple(islice(rows, MAX_SIZE + 1)))
        _check_rows(self.rows)

    @classmethod
    def from_cells(cls, size: int, start: Cell, goal: Cell, cuts: Iterable[Cell] = ()) -> Board:
        """A board from coordinates. Its text cannot say which of its marks is the start."""
        check_size(size)
        check_not_arrays(cuts)
        empty = cls(stamp([OPEN * size] * size, [(0, 0), (0, 1)], MARK))
        return empty.with_ends(start, goal).cut(*cuts)

    @property
    def size(self) -> int:
        """The number of cells along a side."""
        return len(self.rows)

    @cached_property
    def start(self) -> Cell:
        """The first mark in reading order, unless the board's maker chose the other."""
        return sorted(find(self.rows, MARK), reverse=self._backward)[0]

    @cached_property
    def goal(self) -> Cell:
        """The mark that is not the start."""
        return sorted(find(self.rows, MARK), reverse=self._backward)[1]

    @cached_property
    def cuts(self) -> frozenset[Cell]:
        """The cells that a knight may jump over, but not land on."""
        return frozenset(find(self.rows, CUT))

    def starting_at(self, cell: Cell) -> Board:
        """A copy whose start is this cell, which must be one of the two marks."""
        cell = as_cell(cell, self.size)
        if cell not in (self.start, self.goal):
            raise BoardError(
                f"cannot start at {cell}: the marks are at {self.start} and {self.goal}, "
                "and with_ends moves them"
            )
        return _directed(self.rows, backward=cell == max(self.start, self.goal))

    def cut(self, *cells: Cell) -> Board:
        """A copy with these cells cut as well. For a set of cells, write `cut(*cells)`."""
        cuts = [as_cell(cell, self.size, "; for several, write cut(*cells)") for cell in cells]
        for name, endpoint in (("start", self.start), ("goal", self.goal)):
            if endpoint in cuts:
                raise BoardError(f"cannot cut {endpoint}: it is the {name}")
        return _directed(stamp(self.rows, cuts, CUT), backward=self._backward)

    def uncut(self, *cells: Cell) -> Board:
        """A copy with these cells open. An endpoint keeps its mark."""
        opened = {as_cell(cell, self.size, "; for several, write uncut(*cells)") for cell in cells}
        rows = stamp(self.rows, opened - {self.start, self.goal}, OPEN)
        return _directed(rows, backward=self._backward)

    def with_ends(self, a: Cell, b: Cell) -> Board:
        """A copy that starts at `a`, and has its goal at `b`."""
        a, b = as_cell(a, self.size), as_cell(b, self.size)
        if a == b:
            raise BoardError(f"found both endpoints at {a}, expected two different cells")
        for cell in (a, b):
            if is_cut(self, cell):
                raise BoardError(f"cannot put an endpoint on {cell}: it is cut; uncut opens it")
        return _directed(with_ends(self.rows, a, b), backward=a > b)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.rows, self.start) == (other.rows, other.start)

    def __hash__(self) -> int:
        return hash(self.rows)

    def __str__(self) -> str:
        """The board as an input file, which cannot say that the start is the later mark."""
        return "\n".join([str(self.size), *self.rows, ""])

    def __repr__(self) -> str:
        cuts = sum(row.count(CUT) for row in self.rows)
        return f"<Board {self.size} x {self.size}, {self.start} to {self.goal}, {cuts:,} cut>"

    def _repr_svg_(self) -> str | None:
        from solver.formats.svg import notebook_svg

        return notebook_svg(self, self.size)


def is_on_board(cell: Cell, size: int) -> bool:
    return 0 <= cell[0] < size and 0 <= cell[1] < size


def is_cut(board: Board, cell: Cell) -> bool:
    return board.rows[cell[0]][cell[1]] == CUT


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


def as_cell(value: Cell, size: int, remedy: str = "") -> Cell:
    """A caller's cell as plain ints, once it is known to lie on a board of this size."""
    try:
        row, col = map(operator.index, value)
    except (TypeError, ValueError):
        found = shorten(repr(value))
        raise BoardError(f"found {found}, expected a (row, col) cell{remedy}") from None
    if not is_on_board((row, col), size):
        raise BoardError(f"cell {row, col} is off the {size} x {size} board")
    return row, col


def check_not_arrays(cells: object) -> None:
    """`np.where` gives the rows and then the columns, which would pass for two cells."""
    if isinstance(cells, tuple) and {getattr(part, "ndim", 0) for part in cells} == {1}:
        raise BoardError(
            "found a tuple of arrays, which could be cells, or rows and columns as from np.where; "
            "give a list of cells, or np.argwhere(mask) as it is"
        )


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


def _directed(rows: Iterable[str], *, backward: bool) -> Board:
    board = Board(rows)
    object.__setattr__(board, "_backward", backward)
    return board
