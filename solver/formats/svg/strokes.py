"""What width and colour each line gets, and which of them the key shows."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from solver.formats.results import type_of
from solver.formats.svg.scales import (
    Ends,
    Palette,
    Scale,
    category_scale,
    infinity_scale,
    level,
    span,
)

LINE = "#2b3a67"
_ON_A_GRAPH = "#c4185f"
# A grey would vanish on a cut, or pass for a graph's own edge.
_NO_VALUE = "#c2a36b"
# Darker than the colours of cells, which they must cross.
_OF_LINES = Palette(
    noun="line",
    categories=[
        *("#1565d8", "#e06c00", "#9c0030", "#1f8a00", "#111111"),
        *("#8a2be2", "#008f9c", "#e81fa8", "#6b4410", "#1b1f7a"),
        # The rest were chosen in the same way as for cells.
        *("#00503c", "#ff787d", "#5f5064", "#50be96", "#73735f", "#cd9bc3", "#9b695f"),
        *("#5a0041", "#eb0014", "#465000", "#005064", "#8cb93c", "#be6eff", "#877d00"),
        *("#46231e", "#0096e1", "#9ba591", "#238769", "#b49b96", "#9164a0", "#962800"),
    ],
    lightness=0.25,
    infinities={-math.inf: "#b43cff", math.inf: "#e07b00"},
)
_WIDTHS = 12
# A line that is this thick shows its colour, and stands out on a graph.
_STANDING_OUT = 3 / (_WIDTHS - 1)


class Stroke(NamedTuple):
    """They sort in the order of painting: the thickest on top, and then the rarest colour."""

    thickness: float  # From 0 for the thinnest to 1 for the thickest.
    rarity: float
    colour: str


class LineScale(NamedTuple):
    strokes: Mapping[Any, Stroke]  # For each value, and for None.
    ends: Sequence[tuple[Stroke, str]]  # The thinnest and the thickest, with their numbers.
    colours: Scale  # Of the categories, or of the infinities.
    has_gaps: bool  # Whether some lines have a value, and some have none.


def line_scale(
    values: Collection[Any], groups: Sequence[str], ends: Ends | None, *, on_graph: bool
) -> LineScale:
    usual = _ON_A_GRAPH if on_graph else LINE
    given = Counter(values)
    gaps = given.pop(None, 0)
    if type_of(given) is str:
        colours = category_scale(given.elements(), groups, _OF_LINES)
    else:
        colours = infinity_scale(given, _OF_LINES)
    strokes, samples = _by_number(given.keys() - colours.colours.keys(), ends, usual)
    for value, colour in colours.colours.items():
        thickness = 1 if value == math.inf else _STANDING_OUT
        strokes[value] = Stroke(thickness, 1 / given[value], colour)
    if given:
        strokes[None] = Stroke(0, 0, _NO_VALUE)
    else:
        strokes[None] = Stroke(_STANDING_OUT if on_graph else 0, 0, usual)
    return LineScale(strokes, samples, colours, has_gaps=bool(given and gaps))


def _by_number(
    finite: Collection[float], ends: Ends | None, colour: str
) -> tuple[dict[Any, Stroke], list[tuple[Stroke, str]]]:
    """A stroke for each number, and the key's samples of them."""
    if not finite:
        return {}, []
    (low, high), (low_words, high_words) = span(finite, ends)
    widths = [Stroke(step / (_WIDTHS - 1), 0, colour) for step in range(_WIDTHS)]
    strokes = {number: widths[level(number, low, high, _WIDTHS)] for number in finite}
    if low_words == high_words:
        return strokes, [(Stroke(0.5, 0, colour), low_words)]
    thinnest = widths[level(min(low, *finite), low, high, _WIDTHS)]
    thickest = widths[level(max(high, *finite), low, high, _WIDTHS)]
    return strokes, [(thinnest, low_words), (thickest, high_words)]
