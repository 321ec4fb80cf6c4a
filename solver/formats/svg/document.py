"""A scene laid out for a file or a notebook, with its layers in order."""

import math

from solver.formats.svg import animation, overlays, route, surface
from solver.formats.svg.heat import HeatMap
from solver.formats.svg.key import KEY_WIDTH, Key
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import INK, MARGIN, PAPER, Page, escaped, tag

# JupyterLab does not shrink a picture, and at 1366 x 768 it has about 930 x 580 for one.
_NOTEBOOK_HEIGHT = 550
_RIGHT_MARGIN, _BOTTOM_MARGIN = 16, 14


def for_file(scene: Scene, width: float | None = None) -> str:
    """The key goes below the board. A width changes the cells, and keeps the words readable."""
    size = scene.board.size
    page = _detailed_page(size)
    side = page.side
    if width is not None:
        side = min(max(width - MARGIN - _RIGHT_MARGIN, KEY_WIDTH), _largest_cell(size) * size)
        page = Page(size, _cell_for(side, size))
    return _stacked(scene, page, _key_below(scene, page, side), width)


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
    return _svg(scene, page, key, width, height, zoom)


def _largest_cell(size: int) -> int:
    return max(64, 360 // size)


def _detailed_page(size: int) -> Page:
    return Page(size, max(3, min(_largest_cell(size), 1000 // size)))


def _cell_for(side: float, size: int) -> float:
    """Whole pixels keep the cells alike, but would waste too much room on tiny ones."""
    return side // size if side >= 8 * size else math.floor(10 * side / size) / 10


def _key_below(scene: Scene, page: Page, width: float) -> Key:
    return Key(scene, page, MARGIN, MARGIN + page.side + 10, width)


def _stacked(scene: Scene, page: Page, key: Key, width: float | None = None) -> str:
    whole = MARGIN + key.width + _RIGHT_MARGIN
    return _svg(scene, page, key, whole, key.bottom + _BOTTOM_MARGIN, (width or whole) / whole)


def _layers(scene: Scene, page: Page) -> list[str]:
    board = scene.board
    heat = HeatMap(page, scene.values, scene.scale) if scene.values else None
    # Markers shrink to leave room for a value, but stay large enough to read.
    below_markers = heat and heat.fits_below_markers and not scene.search
    radius = max(page.cell * (0.24 if below_markers else 0.3), 9.5)
    path = route.Route(page, scene, radius)
    film = animation.Film(scene, page) if scene.search else None

    layers = surface.ground(page, scene.regions)
    if heat:
        layers += film.spread(heat) if film else heat.colours(scene.values)
    layers += surface.holes(page, board.cuts) + overlays.edges(page, scene.edges)
    if film and heat:
        layers += film.parents(heat) + film.trace(path)
    else:
        layers += path.moves(path.all_moves)
        layers += heat.numbers(scene.values, {board.start, board.goal, *scene.path}) if heat else []
        layers += path.steps(path.all_steps)
    layers += route.endpoints(page.point(board.start), page.point(board.goal), radius * 1.1)
    return layers + overlays.rings(page, scene.marks)


def _svg(scene: Scene, page: Page, key: Key, width: float, height: float, zoom: float) -> str:
    width, height = round(width, 1), math.ceil(height)
    # Its own paper, so that the picture reads the same on a light page and a dark one.
    paper = tag("rect", width=width, height=height, rx=10, fill=PAPER)
    picture = tag(
        "svg",
        "\n".join(
            ["", tag("title", escaped(scene.caption)), paper, *_layers(scene, page), *key.parts, ""]
        ),
        xmlns="http://www.w3.org/2000/svg",
        width=width * zoom,
        height=height * zoom,
        viewBox=f"0 0 {width:g} {height}",
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        text_anchor="middle",
        fill=INK,
    )
    return picture + "\n"
