"""SVG elements, and where a board's cells lie on the page.

Notebooks inline a picture or strip its styles, so there are no ids, sheets or markers here.
"""

import html
import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, groupby

from solver.board import Cell
from solver.wording import printable

Point = tuple[float, float]

INK = "#1d2229"
MUTED = "#59616c"
PAPER = "#ffffff"
MARGIN = 36
# The width of a digit in the widest common sans-serif font, as a share of the font's size.
DIGIT_WIDTH = 0.66


@dataclass(frozen=True)
class Page:
    """The geometry of a picture, in pixels."""

    size: int
    cell: float
    zoom: float = 1  # How many times larger all of it is shown.

    @property
    def side(self) -> float:
        return self.size * self.cell

    def corner(self, cell: Cell) -> Point:
        return MARGIN + cell[1] * self.cell, MARGIN + cell[0] * self.cell

    def point(self, cell: Cell, depth: float = 0.5) -> Point:
        """The point on a cell's vertical centre line that is this share of the way down it."""
        x, y = self.corner(cell)
        return x + self.cell / 2, y + self.cell * depth

    def fill(self, cells: Iterable[Cell], colour: str) -> str:
        """Whole cells in one colour, with one rectangle for each run of them along a row."""
        rectangles = []
        runs = groupby(enumerate(sorted(cells)), lambda item: (item[1][0], item[1][1] - item[0]))
        for _, run in runs:
            members = [cell for _, cell in run]
            width = len(members) * self.cell
            rectangles.append(rectangle(self.corner(members[0]), width, self.cell))
        return tag("path", d="".join(rectangles), fill=colour, shape_rendering="crispEdges")


def tag(name: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. Nothing is escaped here: a caller's words go through `escaped` first."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


@lru_cache(maxsize=1024)  # Many cells share a label.
def escaped(words: str) -> str:
    return html.escape(printable(" ".join(words.split())))


def text(words: str, at: Point, size: float, **attributes: str | float) -> str:
    """Words centred vertically on a point by `y`, since converters ignore dominant-baseline."""
    return tag("text", words, x=at[0], y=at[1] + 0.36 * size, font_size=size, **attributes)


def text_width(words: str, font: float) -> float:
    """About how wide words are, erring on the wide side."""
    return font * sum(map(_ems, words))


def disc(centre: Point, radius: float, **attributes: str | float) -> str:
    return tag("circle", cx=centre[0], cy=centre[1], r=radius, **attributes)


def square(centre: Point, radius: float, **attributes: str | float) -> str:
    x, y = centre
    return tag(
        "rect", x=x - radius, y=y - radius, width=2 * radius, height=2 * radius, **attributes
    )


def loop(centre: Point, cell: float, colour: str, width: float) -> str:
    """From a cell to itself, reaching far enough to show beside a marker."""
    radius = max(0.24 * cell, 2)
    x, y = centre[0] + 0.85 * radius, centre[1] - 0.85 * radius
    shape = {"cx": x, "cy": y, "rx": radius, "ry": radius}
    return tag("ellipse", **shape, fill="none", stroke=colour, stroke_width=width)


def rectangle(corner: Point, width: float, height: float) -> str:
    """Path data for a rectangle."""
    return f"M{_pair(corner)}h{number(width)}v{number(height)}h{number(-width)}z"


def arrow(
    tail: Point, tip: Point, gap: float, width: float, head: float = 3, short: float = 0
) -> str:
    """Path data for the outline of an arrow that keeps a gap from both of its points.

    Its head is so many times its width, and stops short by so much more than the gap.
    """
    length = math.dist(tail, tip)
    dx, dy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    end = length - gap - short
    neck = end - head * width
    side = [(gap, width / 2), (neck, width / 2), (neck, head * width / 2)]
    outline = [*side, (end, 0.0), *((along, -out) for along, out in reversed(side))]
    points = [(tail[0] + a * dx - out * dy, tail[1] + a * dy + out * dx) for a, out in outline]
    return line(points) + "z"


def line(points: Iterable[Point]) -> str:
    """Path data for a line through the points."""
    return "M" + " ".join(map(_pair, points))


def ramp(stops: Sequence[str], levels: int) -> list[str]:
    """So many colours, evenly from the first stop through the others to the last."""
    colours = []
    for level in range(levels):
        position = level / (levels - 1) * (len(stops) - 1)
        index = min(int(position), len(stops) - 2)
        pairs = zip(*(bytes.fromhex(stop[1:]) for stop in stops[index : index + 2]), strict=True)
        colours.append("#" + bytes(round(a + (b - a) * (position - index)) for a, b in pairs).hex())
    return colours


def round_up(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is large enough: a spacing for labels."""
    spacings: Iterable[int] = (lead * 10**power for power in count() for lead in (1, 2, 5))
    return next(spacing for spacing in spacings if spacing >= least)


@lru_cache(maxsize=4096)  # The cells of a row or a column share a coordinate.
def number(value: float) -> str:
    return f"{round(value, 1):g}"


def _pair(point: Point) -> str:
    return f"{number(point[0])},{number(point[1])}"


@cache
def _ems(char: str) -> float:
    if char in "MWmw@%" or unicodedata.east_asian_width(char) in "WF":
        return 1
    if char in " ,.:()fijlrt":
        return 0.34
    return 0.62 if char.isdigit() else DIGIT_WIDTH
