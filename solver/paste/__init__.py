"""A board among other text, or in another dress, as people really save and paste it.

1. Characters count as what they look like, and delimiters only separate: see `text.py`.
2. The size is the last number before the rows. With no size, each line holds one row, or
   else one line holds n words of n cells.
3. A blank is refused where it could be meant for an open cell: see `blanks.py`.
4. Other text above and below is skipped, unless it holds a board or a part of one.
5. If that gives no board, the text may be something else that we know: see `lookalikes.py`.
6. If a dot in place of one letter would give a board, that letter is the fault.
"""

import re
from collections import deque
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from solver.board import CUT, MARK, MAX_SIZE, MIN_SIZE, Board, BoardError, first_stray
from solver.paste import lookalikes
from solver.paste.blanks import check_blanks
from solver.paste.text import CELL, MAX_LINES, QUOTING, Line, Paste, check_marks, is_mostly_cells
from solver.wording import plural, shorten


class Size(NamedTuple):
    value: int
    end: int  # The offset after it, and after any words that go with it.
    is_stated: bool  # Alone on its line, or announced as a size, so it is no title's number.


def find_board(text: str, name: str) -> Board:
    """Raises BoardError, with the place and the cause, if the text does not hold just one."""
    paste = Paste(name, text)
    _check_is_text(paste)
    try:
        return _read_in_any_form(paste)
    except BoardError:
        lookalikes.check_for_typo(paste, _read_in_any_form)
        raise


def _read_in_any_form(paste: Paste) -> Board:
    try:
        return _read_board(paste, _read_size(paste))
    except BoardError:
        printed = lookalikes.printed_list(paste)
        if not printed:
            lookalikes.check_for_known_mistakes(paste)
            raise
    return _read_board(printed, _stated_size(printed))


def _check_is_text(paste: Paste) -> None:
    if not paste.text:
        raise paste.error(0, "nothing", "a board")
    if "\0" in paste.text:
        raise paste.error(paste.text.index("\0"), "binary data (a NUL byte)", "a text file")
    if MARK not in paste.text:
        check_marks(paste, 0, 0)


def _read_board(paste: Paste, size: Size | None) -> Board:
    start = _first_row(paste, size)
    check_blanks(paste, start, size and size.value, is_stated=bool(size and size.is_stated))
    try:
        rows, end = _read_rows(paste, start, size)
        _check_remarks(paste, end, len(rows))
    except BoardError:
        lookalikes.check_is_square(paste, start)
        raise
    check_marks(paste, start, end)
    return Board(rows)


# The size.

_NUMBER = re.compile(
    r"""[-0-9]
        (?<![.#@…0-9][0-9])  # A digit after a cell is a slip in a row.
        (?<!\w-)             # A word's hyphen is no sign.
        [0-9]* (?<!-)
        (?:\.[0-9]+)?        # A spreadsheet may write 5.0.
    """,
    re.VERBOSE,
)
_ANNOUNCES_SIZE = re.compile(r"(?i)(=|\b(n|size) ?:?|[0-9] ?[x\xd7])$")


def _read_size(paste: Paste) -> Size | None:
    number = _last_number(paste.text[: _end_of_marked_row(paste.text)])
    if not number:
        return None
    _check_title(paste, number.start())
    value = _as_size(number[0])
    if not value:
        expected = f"{MIN_SIZE} to {MAX_SIZE:,}"
        raise paste.error(number.start(), f"size {shorten(number[0])}", expected)
    end = _end_of_words(paste.text, number.end())
    before = paste.text[: number.start()].rpartition("\n")[2].strip(f" {QUOTING}")
    is_alone = not before and not re.search(r"\w", paste.text[number.end() : end])
    return Size(value, end, is_alone or bool(_ANNOUNCES_SIZE.search(before[-20:])))


def _stated_size(paste: Paste) -> Size | None:
    """For a printed list, which needs no size, and may come after a prompt such as "Out[3]:"."""
    with suppress(BoardError):
        size = _read_size(paste)
        if size and size.is_stated:
            return size
    return None


def _end_of_marked_row(text: str) -> int:
    """Where the surest sign of the board ends. A title may hold dots, and even a mark."""
    # Two cells or more, one of them a mark, which no title such as "1." or "Test 12..." has.
    row = rf"(?:[.#…][.#… ]*@|@ *{CELL})[.#@… ]*"
    on_its_own = rf"^ *(?:[0-9]+ *)?{row}$"
    after_words_or_quoted = rf"(?:^|[0-9:={QUOTING}]) *{row}(?:[{QUOTING}][ {QUOTING}]*)?$"
    mark_in_no_address = r"@(?![^\W\d])"
    for sign in (on_its_own, after_words_or_quoted, mark_in_no_address):
        if found := re.search(sign, text, re.MULTILINE):
            return found.end()
    return len(text)


def _end_of_words(text: str, offset: int) -> int:
    """The offset after what follows a size on its line: a full stop, or words such as "rows:"."""
    words = re.compile(r"\.$|[^.#@…\n]*[^\w.#@…]", re.MULTILINE).match(text, offset)
    return words.end() if words else offset


