"""What an output may replace: an empty file, or one of its own kind, and never an input."""

import bz2
import errno
import gzip
import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from itertools import count
from pathlib import Path

from solver.board import Board, BoardError
from solver.files import SHEET_HEADING, copy_file, decode, is_replaced, read_file, same_file
from solver.wording import InputError


class Kind(Enum):
    PICTURE = "an SVG picture"
    GRAPHML = "GraphML"
    BOARD = "a board with its size line"
    REPORT = "a checker's report"
    SHEET = "our sheet of marks"


_XML_ROOT = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(svg|graphml|result outcome)[\s>]")
_KIND_OF_ROOT = {"svg": Kind.PICTURE, "graphml": Kind.GRAPHML, "result outcome": Kind.REPORT}
# How each reason of `check` starts, as a pattern.
_REASONS = (
    # A right answer.
    r"a shortest path, [\d,]+ moves?$",
    r"there is no path$",
    # A bad format.
    r"no output$",
    r"no output: the file does not",
    r'more output follows "',
    r"more output follows the \d+ rows: ",
    r"the output is more than the limit",
    r"the output starts with the size line;",
    r'line \d+, column \d+ of ".*, expected ',
    r"line \d+: found \d.*, expected ",
    r'found ".*, expected ',
    r"found [\d,]+ row.*, expected ",
    # A wrong answer.
    r'there is no path, so the answer is "Impossible"$',
    r'"Impossible", but there',
    r"a mark on the cut cell \(",
    r"the (start|goal) \(\d+, \d+\) lost its mark",
    r"cell \(\d+, \d+\) changed from '",
    r"the marks do not join the",
    r"a path of \d+ moves where",
    r"[\d,]+ stray marks? beside",
    # A failure that is not the contestant's.
    r"the jury's answer is wrong: ",
    r".+:\d+:\d+: found ",
    r".+: found more than the limit of",
    r"<stdin>: standard input is closed$",
    r"out of memory$",
    r"internal error: ",
)


def check_output(output: str, kind: Kind, inputs: Iterable[str] = ()) -> None:
    """Call it before any work is done."""
    if os.path.isfile(output) and any(same_file(output, 0 if n == "-" else n) for n in inputs):
        raise InputError(f"{output}: this is an input too; choose another name for the output")
    if _would_lose_data(output) and _kind_of(output) is not kind:
        raise InputError(
            f"{output}: we do not recognise this file as {kind.value}; "
            "choose another name for the output, or move the file away"
        )


def keep_if_different(output: str, data: bytes) -> str | None:
    """Copy the file that this data would replace, and give the name of the copy."""
    if not _would_lose_data(output) or Path(output).read_bytes() == data:
        return None
    stem, suffix = os.path.splitext(output)
    names = (f"{stem}.{number}{suffix}" for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    copy_file(output, kept)
    return kept


def _would_lose_data(output: str) -> bool:
    return output != "-" and is_replaced(output) and os.path.getsize(output) > 0


def _kind_of(file: str) -> Kind | None:
    for packing in (gzip, bz2):
        with suppress(OSError, EOFError, zlib.error), packing.open(file) as stream:
            return Kind.GRAPHML if _xml_kind(decode(stream.read(1000))) is Kind.GRAPHML else None
    data = read_file(file)
    text = decode(data)
    if SHEET_HEADING.match(data):
        return Kind.SHEET
    if _is_board(text):
        return Kind.BOARD
    return _xml_kind(text) or (Kind.REPORT if _is_plain_report(text) else None)


def _xml_kind(text: str) -> Kind | None:
    root = _XML_ROOT.match(text)
    return _KIND_OF_ROOT[root[1]] if root else None


def _is_board(text: str) -> bool:
    """The size and the rows alone, since a title or a remark would be lost."""
    with suppress(BoardError):
        words = text.split()
        return str(Board(words[1:]).size) == words[0]
    return False


def _is_plain_report(text: str) -> bool:
    """Ours has no final newline. It gives a reason, or names a file that could not be read."""
    if not text.isprintable():
        return False
    _, colon, cause = text.rpartition(": ")
    is_unread = bool(colon) and cause in map(os.strerror, errno.errorcode)
    return is_unread or any(re.match(reason, text) for reason in _REASONS)
