"""A caller's own results: lines between cells, and rings round them."""

from collections.abc import Collection, Sequence

from solver.board import Cell
from solver.formats.svg.shapes import PAPER, Page, Point, disc, line, tag

_EDGE, _RING = "#3d4f7c", "#e6007e"


def edges(page: Page, pairs: Sequence[tuple[Cell, Cell]]) -> list[str]:
    if not pairs:
        return []
    data = "".join(line(map(page.point, pair)) for pair in pairs)
    width = min(2.0, max(0.2, page.cell / 30))
    return [tag("path", d=data, fill="none", stroke=_EDGE, stroke_width=width, opacity="0.75")]


def rings(page: Page, cells: Collection[Cell]) -> list[str]:
    # A few rings on a large board may be larger than their cells, so that they can be found.
    radius = max(0.42 * page.cell, 7 if len(cells) < page.size else 0)
    return [ring(page.point(cell), radius) for cell in sorted(cells)]


def ring(centre: Point, radius: float) -> str:
    """Outlined, so that it shows on a cut as well as on a square."""
    strokes = (PAPER, max(radius / 4, min(4.5, radius))), (_RING, max(radius / 7, min(2.5, radius)))
    return "".join(disc(centre, radius, fill="none", stroke=c, stroke_width=w) for c, w in strokes)
