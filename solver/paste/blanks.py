"""Blanks among the rows. Skipping those that are meant for open cells would shrink the board."""

import re
from math import isqrt

from solver.paste.text import CELL, MAX_LINES, QUOTING, Paste

_REMEDY = "a dot in every open cell"
_GAPS = f' ,;\t"{QUOTING}'
_DELIMITER = re.compile("[,;\t]")
_EMPTY_FIELD = r'([,;\t])[ "]*\1'
_EMPTY_FIELD_BETWEEN_CELLS = rf'(?<={CELL})[ "]*{_EMPTY_FIELD}[ ",;\t]*{CELL}'


def check_blanks(paste: Paste, first_row: int, size: int | None, *, is_stated: bool) -> None:
    """Refuse spaces or empty fields, unless the rows show that they are only gaps."""
    start, grid = _grid_around(paste.fields, first_row)
    lines = grid.split("\n", MAX_LINES)
    has_dots = "." in grid or "…" in grid
    fits = size and all(_count_cells(line) % size == 0 for line in lines)
    if fits and (is_stated or has_dots):
        return
    typed = grid.strip("`\n")  # Less any code fence.
    may_be_larger = {len(line) for line in lines} == {len(lines)} or (not size and "\n" in typed)
    if may_be_larger and " " in typed and not typed.strip("@# \n"):
        raise paste.error(start + grid.index(" "), "a space", _REMEDY)
    empty = re.search(_EMPTY_FIELD_BETWEEN_CELLS if has_dots else _EMPTY_FIELD, grid)
    if empty and not _has_only_spacers(lines):
        raise paste.error(start + empty.start(1), "an empty field", _REMEDY)


def _has_only_spacers(lines: list[str]) -> bool:
    """Whether a sheet's empty fields lie between its cells, rather than being some of them."""
    sheet = [[field.strip(_GAPS) for field in _DELIMITER.split(line, MAX_LINES)] for line in lines]
    text = "".join(lines).replace("…", "...")
    cells = _count_cells(text)
    dots = text.count(".")
    height, width = len(sheet), max(map(len, sheet))
    columns = {tuple(col for col, field in enumerate(row) if field) for row in sheet if any(row)}

    rows_line_up = len(columns) == 1
    holds_no_larger_board = min(height, width) <= isqrt(cells) and isqrt(cells) ** 2 == cells
    # A square sheet may well be the whole board, so there the dots must outnumber the blanks.
    uses_dots = dots > (height * width - cells if height == width else 0)
    # Any one of these could be chance.
    return rows_line_up + holds_no_larger_board + uses_dots >= 2


def _grid_around(text: str, first_row: int) -> tuple[int, str]:
    """The lines that hold nothing but cells and gaps, blank ones included, and their offset."""
    above = text[:first_row].rstrip(f"{_GAPS}\n")
    # What is left of a title's last line is not the grid's, unless the first row is on it.
    start = max(text.find("\n", len(above), first_row), len(above)) if above else 0
    end = len(text)
    if other := re.compile(f"[^.#@…\n\x1a{_GAPS}]").search(text, first_row):
        end = max(text.rfind("\n", first_row, other.start()), first_row)
    grid = text[start:end].lstrip("\n")
    return end - len(grid), grid.rstrip("\n\x1a")


def _count_cells(line: str) -> int:
    return sum(map(line.replace("…", "...").count, ".#@"))
