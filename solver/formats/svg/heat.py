"""Values on the board: each cell's colour, and its number or its category's name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from solver.board import Cell
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import (
    INK,
    PAPER,
    Page,
    Point,
    disc,
    escaped,
    square,
    tag,
    text,
    text_width,
)

_SMALLEST_FONT = 10
# In a picture of a graph a value fills only a dot, whose radius is this share of a cell.
DOT = 0.3


class HeatMap:
    """The layers for any of the cells. One without a value is left as it is."""

    def __init__(self, page: Page, scene: Scene) -> None:
        self.page = page
        self.values = scene.values
        self.scale = scene.scale
        self.nodes = scene.graph.nodes if scene.graph else None
        self.is_crossed = bool(scene.edges) and not scene.graph  # A graph's dots cover the lines.
        self.smallest = _SMALLEST_FONT / min(page.zoom, 1)
        room = page.cell * (0.9 if self.nodes is None else 1.8 * DOT)
        longest = max((text_width(label, 1) for label in self.scale.labels.values()), default=0)
        wanted = max(0.3 * page.cell + 3, self.smallest)
        self.font = min(wanted, room / max(longest, 1.3))
        self.small_font = min(self.font, 0.22 * page.cell)
        self.fits_below_markers = bool(self.values) and self.small_font >= self.smallest

    def colours(self, cells: Iterable[Cell]) -> list[str]:
        by_colour = defaultdict(list)
        for cell in filter(self.values.__contains__, cells):
            by_colour[self.scale.colours[self.values[cell]]].append(cell)
        return [self._fill(by_colour[colour], colour) for colour in sorted(by_colour)]

    def labels(self, cells: Iterable[Cell], covered: Mapping[Cell, str]) -> list[str]:
        """Each value, while they can be read: below a marker, unless the marker says the same."""
        if self.font < self.smallest:
            return []
        layer = []
        for cell in sorted(filter(self.values.__contains__, cells)):
            label = escaped(self.scale.labels[self.values[cell]])
            colour = self.scale.colours[self.values[cell]]
            if cell not in covered:
                centre = self.page.point(cell)
                if self.is_crossed:
                    layer.append(self._halo(label, centre, self.font, colour))
                layer.append(text(label, centre, self.font, fill=_ink_on(colour)))
            elif self.fits_below_markers and label != covered[cell]:
                below = self.page.point(cell, 0.87)  # The path's arrows may pass here.
                behind = colour if self.nodes is None else PAPER
                layer.append(self._halo(label, below, self.small_font, behind))
                layer.append(text(label, below, self.small_font, fill=_ink_on(behind)))
        return layer

    def _halo(self, label: str, at: Point, font: float, colour: str) -> str:
        """A rim in the colour behind a label. Lines are as dark as its ink, so they need more."""
        width = font / 2 if self.is_crossed else font / 4
        return text(label, at, font, stroke=colour, stroke_width=width, stroke_linejoin="round")

    def _fill(self, cells: list[Cell], colour: str) -> str:
        if self.nodes is None:
            return self.page.fill(cells, colour)
        # A dot would pass for a node, so a cell that the graph lacks gets a square.
        shapes = [
            (disc if cell in self.nodes else square)(self.page.point(cell), DOT * self.page.cell)
            for cell in sorted(cells)
        ]
        return tag("g", "".join(shapes), fill=colour)


def _ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.21 * red + 0.72 * green + 0.07 * blue > 130 else PAPER
