"""A caller's own results: a graph, lines between cells, and rings round cells."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from solver.board import Cell
from solver.formats.results import Pair
from solver.formats.svg.heat import DOT
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import PAPER, Page, Point, arrow, disc, line, loop, tag
from solver.formats.svg.strokes import LINE, Stroke

_FAINT_LINE = "#7f8aa8"
_RING = "#e6007e"


def graph_edges(page: Page, scene: Scene) -> str:
    colour = _FAINT_LINE if scene.edges else LINE
    return _links(page, scene, scene.graph.edges, colour, _thin(page)) if scene.graph else ""


def edges(page: Page, scene: Scene, pairs: Iterable[Pair]) -> list[str]:
    """These of the scene's edges, the thickest on top."""
    by_stroke = defaultdict(list)
    for pair in pairs:
        by_stroke[scene.line_scale.strokes[scene.edges[pair]]].append(pair)
    return [
        _links(page, scene, by_stroke[stroke], stroke.colour, line_width(page, stroke))
        for stroke in sorted(by_stroke)
    ]


def line_width(page: Page, stroke: Stroke) -> float:
    return _thin(page) + stroke.thickness * min(page.cell / 4, 6)


def dots(page: Page, scene: Scene) -> list[str]:
    if not scene.graph:
        return []
    radius = max(0.1 * page.cell, 0.5)
    nodes = "".join(disc(page.point(cell), radius) for cell in scene.graph.nodes)
    return [tag("g", nodes, fill=LINE)]


def rings(page: Page, cells: Collection[Cell]) -> list[str]:
    # A few rings on a large board may be larger than their cells, so that they can be found.
    radius = max(0.42 * page.cell, 7 if len(cells) < page.size else 0)
    return [ring(page.point(cell), radius) for cell in sorted(cells)]


def ring(centre: Point, radius: float) -> str:
    """Outlined, so that it shows on a cut as well as on a square."""
    strokes = (PAPER, max(radius / 4, min(4.5, radius))), (_RING, max(radius / 7, min(2.5, radius)))
    return "".join(disc(centre, radius, fill="none", stroke=c, stroke_width=w) for c, w in strokes)


def _thin(page: Page) -> float:
    return min(1.6, max(0.2, page.cell / 26))


def _links(page: Page, scene: Scene, pairs: Collection[Pair], colour: str, width: float) -> str:
    """Arrows in a picture of a directed graph, and otherwise lines."""
    loops = "".join(loop(page.point(a), page.cell, colour, width) for a, b in pairs if a == b)
    pairs = [pair for pair in pairs if pair[0] != pair[1]]
    if not (scene.graph and scene.graph.directed):
        data = "".join(line(map(page.point, pair)) for pair in pairs)
        return loops + tag("path", d=data, fill="none", stroke=colour, stroke_width=width)
    # A head must stop short of whatever is drawn on its cell.
    large = {scene.board.start, scene.board.goal, *scene.path}
    head = max(0.17 * page.cell + 1, 2.5 * width) / width

    def gap(cell: Cell) -> float:
        if cell in large:
            return min(max(0.35 * page.cell, 11), 0.6 * page.cell)
        return page.cell * (DOT if cell in scene.values else 0.12)

    arrows = [arrow(page.point(a), page.point(b), 0, width, head, gap(b)) for a, b in pairs]
    return loops + tag("path", d="".join(arrows), fill=colour)
