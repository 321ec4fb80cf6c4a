"""Bytes or text to a Board, in the forms that people really save and paste.

1. Characters count as what they look like, and delimiters only separate: see `text.py`.
2. The size is the last number before the rows. With no size, each line holds exactly one row.
3. Other text above and below is skipped, unless it holds a board or a part of one.
4. An empty field or a space is refused where it could be meant for an open cell.
"""

import os
import re
from collections import deque

from solver.board import CUT, MARK, MAX_SIZE, MIN_SIZE, OPEN, Board, BoardError, first_stray
from solver.files import MAX_BYTES, TOO_LARGE, FileName, decode, read_file
from solver.text import MAX_LINES, QUOTING, Line, Paste, Source
from solver.wording import name_character, plural, printable, shorten

# Two cells or more, one of them a mark, which no title such as "1." or "Test 12..." has.
_MARKED = r"(?:[.#…][.#… ]*@|@ *[.#@…])[.#@… ]*"
# The surest first: a row on its own, a row after words or a quoting mark, any mark.
_SIGNS_OF_A_BOARD = [
    rf"(?m)^ *(?:[0-9]+ *)?{_MARKED}$",
    rf"(?m)(?:^|[0-9:={QUOTING}]) *{_MARKED}(?:[{QUOTING}][ {QUOTING}]*)?$",
    r"@(?![^\W\d])|\Z",
]
# Not a digit after a cell, which is a slip in a row, and not with a word's hyphen for its sign.
_NUMBER = re.compile(r"[-0-9](?<![.#@…0-9][0-9])(?<!\w-)[0-9]*(?<!-)(?:\.[0-9]+)?")
_WORDS_AFTER_SIZE = re.compile(r"(?m)\.$|[^.#@…\n]*[^\w.#@…]")
_EMPTY_FIELD = r'([,;\t])[ "]*\1'
_EMPTY_FIELD_BETWEEN_CELLS = re.compile(rf'(?<=[.#@…])[ "]*{_EMPTY_FIELD}[ ",;\t]*[.#@…]')
_REMEDY_FOR_BLANKS = "a dot in every open cell"


def parse_board(text: str | bytes, /) -> Board:
    """The board in a text. Raises BoardError, with the line and column, if there is none."""
    return parse_named(text, "<text>")


def read_board(file: FileName, /) -> Board:
    """The board in a file. Raises BoardError for its content, OSError if it cannot be read."""
    return parse_named(read_file(file), os.fsdecode(file))


def parse_named(data: str | bytes, name: str) -> Board:
    """`parse_board`, with the name that its errors give to the text."""
    if len(data) > MAX_BYTES:
        raise BoardError(f"{printable(name)}: found {TOO_LARGE}, expected one board")
    paste = Paste(name, decode(data))
    if not paste.text:
        raise paste.error(0, "nothing", "a board")
    if "\0" in paste.text:
        raise paste.error(paste.text.index("\0"), "binary data (a NUL byte)", "a text file")
    if MARK not in paste.text:
        check_marks(paste, 0, 0)
    _check_spaces(paste)
    size, offset = _read_size(paste)
    rows, start, end = _read_rows(paste, offset, size)
    _check_remarks(paste, end, len(rows))
    check_marks(paste, start, end)
    return Board(rows)


def check_marks(source: Source, start: int, end: int) -> None:
    """Refuse a stretch of text that does not have exactly two marks."""
    text = source.text
    count = text.count(MARK, start, end)
    found = f"{plural(count, 'mark')} (@)"
    if count < 2:
        raise source.error(max(text.find(MARK, start, end), 0), found, "2: the start and the goal")
    if count > 2:
        third = len(text) - len(text[start:].split(MARK, 3)[-1]) - 1
        raise source.error(third, found, "2; is this an answer rather than an input?")


def _check_spaces(paste: Paste) -> None:
    """Refuse a square of marks, cuts and spaces, which as gaps would leave a smaller board."""
    text = paste.fields
    lines = [] if text.strip(f"{MARK}{CUT} \n") else text.splitlines()
    if {len(line) for line in lines} == {len(lines)} and " " in text:
        raise paste.error(text.index(" "), "a space", _REMEDY_FOR_BLANKS)


def _read_size(paste: Paste) -> tuple[int | None, int]:
    """The size, if the text gives one, and the offset after it."""
    board = next(found for sign in _SIGNS_OF_A_BOARD if (found := re.search(sign, paste.text)))
    number = _last_number(paste.text[: board.end()])
    if not number:
        return None, 0
    _check_title(paste, number.start())
    if not (size := _as_size(number[0])):
        expected = f"{MIN_SIZE} to {MAX_SIZE:,}"
        raise paste.error(number.start(), f"size {shorten(number[0])}", expected)
    return size, (_WORDS_AFTER_SIZE.match(paste.text, number.end()) or number).end()


