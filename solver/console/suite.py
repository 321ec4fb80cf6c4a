"""`knight suite`: a test set, and a table of it."""

import re
from collections.abc import Sequence
from pathlib import Path

from solver.console.streams import tell, write_result
from solver.console.tables import table
from solver.problem.suite import write_suite
from solver.solution import IMPOSSIBLE


def save_suite(folder: str, seed: int, layout: str) -> None:
    rows: list[Sequence[object]] = [("name", "size", "cuts", "moves", "shortest paths")]
    for name, solution in write_suite(Path(folder), seed, layout).items():
        board = solution.board
        moves = solution.moves or IMPOSSIBLE
        rows.append((name, board.size, len(board.cuts), moves, f"{solution.path_count:,}"))
    write_result(table(rows, "<>>>>"))
    if layout == "kattis" and not re.fullmatch("[a-z0-9]+", Path(folder).resolve().name):
        tell("Rename the folder before you upload it: Kattis allows only a to z and 0 to 9.")
