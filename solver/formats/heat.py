"""A picture's heat map: a colour and a number for each cell's value, and their legend."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial

from solver.board import Cell
from solver.formats.shapes import DIGIT_WIDTH, INK, MARGIN, PAPER, Page, tag, text

# Darker at each stop, so that it reads without hue; never as dark as a hole.
_STOPS = ((250, 246, 190), (166, 219, 170), (72, 176, 178), (66, 120, 186), (112, 72, 168))
_LEVELS = 48
_LEGEND_WIDTH = 6 * _LEVELS
_SMALLEST_FONT = 8


class HeatMap:
    """The layers for values that are finite and at least one in number."""

    def __init__(self, page: Page, values: Mapping[Cell, float]) -> None:
        self.page, self.values = page, values
        self.low, self.high = min(values.values()), max(values.values())
        self.largest = max(abs(self.low), abs(self.high))
        self.whole = all(value.is_integer() for value in values.values())
        self.labels = {value: self._label(value) for value in set(values.values())}
        longest = max(map(len, self.labels.values()))
        self.font = page.cell * min(0.45, 0.3 + 3 / page.cell, 0.9 / (longest * DIGIT_WIDTH))
        self.small_font = min(self.font, 0.22 * page.cell)
        self.fits_below_markers = self.small_font >= _SMALLEST_FONT

    def colours(self) -> list[str]:
        levels = defaultdict(list)
        for cell, value in self.values.items():
            levels[self._level(value)].append(cell)
        return [self.page.fill(levels[level], _colour(level)) for level in sorted(levels)]

    def numbers(self, covered: Collection[Cell]) -> list[str]:
        """Each value, while they fit: below the marker where one covers the cell's centre."""
        if self.font < _SMALLEST_FONT:
            return []
        layer = []
        for cell, value in sorted(self.values.items()):
            label, level = self.labels[value], self._level(value)
            ink = PAPER if level > 0.68 * _LEVELS else INK
            if cell not in covered:
                layer.append(text(label, self.page.point(cell), self.font, fill=ink))
            elif self.fits_below_markers:
                number = partial(text, label, self.page.point(cell, 0.87), self.small_font)
                # A halo in the cell's colour, as an arrow may pass underneath.
                halo = number(
                    stroke=_colour(level), stroke_width=self.small_font / 4, stroke_linejoin="round"
                )
                layer += [halo, number(fill=ink)]
        return layer

    def legend(self, y: float) -> list[str]:
        levels = range(self._level(self.low), self._level(self.high) + 1)
        step = _LEGEND_WIDTH // len(levels)
        ends = [(self.low, MARGIN, "start"), (self.high, MARGIN + _LEGEND_WIDTH, "end")]
        # Each band runs on under the next, so that no seams show when the picture is scaled.
        bands = [
            tag(
                "rect",
                x=MARGIN + i * step,
                y=y,
                width=_LEGEND_WIDTH - i * step,
                height=12,
                fill=_colour(n),
            )
            for i, n in enumerate(levels)
        ]
        return bands + [
            text(self._end_label(value), (x, y + 24), 13, text_anchor=anchor)
            for value, x, anchor in ends
        ]

    def _level(self, value: float) -> int:
        if self.low == self.high:
            return _LEVELS // 2
        # Scaled first, since the span of two huge floats can overflow.
        low, high = self.low / self.largest, self.high / self.largest
        return round((value / self.largest - low) / (high - low) * (_LEVELS - 1))

    def _label(self, value: float) -> str:
        if not 0.001 <= self.largest < 1e6:
            return f"{value:.2g}"
        # Three figures for the largest value, and as many decimals for the rest.
        decimals = 0 if self.whole else sum(self.largest < limit for limit in (100, 10, 1))
        return f"{value:.{decimals}f}"

    def _end_label(self, value: float) -> str:
        """The shortest form of an end of the scale that differs from the other end."""
        if self.whole and abs(value) < 1e9:
            return f"{value:.0f}"
        digits = next((n for n in range(3, 18) if f"{self.low:.{n}g}" != f"{self.high:.{n}g}"), 3)
        return f"{value:.{digits}g}"


def _colour(level: int) -> str:
    position = level / (_LEVELS - 1) * (len(_STOPS) - 1)
    index = min(int(position), len(_STOPS) - 2)
    pairs = zip(_STOPS[index], _STOPS[index + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * (position - index)):02x}" for a, b in pairs)
