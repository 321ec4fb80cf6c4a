"""What a picture shows, whatever its size: a caller's arguments, checked and completed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from solver.board import Board, Cell, as_cell
from solver.formats.subject import Values, checked_values, is_finite, shown_board, shown_solution
from solver.graph import as_walk
from solver.regions import goal_region
from solver.solution import IMPOSSIBLE, Solution, fewest_moves
from solver.wording import InputError, plural, shorten

DISTANCE_LEGEND = "moves from the start"


@dataclass(frozen=True)
class Scene:
    board: Board
    caption: str
    path: Sequence[Cell]
    regions: Sequence[Collection[Cell]]  # The start's and the goal's, if they are apart.
    values: Mapping[Cell, float]
    scale: tuple[float, float] | None
    legend: str  # What the values measure, if we know.
    marks: Collection[Cell]
    marks_mean: str
    edges: Sequence[tuple[Cell, Cell]]
    search: Mapping[Cell, int]  # For an animation, the layer in which each cell is reached.


def make_scene(
    subject: Board | Solution,
    *,
    values: Values | None = None,
    scale: tuple[float, float] | None = None,
    legend: str = "",
    path: Iterable[Cell] | None = None,
    marks: Iterable[Cell] | None = None,
    edges: Iterable[tuple[Cell, Cell]] | None = None,
    title: str | None = None,
    animate: bool = False,
) -> Scene:
    board = shown_board(subject)
    heat = checked_values(board, values)
    walk = None if path is None else as_walk(board, path)
    solution = shown_solution(subject) if animate or isinstance(subject, Solution) else None
    impossible = solution is not None and fewest_moves(solution) is None
    search = _search(solution) if solution and animate else {}
    if animate and not heat:
        heat, legend = {cell: float(n) for cell, n in search.items()}, DISTANCE_LEGEND
    marks_mean = ""
    if marks is None and solution and impossible:
        marks, marks_mean = solution.cuts_to_open, "open to make a path"
    return Scene(
        board=board,
        caption=_caption(board, solution, walk) if title is None else str(title),
        path=(solution and solution.path) or () if walk is None else walk,
        regions=(solution.distances, goal_region(board)) if solution and impossible else (),
        values=heat,
        scale=None if scale is None else _checked_scale(scale),
        legend=legend,
        marks=set() if marks is None else {as_cell(cell, board.size) for cell in marks},
        marks_mean=marks_mean,
        edges=[] if edges is None else [_checked_edge(edge, board.size) for edge in edges],
        search=search,
    )


def _search(solution: Solution) -> dict[Cell, int]:
    """The distances as far as the goal's layer, where a search ends."""
    last = fewest_moves(solution)
    return {cell: n for cell, n in solution.distances.items() if last is None or n <= last}


def _caption(board: Board, solution: Solution | None, walk: Sequence[Cell] | None) -> str:
    if walk:
        return f"Path: {plural(len(walk) - 1, 'move')}"
    if solution and fewest_moves(solution) is None:
        return IMPOSSIBLE
    if walk is not None or solution is None or solution.moves is None:
        return f"{board.size} \xd7 {board.size} board"
    if solution.moves == fewest_moves(solution):
        return f"Shortest path: {plural(solution.moves, 'move')}"
    return f"Path: {solution.moves:,} moves, where {fewest_moves(solution):,} would do"


def _checked_scale(scale: Iterable[float]) -> tuple[float, float]:
    ends = list(scale) if isinstance(scale, Iterable) else []
    if len(ends) != 2 or not all(map(is_finite, ends)) or ends[0] > ends[1]:
        raise InputError(f"scale: found {shorten(repr(scale))}, expected finite (low, high)")
    return float(ends[0]), float(ends[1])


def _checked_edge(edge: Iterable[Cell], size: int) -> tuple[Cell, Cell]:
    ends = list(edge) if isinstance(edge, Iterable) else []
    if len(ends) != 2 or not all(isinstance(end, Iterable) for end in ends):
        raise InputError(f"edges: found {shorten(repr(edge))}, expected a pair of cells")
    return as_cell(ends[0], size), as_cell(ends[1], size)