def _read_rows(paste: Paste, offset: int, size: int | None) -> tuple[list[str], int, int]:
    """The rows, and the offsets of their start and their end."""
    sized, dotted = size is not None, re.search("[.…]", paste.text[offset:])
    basis = "to match the first row, as there is no size line"
    if sized:
        basis = f"as the size on line {paste.line_number(offset - 1)} says"
    blank_for_dot = None if dotted else re.compile(_EMPTY_FIELD).search(paste.fields, offset)
    rows: list[str] = []
    for line in paste.lines(offset):
        if not (rows or _holds_row(line, size or 0) or (sized and MARK in line.text)):
            continue
        offset = offset if rows else line.start
        size = size or len(line.cells)
        # Only a size that the rows fit, and dots, show that an empty field is not a cell.
        doubtful = not sized or len(line.cells) % size
        if doubtful or not dotted:
            blank = _EMPTY_FIELD_BETWEEN_CELLS.search(paste.fields, line.start, line.end)
            if blank := blank or (blank_for_dot if doubtful else None):
                raise paste.error(blank.start(1), "an empty field", _REMEDY_FOR_BLANKS)
        rows += _split(paste, line, size, size - len(rows) if sized else 1, basis)
        if len(rows) == size:
            return rows, offset, line.end
    found = f"the end after {plural(len(rows), 'row')}"
    raise paste.error(len(paste.text), found, f"{size} rows, {basis}" if size else "a board")


def _split(paste: Paste, line: Line, size: int, most: int, basis: str) -> list[str]:
    """The rows on a line, which may hold so many at most."""
    cells = line.cells
    if stray := first_stray(cells):
        raise paste.error(line.start + line.text.index(stray), name_character(stray), ". # or @")
    found = f"{plural(len(cells), 'cell')} on this line"
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise paste.error(line.start, found, f"a row of {MIN_SIZE} to {MAX_SIZE:,}")
    if len(cells) == size:
        return [cells]
    if len(cells) % size or len(cells) > size * most:
        raise paste.error(line.start, found, f"{size} in a row, {basis}")
    # Each row has gaps between all of its cells or between none.
    row = rf"[^ ]{{{size}}}|[^ ](?: +[^ ]){{{size - 1}}}"
    if not re.fullmatch(rf"(?:(?:{row}) *)+", line.text.replace("…", "...")):
        raise paste.error(line.start, "a gap inside a row", f"whole rows of {size} cells")
    return [cells[col : col + size] for col in range(0, len(cells), size)]


def _check_title(paste: Paste, end: int) -> None:
    nearest = paste.text[:end].split("\n")[-MAX_LINES:]
    _check_no_board(paste, list(paste.lines(end - len("\n".join(nearest)), end)))


def _check_remarks(paste: Paste, start: int, size: int) -> None:
    remarks = list(paste.lines(start))
    for line in remarks:
        if _holds_row(line, size):
            found = f'"{shorten(line.text, 20)}" after the {size} rows'
            raise paste.error(line.start, found, "one board, and only remarks below it")
    _check_no_board(paste, remarks)


def _holds_row(line: Line, size: int) -> bool:
    """Whether a line is mostly cells, is as long as a row and has some, or has a row for a word."""
    text = line.text.replace("…", "...")
    words = re.findall(r"(?<![\w.#@])[.#@]{3,}(?![\w.#@])", text)
    return (
        sum(map(text.count, (OPEN, CUT, MARK))) > len(line.cells) / 2
        or (len(text) == len(line.cells) == size and (MARK in text or CUT in text))
        or any(MARK in word or len(word) >= max(size, 4) for word in words)
    )


def _check_no_board(paste: Paste, lines: list[Line]) -> None:
    """Refuse a number n with n lines of n characters after it, or fewer of which one is a row."""
    for index, line in enumerate(lines, 1):
        number = _last_number(line.text)
        if number and (size := _as_size(number[0])):
            rest = line.text[number.end() :].replace(" ", "")
            rows = [row.cells for row in lines[index : index + size] if len(row.cells) == size]
            one_line = len(rest) == size**2 and rest.count(MARK) == 2 and not first_stray(rest)
            part = len(rows) > 1 and not all(map(first_stray, rows))
            if one_line or part or len(rows) == size:
                raise paste.error(line.start, f"another board, of size {size}", "one board")


def _last_number(text: str) -> re.Match[str] | None:
    return next(iter(deque(_NUMBER.finditer(text), maxlen=1)), None)


def _as_size(number: str) -> int | None:
    value = float(number)
    return int(value) if value.is_integer() and MIN_SIZE <= value <= MAX_SIZE else None
