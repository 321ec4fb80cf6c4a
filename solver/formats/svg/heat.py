"""A picture's heat map: a colour and a number for each cell's value, and their legend."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from solver.board import Cell
from solver.formats.svg.shapes import DIGIT_WIDTH, INK, PAPER, Page, ramp, text

_LEVELS = 48
# Darker at each stop, so that it reads without hue; never as pale as a square or as dark as a cut.
_COLOURS = ramp(["#b4e67d", "#6fd09a", "#3fa9b8", "#4278ba", "#7048a8"], _LEVELS)
_SMALLEST_FONT = 8


class HeatMap:
    """The layers for values that are finite and at least one in number."""

    def __init__(
        self, page: Page, values: Mapping[Cell, float], scale: tuple[float, float] | None
    ) -> None:
        self.page, self.values = page, values
        distinct = set(values.values())
        self.low, self.high = scale or (min(distinct), max(distinct))
        self.largest = max(map(abs, distinct))
        self.whole = all(value.is_integer() for value in distinct)
        self.labels = {value: self._label(value) for value in distinct}
        longest = max(map(len, self.labels.values()))
        self.font = page.cell * min(0.45, 0.3 + 3 / page.cell, 0.9 / (longest * DIGIT_WIDTH))
        self.small_font = min(self.font, 0.22 * page.cell)
        self.fits_below_markers = self.small_font >= _SMALLEST_FONT

    def colours(self, cells: Iterable[Cell]) -> list[str]:
        levels = defaultdict(list)
        for cell in cells:
            levels[self._level(self.values[cell])].append(cell)
        return [self.page.fill(levels[level], _COLOURS[level]) for level in sorted(levels)]

    def numbers(self, cells: Iterable[Cell], covered: Collection[Cell] = ()) -> list[str]:
        """Each value, while they fit: below the marker where one covers the cell's centre."""
        if self.font < _SMALLEST_FONT:
            return []
        layer = []
        for cell in sorted(cells):
            label, level = self.labels[self.values[cell]], self._level(self.values[cell])
            ink = PAPER if level > 0.62 * _LEVELS else INK
            if cell not in covered:
                layer.append(text(label, self.page.point(cell), self.font, fill=ink))
            elif self.fits_below_markers:
                number = partial(text, label, self.page.point(cell, 0.87), self.small_font)
                # A halo in the cell's colour, as an arrow may pass underneath.
                halo = number(
                    stroke=_COLOURS[level],
                    stroke_width=self.small_font / 4,
                    stroke_linejoin="round",
                )
                layer += [halo, number(fill=ink)]
        return layer

    def legend_colours(self) -> list[str]:
        return _COLOURS[self._level(self.low) : self._level(self.high) + 1]

    def legend_ends(self) -> tuple[str, str]:
        return self._end_label(self.low), self._end_label(self.high)

    def _level(self, value: float) -> int:
        if not self.low <= value <= self.high:
            return 0 if value < self.low else _LEVELS - 1
        if self.low == self.high:
            return _LEVELS // 2
        # Scaled first, since the span of two huge floats can overflow.
        unit = max(abs(self.low), abs(self.high))
        low, high = self.low / unit, self.high / unit
        return round((value / unit - low) / (high - low) * (_LEVELS - 1))

    def _label(self, value: float) -> str:
        if not 0.001 <= self.largest < 1e6:
            return f"{value:.2g}"
        # Three figures for the largest value, and as many decimals for the rest.
        decimals = 0 if self.whole else sum(self.largest < limit for limit in (100, 10, 1))
        return f"{value:.{decimals}f}"

    def _end_label(self, value: float) -> str:
        """The shortest form of an end of the scale that differs from the other end."""
        if value.is_integer() and abs(value) < 1e9:
            return f"{value:.0f}"
        digits = next((n for n in range(3, 18) if f"{self.low:.{n}g}" != f"{self.high:.{n}g}"), 3)
        return f"{value:.{digits}g}"
