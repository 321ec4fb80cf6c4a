"""A saved or pasted text as a reader sees it, and the places in it."""

import re
import unicodedata
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from solver.board import CUT, MARK, OPEN, BoardError
from solver.wording import name_character, plural, printable

# What a message, a code span or a quotation puts at the ends of a line.
QUOTING = ">|`'\u2018\u2019\u201c\u201d\xab\xbb"
CELL = "[.#@…]"  # As a pattern. An ellipsis is three of them.
MAX_LINES = 10_000

# Bytes 0x85 and 0xA0 are the ellipsis and the no-break space of Windows' code pages. The
# others are the Chinese full stop and the minus sign.
_LOOKS_LIKE = dict(zip("\udc85\udca0\u3002\u2212", "… .-", strict=True))
_LOOKS_LIKE |= dict.fromkeys("\u2800\u3164\uffa0", " ")  # Blanks that are filed as symbols.
_LOOKS_LIKE |= dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
_DELIMITERS = str.maketrans('\t,;"', "    ")
_LINE = re.compile(rf"[^\n {QUOTING}].*")


class Line(NamedTuple):
    """A line that is not blank, without its quoting marks."""

    start: int
    text: str
    cells: str  # The text without its gaps, and with three dots for an ellipsis.

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def words(self) -> list[str]:
        return self.text.replace("…", "...").split()


class NamedText:
    """A named text, which can say where in it a fault lies."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = self.fields = text

    def line_number(self, offset: int) -> int:
        return self.fields.count("\n", 0, offset) + 1

    def error(self, offset: int, found: str, expected: str) -> BoardError:
        column = offset - self.fields.rfind("\n", 0, offset)
        place = f"{printable(self.name)}:{self.line_number(offset)}:{column}"
        return BoardError(f"{place}: found {found}, expected {expected}")


class Paste(NamedText):
    """A text in plain characters. `fields` keeps a sheet's delimiters; in `text` they are gaps."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, text.replace("\r\n", "\n").translate(_PlainCharacters()))
        self.text = self.fields.translate(_DELIMITERS).rstrip(" \n\x1a")

    def lines(self, start: int, end: int | None = None) -> Iterator[Line]:
        matches = _LINE.finditer(self.text, start, len(self.text) if end is None else end)
        for count, match in enumerate(matches):
            if count > MAX_LINES:
                raise self.error(match.start(), f"more than {MAX_LINES:,} lines", "one board")
            text = match[0].rstrip(f" {QUOTING}")
            yield Line(match.start(), text, text.replace("…", "...").replace(" ", ""))

    def stray_error(self, offset: int) -> BoardError:
        return self.error(offset, name_character(self.text[offset]), ". # or @")

    def with_cell(self, offset: int, cell: str) -> "Paste":
        """A copy that has a cell in place of one character."""
        mended = copy(self)
        mended.text = self.text[:offset] + cell + self.text[offset + 1 :]
        mended.fields = self.fields[:offset] + cell + self.fields[offset + 1 :]
        return mended


def is_mostly_cells(text: str) -> bool:
    return sum(map(text.count, (OPEN, CUT, MARK))) > len(text) / 2


def check_marks(named: NamedText, start: int, end: int) -> None:
    """Refuse a stretch of text that does not have exactly two marks."""
    text = named.text
    count = text.count(MARK, start, end)
    found = f"{plural(count, 'mark')} (@)"
    if count < 2:
        raise named.error(max(text.find(MARK, start, end), 0), found, "2: the start and the goal")
    if count > 2:
        expected = "2; is this an answer rather than an input?"
        raise named.error(third_mark(text, start), found, expected)


def third_mark(text: str, start: int) -> int:
    return len(text) - len(text[start:].split(MARK, 3)[-1]) - 1


class _PlainCharacters(dict[int, str]):
    """A table for `str.translate`. A visible character stays one, so that columns stay true."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        usual = _LOOKS_LIKE.get(char) or unicodedata.normalize("NFKC", char)
        category = unicodedata.category(char)
        if category in ("Cf", "Mn", "Me"):  # Formatting and combining characters take no room.
            self[code] = ""
        elif category == "Zs":
            self[code] = " "
        else:
            self[code] = usual if len(usual) == 1 else char
        return self[code]
