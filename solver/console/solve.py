"""`knight solve`: the judge's output for each board, or a line of JSON."""

import json
from collections.abc import Sequence

from solver.board import BoardError
from solver.console.streams import complain, input_name, load, working, write_result
from solver.solution import Solution, solve
from solver.wording import error_line, printable


def print_answers(files: Sequence[str], *, editorial: bool, as_json: bool) -> bool:
    """Whether every file could be read. A bad one does not stop the others."""
    all_read = True
    gap = ""
    for file in files:
        try:
            board = load(file)
        except (BoardError, OSError) as error:
            all_read = False
            complain(error_line(error))
            if as_json:
                write_result(json.dumps({"file": file, "error": error_line(error)}) + "\n")
            continue
        with working("Solving"):
            solution = solve(board, editorial=editorial)
        if as_json:
            write_result(_json_line(file, solution))
        elif len(files) > 1:
            write_result(f"{gap}==> {printable(input_name(file))} <==\n{solution}")
            gap = "\n"
        else:
            write_result(str(solution))
    return all_read


def _json_line(file: str, solution: Solution) -> str:
    board = solution.board
    record = {
        "file": file,
        "size": board.size,
        "start": board.start,
        "goal": board.goal,
        "moves": solution.moves,
        "path": solution.path,
    }
    return json.dumps(record) + "\n"
