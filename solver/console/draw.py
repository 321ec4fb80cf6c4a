"""`knight draw` and `knight export`."""

from solver.board import Board
from solver.console.names import check_suffix, protect_inputs
from solver.console.streams import load, save, working
from solver.formats.graphml import compressed_for, to_graphml
from solver.formats.svg.document import for_file
from solver.formats.svg.scene import DISTANCE_LEGEND, make_scene
from solver.formats.values import Values, shares, shown_board, shown_solution
from solver.solution import solve


def save_picture(
    file: str, output: str, *, distances: bool, all_paths: bool, animate: bool, no_path: bool
) -> None:
    board = _load(file, output, ".svg")
    values: Values | None = None
    scale, legend = None, ""
    with working("Drawing"):
        subject = board if no_path else solve(board)
        if distances:
            values, legend = shown_solution(subject).distances, DISTANCE_LEGEND
        if all_paths:
            values = shares(shown_solution(subject))
            scale, legend = (0, 1), "share of the shortest paths"
        scene = make_scene(
            subject,
            values=values,
            scale=scale,
            legend=legend,
            path=() if no_path else None,
            animate=animate,
        )
        picture = for_file(scene)
    save(output, picture.encode())


def save_graph(file: str, output: str) -> None:
    board = _load(file, output, ".graphml", ".gz", ".bz2")
    with working("Exporting"):
        document = compressed_for(output, to_graphml(board))
    save(output, document)


def _load(file: str, output: str, *suffixes: str) -> Board:
    """The board, with every refusal made before the work begins."""
    check_suffix(output, *suffixes)
    protect_inputs(output, [file])
    return shown_board(load(file))
