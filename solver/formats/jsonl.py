"""One line of JSON for each input, for scripts."""

import json

from solver.solution import Solution


def solution_line(file: str, solution: Solution) -> str:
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


def failure_line(file: str, message: str) -> str:
    return json.dumps({"file": file, "error": message}) + "\n"
