"""A teacher's test set: the corner cases, numbered and solved, written as a judge wants them."""

from pathlib import Path

from solver.files import write_new_files
from solver.problem.cases import numbered_cases
from solver.problem.packages import LAYOUTS
from solver.solution import Solution, solve
from solver.wording import InputError


def write_suite(folder: Path, seed: int, layout: str) -> dict[str, Solution]:
    """Write the whole set, or nothing if one of its names is taken. Returns what it holds."""
    cases = enumerate(numbered_cases(seed).items(), 1)
    suite = {f"{number:02}-{name}": solve(board) for number, (name, board) in cases}
    try:
        write_new_files(folder, {n: text.encode() for n, text in LAYOUTS[layout](suite).items()})
    except FileExistsError as error:
        raise InputError(
            f"{error.filename} exists, so nothing was written; choose a new folder"
        ) from None
    return suite
