"""The board itself: its squares, the regions of an impossible one, its axes and its cuts."""

from solver.formats.palette import GOAL_TINT, START_TINT
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import MARGIN, MUTED, Page, rectangle, round_up, tag, text

TINTS = START_TINT, GOAL_TINT
_SURFACE = "#f7f4ec"
_SHADE = "#504628"
_HOLE = "#363c46"
_HOLE_WALL = "#7b828d"
_PALE_HOLE = "#c6cbd4"


def ground(page: Page) -> str:
    whole = rectangle(page.corner((0, 0)), page.side, page.side)
    return tag("path", d=whole, fill=_SURFACE, stroke=MUTED, stroke_width=2)


def regions(page: Page, scene: Scene) -> list[str]:
    return list(map(page.fill, scene.regions, TINTS))


def squares(page: Page, scene: Scene) -> list[str]:
    return [*_chequers(page, "0.04" if scene.graph or scene.edges else "0.13"), *_axes(page)]


def cut_colour(scene: Scene) -> str:
    """Moves cross cuts, so a picture with lines has pale ones."""
    return _PALE_HOLE if scene.graph or scene.edges else _HOLE


def holes(page: Page, scene: Scene) -> list[str]:
    """Cut cells as pits, each with its far wall in view, so that none passes for a dark square."""
    cuts = scene.board.cuts
    if page.cell < 28 or cut_colour(scene) != _HOLE:
        return [page.fill(cuts, cut_colour(scene))]  # Here walls would only be noise.
    rim = 0.06 * page.cell
    depth = 0.14 * page.cell
    side = page.cell - 2 * rim
    corners = [page.corner(cell) for cell in sorted(cuts)]
    walls = [rectangle((x + rim, y + rim), side, side) for x, y in corners]
    inset = rim + depth
    floor = side - depth
    floors = [rectangle((x + inset, y + inset), floor, floor) for x, y in corners]
    return [
        tag("path", d="".join(walls), fill=_HOLE_WALL),
        tag("path", d="".join(floors), fill=_HOLE),
    ]


def _chequers(page: Page, opacity: str) -> list[str]:
    """Odd rows and odd columns, which cancel where they cross. Regions show through them."""
    if page.cell % 1:
        return []  # Between pixels, they would shimmer.
    odd = range(1, page.size, 2)
    stripes = [rectangle(page.corner((row, 0)), page.side, page.cell) for row in odd]
    stripes += [rectangle(page.corner((0, col)), page.cell, page.side) for col in odd]
    return [tag("path", d="".join(stripes), fill=_SHADE, fill_opacity=opacity, fill_rule="evenodd")]


def _axes(page: Page) -> list[str]:
    every = round_up((20 + page.size / 8) / page.cell)
    labels = []
    for index in range(0, page.size, every):
        x, y = page.point((index, index))
        labels.append(text(str(index), (x, MARGIN - 18), 13, fill=MUTED))
        labels.append(text(str(index), (MARGIN - 9, y), 13, fill=MUTED, text_anchor="end"))
    return labels
