"""`knight draw`: the board as SVG."""

from typing import Any

from solver.console.names import check_suffix
from solver.console.overwriting import Kind, check_output
from solver.console.streams import load, save, working
from solver.formats.subject import shares, shown_board, shown_solution
from solver.formats.svg import to_svg
from solver.formats.svg.scene import DISTANCE_LEGEND
from solver.graph import move_graph
from solver.solution import Solution, solve
from solver.wording import long_number


def save_picture(
    file: str,
    output: str,
    *,
    distances: bool,
    all_paths: bool,
    graph: bool,
    animate: bool,
    no_path: bool,
) -> None:
    check_suffix(output, ".svg")
    check_output(output, Kind.PICTURE, [file])
    board = shown_board(load(file))
    with working("Drawing"):
        subject = board if no_path else solve(board)
        heat: dict[str, Any] = {}
        if distances:
            heat = {"values": shown_solution(subject).distances, "legend": DISTANCE_LEGEND}
        if all_paths:
            heat = _shares(shown_solution(subject))
        picture = to_svg(
            subject,
            path=() if no_path else None,
            graph=move_graph(board) if graph else None,
            animate=animate,
            **heat,
        )
    save(output, picture.encode())


def _shares(solution: Solution) -> dict[str, Any]:
    count = solution.path_count
    legend = f"share of the shortest paths: {long_number(count, 15)} in all" if count else ""
    return {"values": shares(solution), "scale": (0, 1), "legend": legend}
