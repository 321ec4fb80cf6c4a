"""Rows of values as columns on a terminal, or as a sheet."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from solver.wording import printable

Rows = Sequence[Sequence[object]]


def table(rows: Rows, alignments: str) -> str:
    """Each column is aligned by its < or >."""
    texts = [[printable(str(value)) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]

    def padded(text: str, width: int, alignment: str) -> str:
        gap = " " * (width - _width(text))
        return text + gap if alignment == "<" else gap + text

    return "".join("  ".join(map(padded, row, widths, alignments)).rstrip() + "\n" for row in texts)


def sheet(rows: Rows) -> bytes:
    """CSV with the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(v) if isinstance(v, str) else v for v in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: str) -> str:
    """A spreadsheet would run what starts like a formula, even in quotes."""
    text = printable(value)
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _width(text: str) -> int:
    """The columns that a terminal gives it."""
    visible = [char for char in text if unicodedata.category(char) not in ("Mn", "Me")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)
