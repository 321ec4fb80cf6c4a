"""A teacher's test set: the corner cases as NAME.in and NAME.out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from solver.files import write_new_files
from solver.judge.cases import corner_cases
from solver.solution import IMPOSSIBLE, Solution, solve


def write_suite(folder: Path, seed: int) -> dict[str, Solution]:
    """Write the whole set, or nothing if one of its names is taken. Returns what it holds."""
    cases = enumerate(corner_cases(seed), 1)
    suite = {f"{number:02}-{name}": solve(board) for number, (name, board) in cases}
    files = {}
    for name, solution in suite.items():
        files[f"{name}.in"] = str(solution.board).encode()
        files[f"{name}.out"] = str(solution).encode()
    try:
        write_new_files(folder, files)
    except FileExistsError as error:
        raise ValueError(
            f"{error.filename} exists, so nothing was written; choose a new folder"
        ) from None
    return suite


def suite_table(suite: Mapping[str, Solution]) -> str:
    rows: list[Sequence[object]] = [("name", "size", "cuts", "moves", "shortest paths")]
    for name, solution in suite.items():
        board, moves = solution.board, solution.moves or IMPOSSIBLE
        rows.append((name, board.size, len(board.cuts), moves, f"{solution.path_count:,}"))
    return "".join("{:<25}{:>4}{:>6}{:>12}{:>20}\n".format(*row) for row in rows)
