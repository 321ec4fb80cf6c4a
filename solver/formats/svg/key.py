"""The words beside a board: its caption, what each symbol means, and the colour scales."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from solver.formats.svg import animation, overlays, route, surface
from solver.formats.svg.scales import ColourBar, Scale, end_labels
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import (
    MUTED,
    Page,
    Point,
    arrow,
    escaped,
    line,
    square,
    tag,
    text,
    text_width,
)
from solver.formats.svg.strokes import LineScale, Stroke
from solver.wording import plural

KEY_WIDTH = 240
_CAPTION_FONT = 16
_FONT = 13
_LINE_HEIGHT = 24
_BAR_WIDTH = 288
_SYMBOL_WIDTH = 25

Symbol = Callable[[Point], str]  # It draws itself round a point.
KeyItem = tuple[Symbol | None, str]  # With what it means.


class Key:
    """Laid out from the top down, in a column of a given width."""

    def __init__(self, scene: Scene, page: Page, left: float, top: float, width: float) -> None:
        self.left = left
        self.width = width
        self.bottom = top
        self.parts: list[str] = []
        self._words(scene.caption, _CAPTION_FONT, font_weight="bold")
        self._items(_symbols(scene, page))
        self._items(_lines(scene.line_scale, page))
        self._words(scene.legend, _FONT, fill=MUTED)
        if scene.scale.bar:
            self._bar(scene.scale.bar)
        self._items(_listed(scene.scale, lambda value: _swatch(scene.scale.colours[value])))
        if route.shows_progress(scene):
            self._words("moves along the path", _FONT, fill=MUTED)
            self._bar(ColourBar(route.PROGRESS, end_labels(0, len(scene.path) - 1)))

    def _next_line(self) -> float:
        self.bottom += _LINE_HEIGHT
        return self.bottom - _LINE_HEIGHT / 2

    def _words(self, words: str, font: float, **style: str) -> None:
        for part in _wrapped(words, font, self.width):
            at = self.left, self._next_line()
            self.parts.append(text(escaped(part), at, font, text_anchor="start", **style))

    def _items(self, items: Sequence[KeyItem]) -> None:
        used = self.width
        y = 0.0
        for symbol, words in items:
            indent = _SYMBOL_WIDTH if symbol else 0
            if used + indent + text_width(words, _FONT) > self.width:
                used = 0
                y = self._next_line()
            x = self.left + used
            if symbol:
                self.parts.append(symbol((x + 9, y)))
            for index, part in enumerate(_wrapped(words, _FONT, self.width - indent)):
                if index > 0:
                    y = self._next_line()
                self.parts.append(text(escaped(part), (x + indent, y), _FONT, text_anchor="start"))
            used += indent + text_width(words, _FONT) + 9

    def _bar(self, bar: ColourBar) -> None:
        width = min(self.width, _BAR_WIDTH)
        y = self._next_line() - 3
        # Each band runs on under the next, so that no seams show when the picture is scaled.
        for index, colour in enumerate(bar.colours):
            offset = width * index / len(bar.colours)
            band = {"x": self.left + offset, "y": y - 6, "width": width - offset, "height": 12}
            self.parts.append(tag("rect", **band, fill=colour))
        self.parts += [
            text(bar.ends[0], (self.left, y + 18), _FONT, text_anchor="start"),
            text(bar.ends[1], (self.left + width, y + 18), _FONT, text_anchor="end"),
        ]
        self.bottom += 12


def _symbols(scene: Scene, page: Page) -> list[KeyItem]:
    board = scene.board
    start = partial(route.start_marker, radius=10)
    goal = partial(route.goal_marker, radius=10)
    items: list[KeyItem] = [(start, f"start {board.start}"), (goal, f"goal {board.goal}")]
    if board.cuts:
        items.append((_swatch(surface.cut_colour(scene)), "cut"))
    ends = zip(scene.regions, ("start", "goal"), (start, goal), surface.TINTS, strict=False)
    for region, name, marker, tint in ends:
        tint_is_hidden = not scene.graph and all(cell in scene.values for cell in region)
        words = f"the {name} reaches {plural(len(region) - 1, 'cell')}"
        items.append((marker if tint_is_hidden else _swatch(tint), words))
    if scene.to_open:
        items.append((partial(overlays.ring, radius=7), "open to make a path"))
    if animation.shows_parents(scene, page):
        items.append((_parent_arrow, "to the cell's parent"))
    return items


def _lines(scale: LineScale, page: Page) -> list[KeyItem]:
    items: list[KeyItem] = [(_sample(page, stroke), words) for stroke, words in scale.ends]
    items += _listed(scale.colours, lambda value: _sample(page, scale.strokes[value]))
    if scale.has_gaps:
        items.append((_sample(page, scale.strokes[None]), "no value"))
    return items


def _listed(scale: Scale, symbol: Callable[[Any], Symbol]) -> list[KeyItem]:
    items: list[KeyItem] = [(symbol(value), words) for value, words in scale.listed.items()]
    if scale.unlisted:
        items.append((None, f"and {scale.unlisted:,} more"))
    return items


def _swatch(colour: str) -> Symbol:
    return partial(square, radius=8, fill=colour)


def _sample(page: Page, stroke: Stroke) -> Symbol:
    def draw(centre: Point) -> str:
        x, y = centre
        data = line([(x - 9, y), (x + 9, y)])
        width = overlays.line_width(page, stroke)
        return tag("path", d=data, stroke=stroke.colour, stroke_width=width)

    return draw


def _parent_arrow(centre: Point) -> str:
    x, y = centre
    return tag("path", d=arrow((x - 9, y), (x + 9, y), 0, 1.5, head=5))


def _wrapped(words: str, font: float, width: float) -> list[str]:
    letter = text_width(words, font) / len(words) if words else 1
    return textwrap.wrap(words, max(1, int(width / letter)))
