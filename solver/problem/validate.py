"""Whether a file is exactly in the judge's format, with nothing forgiven."""

import re

from solver.board import MARK, MIN_SIZE, BoardError
from solver.paste.text import NamedText, check_marks
from solver.problem import JUDGE_MAX_SIZE
from solver.wording import name_character, shorten


def first_fault(data: bytes, name: str) -> str | None:
    """The first fault with its place, or None for a valid file."""
    named = NamedText(name, data.decode("utf-8", "surrogateescape"))
    try:
        _scan(named)
        check_marks(named, 0, len(named.text))
    except BoardError as fault:
        return str(fault)
    return None


def _scan(named: NamedText) -> None:
    """Compare the text, a character at a time, with what its size calls for."""
    text = named.text
    digits = re.split("[^0-9]", text, maxsplit=1)[0]
    sizes = f"a size from {MIN_SIZE} to {JUDGE_MAX_SIZE}"
    if not digits:
        raise named.error(0, _found(text[:1]), sizes)
    if digits not in map(str, range(MIN_SIZE, JUDGE_MAX_SIZE + 1)):
        raise named.error(0, f"size {shorten(digits)}", sizes)
    size = int(digits)
    cell = {*".#@"}, f". # or @ ({size} rows of {size})"
    line_end = {"\n"}, "the end of the line (LF)"
    layout = [line_end, *([cell] * size + [line_end]) * size, ({""}, "the end of the file")]
    marks = 0
    for offset, (allowed, expected) in enumerate(layout, len(digits)):
        char = text[offset : offset + 1]
        if char not in allowed:
            raise named.error(offset, _found(char), expected)
        marks += char == MARK
        if marks > 2:
            return  # The third mark is the first fault.


def _found(char: str) -> str:
    return {"": "the end of the file", "\n": "a line end"}.get(char) or name_character(char)
