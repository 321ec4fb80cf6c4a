"""Bytes or text to a Board, in the forms that people really save and paste.

1. The text is UTF-8, UTF-16 or UTF-32, with any line ends; a final Ctrl-Z is dropped.
2. Spaces of any kind, commas, semicolons, double quotes and blank lines only separate.
3. An ellipsis is the three dots that a word processor made it from.
4. The size is the last number above the rows, and whatever stands above it is a title.
5. A line holds whole rows. With no size, it holds exactly one, and there is no title.
"""

import os
import re
from dataclasses import dataclass

from solver.board import MARK, MAX_SIZE, MIN_SIZE, Board, BoardError
from solver.files import MAX_BYTES, TOO_LARGE, FileName, decode, read_file
from solver.wording import name_character, plural, printable, shorten

# One character for one, so that columns stay true. Bytes 0x85 and 0xA0 are the ellipsis and the
# no-break space of Windows' code pages; 0x3000 is Unicode's last space.
_PLAIN = str.maketrans(
    dict.fromkeys(filter(str.isspace, map(chr, range(0x20, 0x3001))), " ")
    | dict.fromkeys('\t,;"\udca0', " ")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | {"\udc85": "…"}
)
_LINE = re.compile(r"[^ \n].*")
_STRAY = re.compile("[^.#@… ]")
# Two cells at least, so that the heading "1." is not taken for a size and a row.
_ROWS = r"(?:…|[.#@] *[.#@…])[.#@… ]*$"
_FIRST_ROWS = re.compile(rf"^ *(?:[0-9]+ *)?{_ROWS}", re.MULTILINE)
_LAST_SIZE = re.compile(rf"(?s:.*)^ *([0-9]+) *(?:{_ROWS}|$)", re.MULTILINE)
_FIRST_NUMBER = re.compile(r"^ *([0-9]+)", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """A named text, which can say where in it a fault lies."""

    name: str
    text: str

    def error(self, offset: int, found: str, expected: str) -> BoardError:
        line = self.text.count("\n", 0, offset) + 1
        column = offset - self.text.rfind("\n", 0, offset)
        place = f"{printable(self.name)}:{line}:{column}"
        return BoardError(f"{place}: found {found}, expected {expected}")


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
    text = decode(data).replace("\r\n", "\n").translate(_PLAIN).rstrip(" \n\x1a")
    source = Source(name, text)
    if not text:
        raise source.error(0, "nothing", "a board")
    if "\0" in text:
        raise source.error(text.index("\0"), "binary data (a NUL byte)", "a text file")
    size, offset = _read_size(source)
    rows = _read_rows(source, offset, size)
    check_marks(source, offset)
    return Board(rows)


def check_marks(source: Source, offset: int) -> None:
    """Refuse a text that does not have exactly two marks from the offset on."""
    text = source.text
    count = text.count(MARK, offset)
    found = f"{plural(count, 'mark')} (@)"
    if count < 2:
        raise source.error(max(text.find(MARK, offset), 0), found, "2: the start and the goal")
    if count > 2:
        third = len(text) - len(text[offset:].split(MARK, 3)[-1]) - 1
        raise source.error(third, found, "2; is this an answer rather than an input?")


def _read_size(source: Source) -> tuple[int | None, int]:
    """The size, if the text gives one, and the offset at which the rows begin."""
    text = source.text
    rows = _FIRST_ROWS.search(text)
    head = text[: rows.end()] if rows else text
    # Any number will do in a faulty text: the error then points at the fault, not at the size.
    number = (rows and _LAST_SIZE.match(head)) or _FIRST_NUMBER.search(head)
    if not number:
        return None, 0
    digits = number[1]
    if len(digits) > 9 or not MIN_SIZE <= int(digits) <= MAX_SIZE:
        found = f"size {shorten(digits)}"
        raise source.error(number.start(1), found, f"{MIN_SIZE} to {MAX_SIZE:,}")
    return int(digits), number.end(1)


def _read_rows(source: Source, offset: int, size: int | None) -> list[str]:
    sized = size is not None
    basis = "as the size says" if sized else "to match the first row, as there is no size line"
    rows: list[str] = []
    for line in _LINE.finditer(source.text, offset):
        if len(rows) == size:
            found = f"more text after {size} rows"
            raise source.error(line.start(), found, f"the end of the board, {basis}")
        if stray := _STRAY.search(line[0]):
            hint = "" if sized or rows else " (a title needs a size line below it)"
            found = name_character(stray[0])
            raise source.error(line.start() + stray.start(), found, f". # or @{hint}")
        spaced = line[0].replace("…", "...")
        cells = spaced.replace(" ", "")
        found = f"{plural(len(cells), 'cell')} on this line"
        size = size or len(cells)
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise source.error(line.start(), found, f"a row of {MIN_SIZE} to {MAX_SIZE:,}")
        if len(cells) == size:
            rows.append(cells)
        elif not sized or len(cells) % size:
            raise source.error(line.start(), found, f"{size} in a row, {basis}")
        elif len(cells) > size * (size - len(rows)):
            raise source.error(line.start(), found, f"{size} rows of {size} in all, {basis}")
        elif not _whole_rows(spaced, size):
            raise source.error(line.start(), "a gap inside a row", f"whole rows of {size} cells")
        else:
            rows += [cells[col : col + size] for col in range(0, len(cells), size)]
    if len(rows) != size:
        found = f"the end after {plural(len(rows), 'row')}"
        raise source.error(len(source.text), found, f"{size} rows, {basis}")
    return rows


def _whole_rows(line: str, size: int) -> bool:
    """Whether each of a line's rows has gaps between all of its cells or between none."""
    row = rf"[^ ]{{{size}}}|[^ ](?: +[^ ]){{{size - 1}}}"
    return re.fullmatch(rf"(?:(?:{row}) *)+", line) is not None