def _last_number(text: str) -> re.Match[str] | None:
    last = deque(_NUMBER.finditer(text), maxlen=1)
    return last[0] if last else None


def _as_size(number: str) -> int | None:
    value = float(number)
    return int(value) if value.is_integer() and MIN_SIZE <= value <= MAX_SIZE else None


# The rows.


def _first_row(paste: Paste, size: Size | None) -> int:
    """Its offset, or the text's end if there is none."""
    for line in paste.lines(size.end if size else 0):
        if _holds_row(line, size.value if size else 0) or (size and MARK in line.text):
            return line.start
    return len(paste.text)


def _read_rows(paste: Paste, start: int, given: Size | None) -> tuple[list[str], int]:
    """The rows, and the offset of their end."""
    if given:
        size = given.value
        basis = f"as the size on line {paste.line_number(given.end - 1)} says"
    else:
        size = _size_of_one_line(paste, start)
        basis = "to match the first row, as there is no size line"
    may_share_lines = size > 0
    rows: list[str] = []
    for line in paste.lines(start):
        size = size or len(line.cells)
        rows += _split(paste, line, size, size - len(rows) if may_share_lines else 1, basis)
        if len(rows) == size:
            return rows, line.end
    found = f"the end after {plural(len(rows), 'row')}"
    raise paste.error(len(paste.text), found, f"{size} rows, {basis}" if size else "a board")


def _size_of_one_line(paste: Paste, start: int) -> int:
    """n, if the only line of cells is n words of n cells, and otherwise 0."""
    lines = list(islice(paste.lines(start), 2))
    if not lines or any(_holds_row(line, 0) for line in lines[1:]):
        return 0
    words = lines[0].words
    return len(words) if set(map(len, words)) == {len(words)} else 0


def _split(paste: Paste, line: Line, size: int, most: int, basis: str) -> list[str]:
    """The rows on a line, which may hold so many at most."""
    cells = line.cells
    if stray := first_stray(cells):
        raise paste.stray_error(line.start + line.text.index(stray))
    found = f"{plural(len(cells), 'cell')} on this line"
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise paste.error(line.start, found, f"a row of {MIN_SIZE} to {MAX_SIZE:,}")
    if len(cells) % size or len(cells) > size * most:
        raise paste.error(line.start, found, f"{size} in a row, {basis}")
    if len(cells) > size and not _is_whole_rows(line, size):
        raise paste.error(line.start, "a gap inside a row", f"whole rows of {size} cells")
    return [cells[col : col + size] for col in range(0, len(cells), size)]


def _is_whole_rows(line: Line, size: int) -> bool:
    """Whether each of a line's rows has gaps between all of its cells or between none."""
    close = rf"[^ ]{{{size}}}"
    spaced = rf"[^ ](?: +[^ ]){{{size - 1}}}"
    return bool(re.fullmatch(rf"(?:(?:{close}|{spaced}) *)+", line.text.replace("…", "...")))


def _holds_row(line: Line, size: int) -> bool:
    """Whether a line is a row, even a damaged one, or quotes one."""
    text = line.text.replace("…", "...")
    is_damaged_row = len(text) == len(line.cells) == size and (MARK in text or CUT in text)
    words_of_cells = re.findall(r"(?<![\w.#@])[.#@]{3,}(?![\w.#@])", text)
    # Three dots are only an ellipsis.
    quotes_row = any(MARK in word or len(word) >= max(size, 4) for word in words_of_cells)
    return is_mostly_cells(line.cells) or is_damaged_row or quotes_row


# The text above and below.


def _check_title(paste: Paste, end: int) -> None:
    nearest = paste.text[:end].split("\n")[-MAX_LINES:]
    _check_no_board(paste, list(paste.lines(end - len("\n".join(nearest)), end)))


def _check_remarks(paste: Paste, start: int, size: int) -> None:
    remarks = list(paste.lines(start))
    for line in remarks:
        if _holds_row(line, size):
            found = f'"{shorten(line.text, 20)}" after the {size} rows'
            raise paste.error(line.start, found, "one board, with no answer or other rows below")
    _check_no_board(paste, remarks)


def _check_no_board(paste: Paste, lines: list[Line]) -> None:
    """Refuse a number with a board of that size after it, even a faulty one."""
    for index, line in enumerate(lines, 1):
        number = _last_number(line.text)
        if number and (size := _as_size(number[0])):
            rest = line.text[number.end() :].replace(" ", "")
            is_one_line = len(rest) == size**2 and rest.count(MARK) == 2 and not first_stray(rest)
            if is_one_line or _is_faulty_board(lines[index : index + size], size):
                raise paste.error(line.start, f"another board, of size {size}", "one board")


def _is_faulty_board(lines: list[Line], size: int) -> bool:
    """Lines of the right length are not enough: a title's may have it by chance."""
    rows = [line.cells for line in lines if len(line.cells) == size]
    cells = "".join(rows)
    is_whole = len(rows) == size and (cells.count(MARK) >= 2 or is_mostly_cells(cells))
    is_part = len(rows) > 1 and any(not first_stray(row) for row in rows)
    return is_whole or is_part
