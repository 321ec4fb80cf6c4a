"""Setting the problem: `knight validate`, `knight generate` and `knight suite`."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from solver.console.streams import complain, input_name, read, save, tell, working, write_result
from solver.console.tables import table
from solver.generate import generate_board
from solver.problem.suite import write_suite
from solver.problem.validate import first_fault
from solver.solution import IMPOSSIBLE
from solver.wording import error_line, printable


def print_faults(files: Sequence[str]) -> tuple[int, int]:
    """How many files could not be read, and how many had a fault."""
    unread = faulty = 0
    for file in files:
        try:
            fault = first_fault(read(file), input_name(file))
        except OSError as error:
            complain(error_line(error))
            unread += 1
            continue
        write_result(f"{fault}\n" if fault else f"{printable(input_name(file))}: ok\n")
        faulty += bool(fault)
    return unread, faulty


def save_board(output: str, size: int, kind: str, density: float, seed: int | None) -> None:
    chosen = random.randrange(10**9) if seed is None else seed
    with working("Generating"):
        board = generate_board(size, kind=kind, density=density, seed=chosen)
    save(output, str(board).encode())
    if seed is None:
        tell(f"seed: {chosen}")


def save_suite(folder: str, seed: int, layout: str) -> None:
    rows: list[Sequence[object]] = [("name", "size", "cuts", "moves", "shortest paths")]
    for name, solution in write_suite(Path(folder), seed, layout).items():
        board, moves = solution.board, solution.moves or IMPOSSIBLE
        rows.append((name, board.size, len(board.cuts), moves, f"{solution.path_count:,}"))
    write_result(table(rows, "<>>>>"))
    if layout == "kattis" and not re.fullmatch("[a-z0-9]+", Path(folder).resolve().name):
        tell("Rename the folder before you upload it: Kattis allows only a to z and 0 to 9.")
