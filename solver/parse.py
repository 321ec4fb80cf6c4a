"""Bytes or text to a Board.

The judge's format is the size, and then that many rows, each on a line of its own:

    3
    @..
    ..@
    .#.

Any other text goes to `paste/`, which finds the board in it or says what is wrong.
"""

import os

from solver.board import MAX_SIZE, Board, BoardError
from solver.files import MAX_BYTES, TOO_LARGE, FileName, decode, read_file
from solver.paste import find_board
from solver.wording import printable


def parse_board(text: str | bytes, /) -> Board:
    """The board in a text. Raises BoardError, with the line and column, if there is none."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(
            f"found {type(text).__name__}, expected str or bytes; "
            "Board(rows) takes a list of rows, and read_board a file name"
        )
    return parse_named(text, "<text>")


def read_board(file: FileName, /) -> Board:
    """The board in a file. Raises BoardError for its content, OSError if it cannot be read."""
    return parse_named(read_file(file), os.fsdecode(file))


def parse_named(data: str | bytes, name: str) -> Board:
    """`parse_board`, with the name that its errors give to the text."""
    if len(data) > MAX_BYTES:
        raise BoardError(f"{printable(name)}: found {TOO_LARGE}, expected one board")
    text = decode(data)
    return _in_judges_format(text) or find_board(text, name)


def _in_judges_format(text: str) -> Board | None:
    size, *rows = text.removesuffix("\n").split("\n", MAX_SIZE)
    try:
        return Board(rows) if size == str(len(rows)) else None
    except BoardError:
        return None
