"""The search as a film: it spreads from the start, then the path is traced back from the goal.

Every part is in the picture, and SMIL hides it until its time. So a viewer without SMIL shows
the last frame, and the file grows only with the cells.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import pairwise

from solver.board import Cell
from solver.formats.results import Pair
from solver.formats.svg.route import Route
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import INK, Page, arrow, tag
from solver.graph import EDITORIAL_MOVES, first_parents, search_graph

# Beyond this many frames in a phase, several layers or moves share one.
_MOST_FRAMES = 150
# In seconds.
_LONGEST_FRAME = 0.8
_LONGEST_SPREAD = 10.0
_LONGEST_TRACE = 5.0
_FINAL_PAUSE = 3.0


def shows_parents(scene: Scene, page: Page) -> bool:
    """Whether we know the parents, and have room for an arrow from every cell."""
    return scene.is_our_search and not scene.graph and page.size <= 10 and page.cell >= 24


class Film:
    """The layers that come in over time. A scene with no search is a film of one still frame."""

    def __init__(self, scene: Scene, page: Page) -> None:
        self.scene = scene
        self.page = page
        count = min(scene.steps, _MOST_FRAMES)
        lasts = min(_LONGEST_FRAME, _LONGEST_SPREAD / max(count, 1))
        self.trace_begins = lasts * count
        moves = max(len(scene.path) - 1, 0)
        self.trace_lasts = min(0.7 * _LONGEST_FRAME * moves, _LONGEST_TRACE) if count else 0
        self.seconds = self.trace_begins + self.trace_lasts + _FINAL_PAUSE
        # The cells that come in at each second. Those that the search never reaches come last.
        self.frames: dict[float, list[Cell]] = defaultdict(list)
        for cell, step in scene.search.items():
            self.frames[step * count // scene.steps * lasts].append(cell)
        self.frames[self.trace_begins] += [c for c in scene.values if c not in scene.search]

    def spread(self, draw: Callable[[list[Cell]], list[str]]) -> list[str]:
        return [self._from(second, draw(cells)) for second, cells in self.frames.items()]

    def lines(self, pairs: Collection[Pair], draw: Callable[[list[Pair]], list[str]]) -> list[str]:
        """Each line comes in once both of its cells have."""
        if not pairs:
            return []
        reached = {cell: second for second, cells in self.frames.items() for cell in cells}
        frames = defaultdict(list)
        for a, b in pairs:
            second = max(reached.get(a, self.trace_begins), reached.get(b, self.trace_begins))
            frames[second].append((a, b))
        return [self._from(second, draw(frames[second])) for second in sorted(frames)]

    def after_search(self, parts: list[str]) -> str:
        return self._from(self.trace_begins, parts)

    def parents(self) -> list[str]:
        """On a small board, an arrow from each cell to its parent."""
        page = self.page
        parent = self._tree() if shows_parents(self.scene, page) else {}

        def arrows(cells: list[Cell]) -> list[str]:
            moves = [(page.point(c), page.point(parent[c])) for c in cells if c in parent]
            data = "".join(arrow(a, b, 0.27 * page.cell, page.cell / 40, 5) for a, b in moves)
            return [tag("path", d=data, fill=INK, opacity="0.8")] if data else []

        return self.spread(arrows)

    def trace(self, route: Route) -> tuple[list[str], list[str]]:
        """The path's moves, and its steps' numbers."""
        count = len(route.all_moves)
        stride = math.ceil(count / _MOST_FRAMES) if self.scene.steps else count
        moves = []
        steps = []
        for end in range(count, 0, -stride or -1):
            stretch = range(max(end - stride, 0), end)
            begins = self.trace_begins + self.trace_lasts * (count - end) / count
            moves.append(self._from(begins, route.moves(stretch)))
            steps.append(self._from(begins, route.steps(stretch)))
        last = self.after_search(route.steps(route.all_steps[-1:]))
        return moves, [*steps, last]

    def _tree(self) -> dict[Cell, Cell]:
        """The editorial's parents, except where the drawn path comes from another equal one."""
        graph = search_graph(self.scene.board, EDITORIAL_MOVES)
        layer = self.scene.search
        moves = [tuple(graph.grid.cells(edge)) for edge in first_parents(graph)]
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
