"""What colour and label each value gets, and what the key says of them."""

import colorsys
import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from solver.formats.results import category_of
from solver.formats.svg.shapes import ramp
from solver.wording import plural

Ends = tuple[float, float]

# Darker at each stop, so that it reads without hue; never as pale as a square or as dark as a cut.
_HEAT = ramp(["#b4e67d", "#6fd09a", "#3fa9b8", "#4278ba", "#7048a8"], 48)
_ROUNDING = 1e-12
_FEW_GROUPS = 5  # With more, there are too many overlaps to keep a distinct colour for each.
_MOST_LISTED = 10


class Palette(NamedTuple):
    """The colours of cells, or of lines, for values that have no place between two ends."""

    noun: str
    categories: Sequence[str]  # Enough for a few groups and all of their overlaps.
    lightness: float  # The least for any further categories.
    infinities: Mapping[float, str]


OF_CELLS = Palette(
    noun="cell",
    # The first few differ in lightness too, for readers who cannot tell red from green.
    categories=[
        *("#7db8f0", "#f5a142", "#1f8a70", "#f7c6e0", "#8460c4"),
        *("#c5e37a", "#b5542f", "#9fe6df", "#d95f9f", "#8a8424"),
        # Each of the rest is the farthest, by CIEDE2000, from those before it and the board's own.
        # None is dark enough to hide a cut.
        *("#00aa00", "#7d5a64", "#ff827d", "#cd96ff", "#696450", "#cd004b", "#00ffaa"),
        *("#96aa8c", "#1e7305", "#1e96aa", "#a58773", "#915f00", "#b9009b", "#e619ff"),
        *("#aa91aa", "#46696e", "#00c3a0", "#6982ff", "#c8a500", "#19e600", "#ff0f32"),
    ],
    lightness=0.55,
    infinities={-math.inf: "#ffc2d6", math.inf: "#8c1030"},
)


@dataclass(frozen=True)
class ColourBar:
    colours: Sequence[str]
    ends: tuple[str, str]


@dataclass(frozen=True)
class Scale:
    colours: Mapping[Any, str]
    labels: Mapping[Any, str]
    bar: ColourBar | None
    listed: Mapping[Any, str]  # The values that the key names, each with its words.
    unlisted: int = 0  # How many more categories there are.


def evened(values: Mapping[Any, Any]) -> dict[Any, Any]:
    """Each number as a float, and all as one float if they differ only by rounding."""
    numbers = {key: value for key, value in values.items() if isinstance(value, int | float)}
    finite = {key: value for key, value in numbers.items() if math.isfinite(value)}
    low, high = min(finite.values(), default=0), max(finite.values(), default=0)
    exact = {value for value in finite.values() if isinstance(value, int)}
    if len(exact) < 2 and math.isclose(low, high, rel_tol=_ROUNDING):
        numbers |= dict.fromkeys(finite, low)
    return {**values, **{key: float(value) for key, value in numbers.items()}}


def number_scale(values: Iterable[float], ends: Ends | None) -> Scale:
    """A heat map from the least finite value to the greatest, or between the given ends."""
    distinct = set(values)
    infinite = infinity_scale(distinct, OF_CELLS)
    finite = distinct - infinite.colours.keys()
    if not finite:
        return infinite
    (low, high), words = span(finite, ends)
    style = _cell_format(finite)
    colours = dict(infinite.colours)
    labels = dict(infinite.labels)
    for value in finite:
        colours[value] = _HEAT[level(value, low, high, len(_HEAT))]
        labels[value] = format(value, style)
    bar = ColourBar(_HEAT if words[0] != words[1] else [_HEAT[len(_HEAT) // 2]], words)
    return Scale(colours, labels, bar, infinite.listed)


def infinity_scale(values: Collection[float], palette: Palette) -> Scale:
    colours = {value: colour for value, colour in palette.infinities.items() if value in values}
    labels = {value: written(value) for value in colours}
    return Scale(colours, labels, None, labels)


def category_scale(values: Iterable[str], groups: Sequence[str], palette: Palette) -> Scale:
    """Named groups take their colours first, and then other categories as they come."""
    counts = Counter(values)
    in_order = dict.fromkeys([*_reserved(groups), *counts])
    colours = {
        name: _category_colour(index, palette)
        for index, name in enumerate(in_order)
        if name in counts
    }
    first = list(colours)[:_MOST_LISTED]
    listed = {name: f"{name} ({plural(counts[name], palette.noun)})" for name in first}
    return Scale(colours, {name: name for name in colours}, None, listed, len(colours) - len(first))


def span(finite: Collection[float], ends: Ends | None) -> tuple[Ends, tuple[str, str]]:
    """The ends of a scale for these numbers, and the key's words, which mark an end they pass."""
    least, greatest = min(finite), max(finite)
    low, high = ends or (least, greatest)
    low_words, high_words = end_labels(low, high)
    if least < low:
        low_words = f"≤ {low_words}"
    if greatest > high:
        high_words = f"≥ {high_words}"
    return (low, high), (low_words, high_words)


def level(value: float, low: float, high: float, levels: int) -> int:
    """Which of so many levels, from low to high, is the nearest to the value."""
    if not low <= value <= high:
        return 0 if value < low else levels - 1
    if low == high:
        return levels // 2
    # Scaled first, since the span of two huge floats can overflow.
    unit = max(abs(low), abs(high))
    return round((value / unit - low / unit) / (high / unit - low / unit) * (levels - 1))


def end_labels(low: float, high: float) -> tuple[str, str]:
    """The ends of a scale, with just enough figures to differ."""
    figures = next((n for n in range(3, 18) if written(low, n) != written(high, n)), 3)
    return written(low, figures), written(high, figures)


def written(value: float, figures: int = 3) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    whole_figures = len(f"{abs(value):.0f}") if abs(value) < 1e12 else 0
    return f"{value:,.{max(figures, whole_figures)}g}"


def _cell_format(values: set[float]) -> str:
    """Three figures for the largest value, and as many decimals for the rest."""
    largest = max(map(abs, values))
    if not 0.001 <= largest < 1e6:
        return ".2g"
    if all(value.is_integer() for value in values):
        return ".0f"
    return f".{sum(largest < limit for limit in (100, 10, 1))}f"


def _reserved(groups: Sequence[str]) -> Iterable[str]:
    """The groups, then their overlaps. Each keeps its colour while it is empty, as on one slide."""
    if len(groups) > _FEW_GROUPS:
        return groups
    sizes = range(1, len(groups) + 1)
    return [category_of(names) for size in sizes for names in combinations(groups, size)]


def _category_colour(index: int, palette: Palette) -> str:
    if index < len(palette.categories):
        return palette.categories[index]
    # Steps of the golden ratio keep the hues of any few categories far apart.
    hue = index * 0.618034 % 1
    shares = colorsys.hls_to_rgb(hue, palette.lightness + index % 3 * 0.1, 0.45)
    return "#" + bytes(round(255 * share) for share in shares).hex()
