"""Texts that look like a board: a printed list, which we read, and others, which we can name."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from itertools import islice, pairwise, takewhile

from solver.board import CUT, MARK, MAX_SIZE, OPEN, Board, BoardError, first_stray
from solver.paste.text import CELL, Line, Paste, is_mostly_cells, third_mark

_OPENING = re.compile(r"""[\[(][\[(\s]{0,20}['"][0-9.#@…]""")
_PUNCTUATION = str.maketrans(dict.fromkeys("[]()'\",", " "))
_BRACKET = re.compile(r"[\[\]()]")
_MOST_LINES = 5000
_MOST_TITLE = 100_000
_LETTER = r"(?:[^\W\d_]|[\udc80-\udcff])"  # The latter are bytes of an old code page.
_LETTER_BESIDE_A_CELL = re.compile(
    rf"""
      (?<={CELL}) [ ']* ({_LETTER}) (?!{_LETTER})     # A lone letter after a cell,
    | (?<!{_LETTER}) ({_LETTER}) (?=[ ']*{CELL})      # or before one.
    """,
    re.VERBOSE,
)
_MOST_REREAD = 2**20  # Characters. Each letter that we try costs a reading of the whole text.


def printed_list(paste: Paste) -> Paste | None:
    """The text with the rows of a printed list or tuple on lines of their own, if it has one.

    No character moves, so an error still gives its true place.
    """
    start, listing = _bracketed(paste.fields)
    if not listing:
        return None
    if paste.fields.endswith("array", 0, start) or re.search(r"""['"]\s+['"]""", listing):
        # NumPy shortens a large array with dots, which would pass for cells.
        raise paste.error(start, "a printed NumPy array", "a list: print the array's .tolist()")
    rows_are_lists = len(_BRACKET.findall(listing)) > 2
    end_of_row = r"[\])]" if rows_are_lists else ","
    rows = re.sub(end_of_row, "\n", listing.replace("\n", " "))
    rows = re.sub(r"\\[nr]", "  ", rows).translate(_PUNCTUATION)
    printed = copy(paste)
    printed.text = f"{paste.text[:start]}\n{rows[1:-1]}\n{paste.text[start + len(rows) :]}"
    return printed


def _bracketed(text: str) -> tuple[int, str]:
    """The list of strings that holds the text's first quoted cells, and its offset."""
    if opening := _OPENING.search(text, 0, _MOST_TITLE):
        start = opening.start()
        depth = 0
        for bracket in islice(_BRACKET.finditer(text, start), _MOST_LINES):
            depth += 1 if bracket[0] in "[(" else -1
            if not depth:
                listing = text[start : bracket.end()]
                return start, listing if listing.count(MARK) > 1 else ""
    return 0, ""


def check_for_typo(paste: Paste, read: Callable[[Paste], Board]) -> None:
    """For a text that has been refused: name a letter, if it stands for a cell of a good board."""

    def board_with(cell: str, offset: int) -> Board | None:
        with suppress(BoardError):
            return read(paste.with_cell(offset, cell))
        return None

    offsets = (letter.end() - 1 for letter in _LETTER_BESIDE_A_CELL.finditer(paste.text))
    for offset in islice(offsets, 1 + _MOST_REREAD // len(paste.text)):
        board = board_with(OPEN, offset)
        # In a title, either cell would give the same board.
        if board and board != board_with(CUT, offset):
            raise paste.stray_error(offset) from None


def check_for_known_mistakes(paste: Paste) -> None:
    """For a text that has been refused: raise a truer cause, if there is one."""
    lines = list(islice(paste.lines(0), _MOST_LINES))
    if numbered := _numbered_rows(lines) or _numbered_columns(lines):
        raise paste.error(numbered.start, "numbered rows or columns", "the cells alone") from None
    if _has_board_and_answer(lines):
        found = "a board together with its answer"
        raise paste.error(third_mark(paste.text, 0), found, "the board alone") from None


def check_is_square(paste: Paste, first_row: int) -> None:
    """For rows that could not be read: say so if they are a whole board, but an oblong one."""
    lines = list(takewhile(lambda line: not first_stray(line.cells), paste.lines(first_row)))
    rows = lines[0].words if len(lines) == 1 else [line.cells for line in lines]
    if len(set(map(len, rows))) != 1 or "".join(rows).count(MARK) != 2:
        return
    height, width = len(rows), len(rows[0])
    below = paste.lines(lines[-1].end)
    if height == width or min(height, width) == 1 or _rows_go_on(below, height, width):
        return
    stated = re.findall("[0-9]+", paste.text[:first_row].rstrip().rpartition("\n")[2])
    # Under a size that fits each row, the fault is a row too few or too many.
    if set(stated) != {str(width)}:
        found = f"{height:,} rows and {width:,} columns"
        raise paste.error(first_row, found, "a square board") from None


def _rows_go_on(below: Iterable[Line], height: int, width: int) -> bool:
    """Whether damaged rows follow: one of the right width, or enough to make a square."""
    texts = (line.cells for line in below)
    rows = list(takewhile(lambda text: is_mostly_cells(text) or len(text) == width, texts))
    may_be_square = height < width <= height + len(rows)
    return any(may_be_square or len(row) == width for row in rows if is_mostly_cells(row))


def _numbered_rows(lines: list[Line]) -> Line | None:
    """The first of two rows that begin with numbers one apart."""
    numbered = re.compile(rf"([0-9]{{1,4}})[|:]?{CELL}{{2,}}[0-9]*")
    for line, following in pairwise(lines):
        first = numbered.fullmatch(line.cells)
        second = numbered.fullmatch(following.cells)
        if first and second and abs(int(first[1]) - int(second[1])) == 1:
            return line
    return None


def _numbered_columns(lines: list[Line]) -> Line | None:
    """A line that counts from 0 the cells of the row below it. From 1, it ends in the size."""
    for line, row in pairwise(lines):
        is_row = len(row.cells) <= MAX_SIZE and not first_stray(row.cells)
        if is_row and line.text.split() == list(map(str, range(len(row.cells)))):
            return line
    return None


def _has_board_and_answer(lines: list[Line]) -> bool:
    """Whether there are two squares' worth of cells, and more marks than two boards have."""
    rows = (line.cells.lstrip("0123456789") for line in lines)
    cells = "".join(row for row in rows if not first_stray(row))
    return cells.count(MARK) > 4 and ((len(cells) / 2) ** 0.5).is_integer()
