"""A picture's path: its moves, their numbers, and the start and the goal."""

import math
from itertools import groupby, pairwise

from solver.formats.palette import GOAL_COLOUR, PATH_COLOUR, START_COLOUR
from solver.formats.svg.scene import Scene
from solver.formats.svg.shapes import (
    DIGIT_WIDTH,
    INK,
    PAPER,
    Page,
    Point,
    arrow,
    disc,
    line,
    ramp,
    round_up,
    square,
    tag,
    text,
)

# From the start's blue to the goal's red, in colours that show on cuts as well as on squares.
PROGRESS = ramp(["#2f8fff", "#22d3c5", "#58d648", "#f0e442", "#ff9a1f", "#f2402c"], 32)
# Cell sizes, in pixels: the least that has room for arrows, and for a long path's numbers.
_ARROW_CELL, _ROOMY_CELL = 12, 32


def shows_progress(scene: Scene) -> bool:
    """Whether the path is long enough to be a tangle. A heat map needs the colours for itself."""
    return len(scene.path) > max(30, 2 * scene.board.size) and not scene.values


class Route:
    """A path, drawn whole or a stretch at a time. Move k leads from step k to step k + 1."""

    def __init__(self, page: Page, scene: Scene, radius: float) -> None:
        self.page, self.scene, self.radius = page, scene, radius
        self.points = [page.point(cell) for cell in scene.path]
        length = len(self.points)
        self.all_moves, self.all_steps = range(length - 1), range(length)
        # Only every so many steps are numbered where their discs would hide the path.
        if page.cell >= _ROOMY_CELL or (page.cell >= 18 and length <= 2 * page.size):
            self.every = 1
        else:
            self.every = round_up(max(20 / page.cell, length / min(4.5 * page.cell, 45)))

    def moves(self, moves: range) -> list[str]:
        stretches = [(colour, list(run)) for colour, run in groupby(moves, self._colour)]
        return [self._stretch(self.points[run[0] : run[-1] + 2], c) for c, run in stretches]

    def steps(self, steps: range) -> list[str]:
        ends = self.scene.board.start, self.scene.board.goal
        discs = []
        for step in steps:
            if step % self.every == 0 and self.scene.path[step] not in ends:
                centre, label_width = self.points[step], len(str(step)) * DIGIT_WIDTH
                size = max(self.radius, 5 * label_width)
                font = size * min(1.15, 1.8 / label_width)
                fill = self._colour(step)
                discs.append(disc(centre, size, fill=fill, stroke=INK, stroke_width=size / 12))
                discs.append(text(str(step), centre, font, font_weight="bold"))
        return discs

    def _colour(self, step: int) -> str:
        if shows_progress(self.scene):
            return PROGRESS[step * len(PROGRESS) // len(self.points)]
        return PATH_COLOUR

    def _stretch(self, points: list[Point], colour: str) -> str:
        """An arrow for each move, or one line where cells are tiny. Outlined, to show anywhere."""
        cell = self.page.cell
        if cell < _ARROW_CELL:
            # A path that winds all over the board would hide it under a thick line.
            width = 3 if len(self.points) < 4 * self.page.size else max(0.6, cell / 4)
            lines = "".join(
                tag("path", d=line(points), stroke=ink, stroke_width=w)
                for ink, w in [(INK, 1.6 * width), (colour, width)]
            )
            return tag("g", lines, fill="none", stroke_linejoin="round")
        width = max(3.0, cell / 10)
        gap = self.radius + 2 if self.every == 1 else 1
        arrows = "".join(tag("path", d=arrow(a, b, gap, width)) for a, b in pairwise(points))
        return tag("g", arrows, fill=colour, stroke=INK, stroke_width=width / 5)


def endpoints(start: Point, goal: Point, radius: float) -> list[str]:
    """Told apart by shape and letter as well as by colour."""
    # On a large board, near endpoints shrink rather than hide one another.
    radius = min(radius, max(4.0, math.dist(start, goal) / 2))
    return [start_marker(start, radius), goal_marker(goal, radius)]


def start_marker(centre: Point, radius: float) -> str:
    return _marker(disc(centre, radius, fill=START_COLOUR), "S", centre, radius)


def goal_marker(centre: Point, radius: float) -> str:
    shape = square(centre, 0.92 * radius, rx=radius / 4, fill=GOAL_COLOUR)
    return _marker(shape, "G", centre, radius)


def _marker(shape: str, letter: str, centre: Point, radius: float) -> str:
    outlined = tag("g", shape, stroke=PAPER, stroke_width=radius / 8)
    return outlined + text(letter, centre, 1.2 * radius, fill=PAPER, font_weight="bold")
