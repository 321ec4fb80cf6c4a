"""A picture of a board or a solution. A scene says what to show, and each layer draws a part."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import networkx as nx

from solver.board import Board, Cell
from solver.formats.results import Result
from solver.formats.subject import MAX_SHOWN_SIZE
from solver.formats.svg.document import for_file, for_notebook
from solver.formats.svg.scene import is_finite, make_scene
from solver.solution import Solution
from solver.wording import InputError, shorten

_MAX_WIDTH = 20_000


class Picture(str):
    """SVG text in full detail. In a notebook it displays as a picture that fits the screen."""

    fitted: partial[str] | None = None

    def _repr_svg_(self) -> str:
        return self.fitted() if self.fitted else str(self)

    def __repr__(self) -> str:
        return f"<SVG picture, {len(self):,} characters>"


def to_svg(
    board_or_solution: Board | Solution,
    /,
    *,
    values: Result | None = None,
    scale: tuple[float, float] | None = None,
    legend: str | None = None,
    path: Iterable[Cell] | None = None,
    marks: Iterable[Cell] | None = None,
    graph: nx.Graph[Cell] | None = None,
    edges: Result | None = None,
    title: str | None = None,
    width: float | None = None,
    animate: bool | Result = False,
) -> str:
    """SVG text for a puzzle or its answer, with any results of your own on it.

    values   cells mapped to numbers, as a heat map; or to strings, or sets of cells, as categories
    scale    the (low, high) of the heat map, or else of the lines' widths
    legend   what the values measure
    path     a walk to draw instead of the solution's path, by moves or the edges of `graph`
    marks    cells to ring, or cells mapped to booleans
    graph    a networkx graph of cells: dots and lines, or arrows if it is directed
    edges    lines: pairs of cells, walks, or cells mapped to cells; thicker for a larger number,
             and in colours for strings, or for names mapped to lines
    title    the caption
    width    in pixels
    animate  True plays our search; or give your own steps, each a cell or a collection of cells
    """
    if width is not None and not (is_finite(width) and 1 <= width <= _MAX_WIDTH):
        found = shorten(repr(width))
        raise InputError(f"width: found {found}, expected 1 to {_MAX_WIDTH:,} pixels")
    scene = make_scene(
        board_or_solution,
        values=values,
        scale=scale,
        legend=legend,
        path=path,
        marks=marks,
        graph=graph,
        edges=edges,
        title=title,
        animate=animate,
    )
    if width is not None:
        return Picture(for_file(scene, float(width)))
    picture = Picture(for_file(scene))
    picture.fitted = partial(for_notebook, scene)
    return picture


def notebook_svg(subject: Board | Solution, size: int) -> str | None:
    """The picture, or None to make a notebook fall back to the repr."""
    return for_notebook(make_scene(subject)) if size <= MAX_SHOWN_SIZE else None
