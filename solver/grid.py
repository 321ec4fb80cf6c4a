"""Cells as numbers, which are far quicker to search than pairs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import repeat

from solver.board import CUT, MARK, OPEN, Board, Cell

Move = tuple[int, int]

_MARGIN = 2
_FLAG_OF_SYMBOL = bytes.maketrans(f"{CUT}{OPEN}{MARK}".encode(), b"\0\1\1")
_SYMBOL_OF_FLAG = bytes.maketrans(b"\0\1", f"{CUT}{OPEN}".encode())


class Grid:
    """A board's cells numbered in reading order, so that making a move is adding a number.

    A margin to the right and below saves checking bounds: a move off the board lands there,
    by way of a negative index if it leaves by the top. A set of cells is held as *flags*: one
    byte for each number, 1 or 0.
    """

    def __init__(self, size: int, moves: Sequence[Move]) -> None:
        self.size = size
        self.width = size + _MARGIN
        self.jumps = [self.number(move) for move in moves]

    def number(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cells(self, numbers: Iterable[int]) -> Iterator[Cell]:
        return map(divmod, numbers, repeat(self.width))

    def cell_of(self, numbers: Collection[int]) -> dict[int, Cell]:
        return dict(zip(numbers, self.cells(numbers), strict=True))

    def by_cell(self, values: Mapping[int, int]) -> dict[Cell, int]:
        return dict(zip(self.cells(values), values.values(), strict=True))

    def row(self, row: int) -> range:
        return range(row * self.width, row * self.width + self.size)

    def flags(self, numbers: Iterable[int]) -> bytearray:
        flags = bytearray(self.width**2)
        for number in numbers:
            flags[number] = True
        return flags

    def uncut(self, board: Board) -> bytes:
        text = (CUT * _MARGIN).join(board.rows).ljust(self.width**2, CUT)
        return text.encode().translate(_FLAG_OF_SYMBOL)

    def board(self, uncut: bytearray, start: int, goal: int) -> Board:
        symbols = uncut.translate(_SYMBOL_OF_FLAG)
        symbols[start] = symbols[goal] = ord(MARK)
        rows = map(self.row, range(self.size))
        return Board(symbols[row.start : row.stop].decode() for row in rows)

    def around(self, number: int, allowed: bytearray) -> list[int]:
        """The allowed cells that are one move away."""
        return [number + jump for jump in self.jumps if allowed[number + jump]]

    def legal_moves(self, uncut: bytes) -> bytes:
        """For each cell a byte, in which bit k says whether jump k lands on an uncut cell."""
        # Read as one big integer, the flags of the whole board move in a single shift.
        flags = int.from_bytes(uncut, "little")
        legal = 0
        for bit, jump in enumerate(self.jumps):
            shift = bit - 8 * jump
            legal |= flags << shift if shift > 0 else flags >> -shift
        return legal.to_bytes(len(uncut), "little")
