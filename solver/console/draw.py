"""`knight draw`: the board as SVG."""

from solver.console.names import check_suffix, protect_inputs
from solver.console.streams import load, save, working
from solver.formats.subject import Values, shares, shown_board, shown_solution
from solver.formats.svg.document import for_file
from solver.formats.svg.scene import DISTANCE_LEGEND, make_scene
from solver.solution import solve


def save_picture(
    file: str, output: str, *, distances: bool, all_paths: bool, animate: bool, no_path: bool
) -> None:
    check_suffix(output, ".svg")
    protect_inputs(output, [file])
    board = shown_board(load(file))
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
