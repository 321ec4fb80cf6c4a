"""The words beside a board: its caption, what each symbol means, and the colour scales."""

import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from solver.formats.svg import animation, overlays, route
from solver.formats.svg.heat import HeatMap
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import MUTED, Page, Point, arrow, escaped, square, tag, text
from solver.formats.svg.surface import HOLE, TINTS
from solver.wording import plural

KEY_WIDTH = 240
_CAPTION_FONT, _FONT, _LINE_HEIGHT = 16, 13, 24
_BAR_WIDTH = 288


class Key:
    """Laid out from the top down, in a column of a given width."""

    def __init__(self, scene: Scene, page: Page, left: float, top: float, width: float) -> None:
        self.left, self.width, self.bottom = left, width, top
        self.parts: list[str] = []
        self._caption(scene.caption)
        self._entries(_symbols(scene, page))
        if scene.values:
            heat = HeatMap(page, scene.values, scene.scale)
            self._bar(heat.legend_colours(), heat.legend_ends(), scene.legend)
        if route.shows_progress(scene):
            self._bar(route.PROGRESS, ("0", str(len(scene.path) - 1)), "moves along the path")

    def _next_line(self) -> float:
        self.bottom += _LINE_HEIGHT
        return self.bottom - _LINE_HEIGHT / 2

    def _caption(self, caption: str) -> None:
        letter = _length(caption, _CAPTION_FONT) / len(caption) if caption else 1
        for words in textwrap.wrap(caption, max(1, int(self.width / letter))):
            at = self.left, self._next_line()
            self.parts.append(
                text(escaped(words), at, _CAPTION_FONT, text_anchor="start", font_weight="bold")
            )

    def _entries(self, entries: Sequence[tuple[Callable[[Point], str], str]]) -> None:
        used, y = self.width, 0.0
        for symbol, words in entries:
            length = 26 + _length(words, _FONT)
            if used + length > self.width:
                used, y = 0, self._next_line()
            x = self.left + used
            self.parts += [symbol((x + 9, y)), text(words, (x + 25, y), _FONT, text_anchor="start")]
            used += length + 8

    def _bar(self, colours: Sequence[str], ends: tuple[str, str], meaning: str) -> None:
        width = min(self.width, _BAR_WIDTH)
        if meaning:
            at = self.left, self._next_line() + 4
            self.parts.append(text(meaning, at, _FONT, text_anchor="start", fill=MUTED))
        y = self._next_line()
        # Each band runs on under the next, so that no seams show when the picture is scaled.
        for index, colour in enumerate(colours):
            offset = width * index / len(colours)
            self.parts.append(
                tag(
                    "rect",
                    x=self.left + offset,
                    y=y - 6,
                    width=width - offset,
                    height=12,
                    fill=colour,
                )
            )
        self.parts += [
            text(ends[0], (self.left, y + 18), _FONT, text_anchor="start"),
            text(ends[1], (self.left + width, y + 18), _FONT, text_anchor="end"),
        ]
        self.bottom += 14


def _symbols(scene: Scene, page: Page) -> list[tuple[Callable[[Point], str], str]]:
    board = scene.board
    entries: list[tuple[Callable[[Point], str], str]] = [
        (partial(route.start_marker, radius=10), f"start {board.start}"),
        (partial(route.goal_marker, radius=10), f"goal {board.goal}"),
    ]
    if board.cuts:
        entries.append((partial(square, radius=8, fill=HOLE), "cut"))
    for region, name, tint in zip(scene.regions, ("start", "goal"), TINTS, strict=False):
        hidden = all(cell in scene.values for cell in region)
        swatch = partial(square, radius=8, fill="none" if hidden else tint)
        entries.append((swatch, f"the {name} reaches {plural(len(region) - 1, 'cell')}"))
    if scene.marks and scene.marks_mean:
        entries.append((partial(overlays.ring, radius=7), scene.marks_mean))
    if animation.shows_parents(scene, page):
        entries.append((_parent_arrow, "to the cell's parent"))
    return entries


def _parent_arrow(centre: Point) -> str:
    x, y = centre
    return tag("path", d=arrow((x - 9, y), (x + 9, y), 0, 1.5, head=5))


def _length(words: str, font: float) -> float:
    """About how wide words are, erring on the wide side."""

    def ems(char: str) -> float:
        if char in "MWmw@%" or unicodedata.east_asian_width(char) in "WF":
            return 1
        return 0.34 if char in " ,.:()fijlrt" else 0.62 if char in "0123456789" else 0.66

    return font * sum(map(ems, words))
