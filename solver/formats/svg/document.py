"""A scene laid out for a file or a notebook, with its layers in order."""

import math
from dataclasses import replace
from functools import partial

from solver.formats.svg import animation, overlays, surface
from solver.formats.svg.heat import HeatMap
from solver.formats.svg.key import KEY_WIDTH, Key
from solver.formats.svg.route import Route
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import INK, MARGIN, PAPER, Page, escaped, tag

# JupyterLab does not shrink a picture, and at 1366 x 768 it has about 930 x 580 for one.
_NOTEBOOK_HEIGHT = 550
_RIGHT_MARGIN = 16
_BOTTOM_MARGIN = 14
_OUR_CHARACTERS = "\N{MULTIPLICATION SIGN}\N{INFINITY}≤≥"


def for_file(scene: Scene, width: float | None = None) -> str:
    """The key goes below the board. A width changes the cells, and keeps the words readable."""
    size = scene.board.size
    if width is None:
        page = _detailed_page(size)
        return _stacked(scene, page, _key_below(scene, page, page.side))
    side = min(max(width - MARGIN - _RIGHT_MARGIN, KEY_WIDTH), _largest_cell(size) * size)
    page = Page(size, _cell_for(side, size), zoom=width / (MARGIN + side + _RIGHT_MARGIN))
    # A width is for laying pictures out in HTML, where they would stand on their lower edges.
    return _stacked(scene, page, _key_below(scene, page, side), style="vertical-align:top")


def for_notebook(scene: Scene) -> str:
    """As for a file if that fits, and otherwise with smaller cells and the key beside them."""
    size = scene.board.size
    page = _detailed_page(size)
    key = _key_below(scene, page, page.side)
    if key.bottom + _BOTTOM_MARGIN <= _NOTEBOOK_HEIGHT:
        return _stacked(scene, page, key)
    room = _NOTEBOOK_HEIGHT - MARGIN - _BOTTOM_MARGIN
    page = Page(size, min(page.cell, _cell_for(room, size)))
    key = Key(scene, page, MARGIN + page.side + 24, MARGIN - 12, KEY_WIDTH + 40)
    width = key.left + key.width + _RIGHT_MARGIN
    height = max(MARGIN + page.side, key.bottom) + _BOTTOM_MARGIN
    zoom = min(1, _NOTEBOOK_HEIGHT / height)  # Less than 1 only for a very long title.
    return _svg(scene, replace(page, zoom=zoom), key, width, height)


def _largest_cell(size: int) -> int:
    return max(64, 360 // size)


def _detailed_page(size: int) -> Page:
    return Page(size, max(3, min(_largest_cell(size), 1000 // size)))


def _cell_for(side: float, size: int) -> float:
    """Whole pixels keep the cells alike, but would waste too much room on tiny ones."""
    return side // size if side >= 8 * size else math.floor(10 * side / size) / 10


def _key_below(scene: Scene, page: Page, width: float) -> Key:
    return Key(scene, page, MARGIN, MARGIN + page.side + 10, width)


def _stacked(scene: Scene, page: Page, key: Key, **attributes: str) -> str:
    width = MARGIN + key.width + _RIGHT_MARGIN
    height = key.bottom + _BOTTOM_MARGIN
    return _svg(scene, page, key, width, height, **attributes)


def _layers(scene: Scene, page: Page) -> list[str]:
    heat = HeatMap(page, scene)
    film = animation.Film(scene, page)
    # Markers shrink to leave room for a value, but stay large enough to read.
    path = Route(page, scene, max(page.cell * (0.24 if heat.fits_below_markers else 0.3), 9.5))
    moves, steps = film.trace(path)
    colours = film.spread(heat.colours)
    covered = path.covered()
    if scene.search:
        # The path comes later, so until then a number that its step repeats stays in the centre.
        labels = {cell: scene.scale.labels.get(scene.values.get(cell)) for cell in covered}
        covered = {cell: words for cell, words in covered.items() if words != labels[cell]}
    graph = [
        overlays.graph_edges(page, scene),
        *_lines(scene, page, film),
        *overlays.dots(page, scene),
    ]
    layers = [
        surface.ground(page),
        film.after_search(surface.regions(page, scene)),
        *surface.squares(page, scene),
        *surface.holes(page, scene),
        # Values fill whole cells under the lines, or a graph's dots over them.
        *(graph + colours if scene.graph else colours + graph),
        *film.parents(),
        *moves,
        *film.spread(lambda cells: heat.labels(cells, covered)),
        *steps,
        *path.endpoints(),
        film.after_search(overlays.rings(page, scene.to_open)),
        *overlays.rings(page, scene.rings),
    ]
    return list(filter(None, layers))


def _lines(scene: Scene, page: Page, film: animation.Film) -> list[str]:
    """Those with no value lie under the others, even if they come later in a film."""
    draw = partial(overlays.edges, page, scene)
    under = [pair for pair, value in scene.edges.items() if value is None]
    over = [pair for pair, value in scene.edges.items() if value is not None]
    return film.lines(under, draw) + film.lines(over, draw)


def _svg(scene: Scene, page: Page, key: Key, width: float, height: float, **attributes: str) -> str:
    width, height = round(width, 1), math.ceil(height)
    # Its own paper, so that the picture reads the same on a light page and a dark one.
    paper = tag("rect", width=width, height=height, rx=10, fill=PAPER)
    picture = tag(
        "svg",
        "\n".join(
            ["", tag("title", escaped(scene.caption)), paper, *_layers(scene, page), *key.parts, ""]
        ),
        xmlns="http://www.w3.org/2000/svg",
        width=width * page.zoom,
        height=height * page.zoom,
        viewBox=f"0 0 {width:g} {height}",
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        text_anchor="middle",
        fill=INK,
        **attributes,
    )
    # As references, our own characters survive a file that is written in the system's code page.
    for char in _OUR_CHARACTERS:
        picture = picture.replace(char, f"&#{ord(char)};")
    return picture + "\n"
