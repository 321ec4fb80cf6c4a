"""The search as a film: it spreads from the start, then the path is traced back from the goal.

Every part is in the picture, and SMIL hides it until its time. So a viewer without SMIL shows
the last frame, and the file grows only with the cells.
"""

import math
from collections import defaultdict
from itertools import pairwise

import networkx as nx

from solver.board import Cell
from solver.formats.svg.heat import HeatMap
from solver.formats.svg.route import Route
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import INK, Page, arrow, tag
from solver.graph import EDITORIAL_MOVES, search_graph

# Beyond this many frames in a phase, several layers or moves share one.
_MOST_FRAMES = 150
# Seconds: for a frame and for a phase at most, and for the pause on the finished picture.
_FRAME, _SPREAD, _TRACE, _PAUSE = 0.8, 10.0, 5.0, 3.0


def shows_parents(scene: Scene, page: Page) -> bool:
    """Whether there is a search, and room for an arrow from every cell."""
    return bool(scene.search) and page.size <= 10 and page.cell >= 24


class Film:
    def __init__(self, scene: Scene, page: Page) -> None:
        self.scene, self.page = scene, page
        layers, moves = max(scene.search.values()) + 1, max(len(scene.path) - 1, 0)
        self.frames: dict[int, list[Cell]] = defaultdict(list)
        for cell, layer in scene.search.items():
            self.frames[layer * min(layers, _MOST_FRAMES) // layers].append(cell)
        self.spread_frame = min(_FRAME, _SPREAD / len(self.frames))
        self.trace_begins = self.spread_frame * len(self.frames)
        self.trace_lasts = min(0.7 * _FRAME * moves, _TRACE)
        self.seconds = self.trace_begins + self.trace_lasts + _PAUSE

    def spread(self, heat: HeatMap) -> list[str]:
        """Each frame's cells. Values that the search never reaches come in at its end."""
        unreached = self.scene.values.keys() - self.scene.search.keys()
        layers = [self._from(self.trace_begins, heat.colours(unreached))]
        for frame, cells in self.frames.items():
            valued = [cell for cell in cells if cell in self.scene.values]
            layers.append(self._from(frame * self.spread_frame, heat.colours(valued)))
        return layers

    def parents(self, heat: HeatMap) -> list[str]:
        """On a small board, an arrow from each cell to its parent; and each cell's number."""
        page = self.page
        parent = self._tree() if shows_parents(self.scene, page) else {}
        arrows, numbers = [], []
        for frame, cells in self.frames.items():
            moves = [(page.point(c), page.point(parent[c])) for c in cells if c in parent]
            data = "".join(arrow(a, b, 0.27 * page.cell, page.cell / 40, 5) for a, b in moves)
            drawn = [tag("path", d=data, fill=INK, opacity="0.8")] if data else []
            valued = [cell for cell in cells if cell in self.scene.values]
            arrows.append(self._from(frame * self.spread_frame, drawn))
            numbers.append(self._from(frame * self.spread_frame, heat.numbers(valued)))
        return arrows + numbers

    def trace(self, route: Route) -> list[str]:
        count = len(route.all_moves)
        stride = math.ceil(count / _MOST_FRAMES) or 1
        moves, steps = [], []
        for end in range(count, 0, -stride):
            stretch = range(max(end - stride, 0), end)
            begins = self.trace_begins + self.trace_lasts * (count - end) / count
            moves.append(self._from(begins, route.moves(stretch)))
            steps.append(self._from(begins, route.steps(stretch)))
        return moves + steps

    def _tree(self) -> dict[Cell, Cell]:
        """The editorial's parents, except where the drawn path comes from another equal one."""
        graph, layer = search_graph(self.scene.board, EDITORIAL_MOVES), self.scene.search
        moves = [tuple(graph.grid.cells(edge)) for edge in nx.bfs_edges(graph, graph.start)]
        moves += pairwise(self.scene.path)
        return {b: a for a, b in moves if a in layer and layer.get(b) == layer[a] + 1}

    def _from(self, second: float, parts: list[str]) -> str:
        """The parts, hidden until this second of each showing."""
        if not parts or not second:
            return "".join(parts)
        appear = tag(
            "animate",
            attributeName="opacity",
            values="0;1",
            keyTimes=f"0;{second / self.seconds:.4f}",
            calcMode="discrete",
            dur=f"{self.seconds:.2f}s",
            repeatCount="indefinite",
        )
        return tag("g", appear + "".join(parts))
