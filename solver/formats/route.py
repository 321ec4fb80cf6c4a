"""A picture's path: its moves, their numbers, and the start and the goal."""

import math
from collections.abc import Sequence
from itertools import pairwise

from solver.board import Cell
from solver.formats.cells import GOAL_COLOUR, PATH_COLOUR, START_COLOUR
from solver.formats.shapes import (
    DIGIT_WIDTH,
    INK,
    PAPER,
    Page,
    Point,
    arrow,
    disc,
    line,
    round_up,
    square,
    tag,
    text,
)

# Cell sizes, in pixels: the least that has room for arrows, and for a long path's numbers.
_ARROW_CELL, _ROOMY_CELL = 12, 32


def numbered_steps(page: Page, path: Sequence[Cell]) -> range:
    """Every step between the endpoints, or every so many where their discs would hide the path."""
    if page.cell >= _ROOMY_CELL or (page.cell >= 18 and len(path) <= 2 * page.size):
        every = 1
    else:
        every = round_up(max(20 / page.cell, len(path) / (4.5 * page.cell)))
    return range(every, len(path) - 1, every)


def moves(page: Page, path: Sequence[Cell], radius: float) -> list[str]:
    """An arrow for each move, or one line where cells are tiny. Outlined, to show on anything."""
    points = [page.point(cell) for cell in path]
    if page.cell < _ARROW_CELL:
        # A path that winds all over the board would hide it under a thick line.
        width = 3 if len(path) < 4 * page.size else page.cell / 4
        strokes = [(INK, 1.8 * width), (PATH_COLOUR, width)]
        data = line(points)
        return [
            tag("path", d=data, fill="none", stroke=ink, stroke_width=w, stroke_linejoin="round")
            for ink, w in strokes
        ]
    width = max(3.0, page.cell / 10)
    gap = radius + 2 if numbered_steps(page, path).step == 1 else 1
    outlines = [arrow(tail, tip, gap, width) for tail, tip in pairwise(points)]
    arrows = "".join(tag("path", d=outline) for outline in outlines)
    return [tag("g", arrows, fill=PATH_COLOUR, stroke=INK, stroke_width=width / 5)]


def steps(page: Page, path: Sequence[Cell], radius: float) -> list[str]:
    discs = []
    for step in numbered_steps(page, path):
        centre, label_width = page.point(path[step]), len(str(step)) * DIGIT_WIDTH
        size = max(radius, 5 * label_width)
        font = size * min(1.15, 1.8 / label_width)
        discs.append(disc(centre, size, fill=PATH_COLOUR, stroke=INK, stroke_width=size / 12))
        discs.append(text(str(step), centre, font, font_weight="bold"))
    return discs


def endpoints(start: Point, goal: Point, radius: float) -> list[str]:
    """Told apart by shape and letter as well as by colour."""
    # On a large board, near endpoints shrink rather than hide one another.
    radius = min(radius, max(4.0, math.dist(start, goal) / 2))
    shapes = disc(start, radius, fill=START_COLOUR)
    shapes += square(goal, 0.92 * radius, rx=radius / 4, fill=GOAL_COLOUR)
    letters = text("S", start, 1.2 * radius) + text("G", goal, 1.2 * radius)
    return [
        tag("g", shapes, stroke=PAPER, stroke_width=radius / 8),
        tag("g", letters, fill=PAPER, font_weight="bold"),
    ]
