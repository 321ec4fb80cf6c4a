"""A picture's path: its moves, their numbers, and the start and the goal."""

import math
from itertools import groupby, pairwise

from solver.board import Cell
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
    loop,
    ramp,
    round_up,
    square,
    tag,
    text,
)

# Light yellow to darker blue, an order that red-green colour blindness keeps. The blue start shows
# on the yellow end and the red goal on the blue end, and all of it shows on cuts as on squares.
PROGRESS = ramp(["#ffe81f", "#b5d65c", "#4fbfdc", "#4583ff"], 32)
_ARROW_CELL = 12  # The least cell, in pixels, that has room for arrows.
_ROOMY_CELL = 32  # The least that has room for a long path's numbers.


def shows_progress(scene: Scene) -> bool:
    """Whether the path is long enough to be a tangle. A heat map needs the colours for itself."""
    return len(scene.path) > max(30, 2 * scene.board.size) and not scene.values


class Route:
    """A path, drawn whole or a stretch at a time. Move k leads from step k to step k + 1."""

    def __init__(self, page: Page, scene: Scene, radius: float) -> None:
        self.page = page
        self.scene = scene
        self.radius = radius
        self.points = [page.point(cell) for cell in scene.path]
        length = len(self.points)
        self.all_moves = range(length - 1)
        self.all_steps = range(length)
        # Only every so many steps are numbered where their discs would hide the path.
        if page.cell >= _ROOMY_CELL or (page.cell >= 18 and length <= 2 * page.size):
            self.every = 1
        else:
            self.every = round_up(max(20 / page.cell, length / min(4.5 * page.cell, 45)))

    def moves(self, moves: range) -> list[str]:
        stretches = [(colour, list(run)) for colour, run in groupby(moves, self._colour)]
        return [self._stretch(self.points[run[0] : run[-1] + 2], c) for c, run in stretches]

    def covered(self) -> dict[Cell, str]:
        """The cells whose centres the path and its ends hide, each with what is written there."""
        words = {cell: str(step) for step, cell in enumerate(self.scene.path)}
        return words | {self.scene.board.start: "S", self.scene.board.goal: "G"}

    def steps(self, steps: range) -> list[str]:
        ends = [self.page.point(cell) for cell in (self.scene.board.start, self.scene.board.goal)]
        # Where only some steps are numbered, none of them need crowd an end.
        clearance = 3.2 * self.radius if self.every > 1 else 0
        discs = []
        for step in steps:
            centre = self.points[step]
            label_width = len(str(step)) * DIGIT_WIDTH
            if step % self.every == 0 and all(math.dist(centre, end) > clearance for end in ends):
                size = max(self.radius, 5.6 * label_width)
                font = size * min(1.15, 1.8 / label_width)
                fill = self._colour(step)
                discs.append(disc(centre, size, fill=fill, stroke=INK, stroke_width=size / 12))
                discs.append(text(str(step), centre, font, font_weight="bold"))
        return discs

    def endpoints(self) -> list[str]:
        """Told apart by shape and letter as well as by colour."""
        start, goal = map(self.page.point, (self.scene.board.start, self.scene.board.goal))
        radius = max(1.1 * self.radius, 15 if shows_progress(self.scene) else 0)
        # On a large board, near endpoints shrink rather than hide one another.
        radius = min(radius, max(4.0, math.dist(start, goal) / 2))
        return [start_marker(start, radius), goal_marker(goal, radius)]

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
        arrows = "".join(
            loop(a, cell, colour, width / 2) if a == b else tag("path", d=arrow(a, b, gap, width))
            for a, b in pairwise(points)
        )
        return tag("g", arrows, fill=colour, stroke=INK, stroke_width=width / 5)


def start_marker(centre: Point, radius: float) -> str:
    return _marker(disc(centre, radius, fill=START_COLOUR), "S", centre, radius)


def goal_marker(centre: Point, radius: float) -> str:
    shape = square(centre, 0.92 * radius, rx=radius / 4, fill=GOAL_COLOUR)
    return _marker(shape, "G", centre, radius)


def _marker(shape: str, letter: str, centre: Point, radius: float) -> str:
    outlined = tag("g", shape, stroke=PAPER, stroke_width=radius / 8)
    return outlined + text(letter, centre, 1.2 * radius, fill=PAPER, font_weight="bold")
