"""What colour and label each value gets, and what the key says of them."""

import colorsys
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solver.formats.svg.shapes import ramp
from solver.wording import plural

# Darker at each stop, so that it reads without hue; never as pale as a square or as dark as a cut.
_HEAT = ramp(["#b4e67d", "#6fd09a", "#3fa9b8", "#4278ba", "#7048a8"], 48)
_INFINITE = {-math.inf: "#ffc2d6", math.inf: "#8c1030"}
_ROUNDING = 1e-12
# The first few differ in lightness too, for readers who cannot tell red from green.
_CATEGORIES = ["#7db8f0", "#f5a142", "#1f8a70", "#f7c6e0", "#8460c4"]
_CATEGORIES += ["#c5e37a", "#b5542f", "#9fe6df", "#d95f9f", "#8a8424"]


@dataclass(frozen=True)
class ColourBar:
    colours: Sequence[str]
    ends: tuple[str, str]


@dataclass(frozen=True)
class Scale:
    colours: Mapping[Any, str]
    labels: Mapping[Any, str]
    bar: ColourBar | None
    swatches: Sequence[tuple[str | None, str]]  # Colours that are not on the bar, with meanings.


def evened(values: Mapping[Any, Any]) -> dict[Any, Any]:
    """Each number as a float, and all as one float if they differ only by rounding."""
    numbers = {key: value for key, value in values.items() if isinstance(value, int | float)}
    finite = {key: value for key, value in numbers.items() if math.isfinite(value)}
    low, high = min(finite.values(), default=0), max(finite.values(), default=0)
    exact = {value for value in finite.values() if isinstance(value, int)}
    if len(exact) < 2 and math.isclose(low, high, rel_tol=_ROUNDING):
        numbers |= dict.fromkeys(finite, low)
    return {**values, **{key: float(value) for key, value in numbers.items()}}


def number_scale(values: Iterable[float], ends: tuple[float, float] | None) -> Scale:
    """A heat map from the least finite value to the greatest, or between the given ends."""
    distinct = set(values)
    finite = distinct - _INFINITE.keys()
    colours = {value: colour for value, colour in _INFINITE.items() if value in distinct}
    labels = {value: written(value) for value in colours}
    swatches = [(colours[value], labels[value]) for value in colours]
    if not finite:
        return Scale(colours, labels, None, swatches)
    low, high = ends or (min(finite), max(finite))
    style = _cell_format(finite)
    for value in finite:
        colours[value] = _HEAT[level(value, low, high, len(_HEAT))]
        labels[value] = format(value, style)
    least, most = end_labels(low, high)
    words = "≤ " * (min(finite) < low) + least, "≥ " * (max(finite) > high) + most
    bar = ColourBar(_HEAT if words[0] != words[1] else [_HEAT[len(_HEAT) // 2]], words)
    return Scale(colours, labels, bar, swatches)


def category_scale(values: Iterable[str]) -> Scale:
    """Colours in the order in which the categories come. The key lists only the first few."""
    counts = Counter(values)
    colours = {name: _category_colour(index) for index, name in enumerate(counts)}
    listed = list(counts)[: len(_CATEGORIES)]
    swatches: list[tuple[str | None, str]] = [
        (colours[name], f"{name} ({plural(counts[name], 'cell')})") for name in listed
    ]
    if len(counts) > len(listed):
        swatches.append((None, f"and {len(counts) - len(listed):,} more"))
    return Scale(colours, {name: name for name in counts}, None, swatches)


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


def _category_colour(index: int) -> str:
    if index < len(_CATEGORIES):
        return _CATEGORIES[index]
    # Steps of the golden ratio keep the hues of any few categories far apart.
    shares = colorsys.hls_to_rgb(index * 0.618034 % 1, 0.55 + index % 3 * 0.1, 0.45)
    return "#" + bytes(round(255 * share) for share in shares).hex()
