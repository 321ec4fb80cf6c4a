"""Whether an output is one of a board's correct answers, and if not, why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from solver.board import CUT, MARK, OPEN, Board, as_board, find, first_stray, stamp, with_ends
from solver.files import MAX_BYTES, TOO_LARGE, decode
from solver.problem.verdicts import FullVerdict, VerdictKind
from solver.solution import IMPOSSIBLE, Solution, solve
from solver.wording import InputError, name_character, plural, shorten


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, as `ok`, and a short `reason`. True exactly when `ok` is."""

    ok: bool
    reason: str

    def __bool__(self) -> bool:
        return self.ok


def check_answer(board: Board, answer: str | bytes) -> Verdict:
    """Accept every shortest path, or "Impossible" where there is none, and nothing else."""
    as_board(board)
    if not isinstance(answer, str | bytes | bytearray):
        raise TypeError(
            f"found {type(answer).__name__}, expected str or bytes: "
            "the text that a program prints, such as str(solution)"
        )
    verdict, reason = judge(solve(board), answer)
    return Verdict(verdict is VerdictKind.OK, reason)


def judge_for_jury(board: Board, output: bytes | None, jury_answer: bytes | None) -> FullVerdict:
    """Judge an output. A fault in the jury's own answer is an error, not a verdict."""
    solution = solve(board)
    if jury_answer is not None:
        verdict, reason = judge(solution, jury_answer)
        if verdict is not VerdictKind.OK:
            raise InputError(f"the jury's answer is wrong: {reason}")
    return judge(solution, output)


def judge(solution: Solution, answer: str | bytes | None) -> FullVerdict:
    """The verdict on an output, which is None if its file is missing."""
    if answer is None:
        return FullVerdict(VerdictKind.BAD_FORMAT, "no output: the file does not exist")
    if len(answer) > MAX_BYTES:
        return FullVerdict(VerdictKind.BAD_FORMAT, f"the output is {TOO_LARGE}")
    size = solution.board.size
    moves = plural(solution.moves or 0, "move")
    text = decode(answer).replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n")
    if text == IMPOSSIBLE:
        if solution.moves is None:
            return FullVerdict(VerdictKind.OK, "there is no path")
        reason = f'"{IMPOSSIBLE}", but there is a path of {moves}'
        return FullVerdict(VerdictKind.WRONG_ANSWER, reason)
    lines = [line.rstrip(" \t") for line in text.split("\n", size)]
    if fault := _format_fault(lines, size):
        return FullVerdict(VerdictKind.BAD_FORMAT, fault)
    if fault := _cell_fault(solution.board, lines) or _path_fault(solution, lines):
        return FullVerdict(VerdictKind.WRONG_ANSWER, fault)
    return FullVerdict(VerdictKind.OK, f"a shortest path, {moves}")


def _format_fault(lines: Sequence[str], size: int) -> str | None:
    first = lines[0]
    if lines == [""]:
        return "no output"
    if first == IMPOSSIBLE:
        return f'more output follows "{IMPOSSIBLE}"'
    if first == str(size) and len(lines) > 1:
        return "the output starts with the size line; print only the rows"
    if len(lines) == 1 and first[0] not in (OPEN, CUT, MARK):
        odd = re.search("[^ -~]", first)
        found = f'"{shorten(first)}"' + (f" with {name_character(odd[0])}" if odd else "")
        return f'found {found}, expected the rows or exactly "{IMPOSSIBLE}"'
    for number, line in enumerate(lines[:size], 1):
        if stray := first_stray(line):
            found = name_character(stray)
            place = f'line {number}, column {line.index(stray) + 1} of "{shorten(line, 20)}"'
            return f"{place}: found {found}, expected . # or @"
        if len(line) != size:
            return f"line {number}: found {plural(len(line), 'cell')}, expected {size}"
    if len(lines) > size:
        return f'more output follows the {size} rows: "{shorten(lines[size].strip())}"'
    if len(lines) < size:
        return f"found {plural(len(lines), 'row')}, expected {size}"
    return None


def _cell_fault(board: Board, rows: Sequence[str]) -> str | None:
    """The first change to the board other than a mark on an open cell."""
    for row, (before, after) in enumerate(zip(board.rows, rows, strict=True)):
        if before == after:
            continue
        for col, (old, new) in enumerate(zip(before, after, strict=True)):
            if (old, new) == (CUT, MARK):
                return f"a mark on the cut cell {row, col}"
            if old == MARK != new:
                endpoint = "start" if (row, col) == board.start else "goal"
                return f"the {endpoint} {row, col} lost its mark"
            if old != new != MARK:
                return f"cell {row, col} changed from '{old}' to '{new}'"
    return None


def _path_fault(solution: Solution, rows: Sequence[str]) -> str | None:
    """Solve the board again with only the marked cells open, and compare."""
    board = solution.board
    fewest = solution.moves
    if fewest is None:
        return f'there is no path, so the answer is "{IMPOSSIBLE}"'
    only_marks = [row.replace(OPEN, CUT) for row in rows]
    shown = solve(Board(with_ends(only_marks, board.start, board.goal)).starting_at(board.start))
    if shown.path is None:
        last = max(shown.distances, key=shown.distances.__getitem__)
        where = (
            "no mark is a move from the start" if last == board.start else f"they stop at {last}"
        )
        return f"the marks do not join the start to the goal: {where}"
    if len(shown.path) - 1 > fewest:
        return f"a path of {shown.moves} moves where {fewest} suffice"
    unused = stamp(rows, shown.path, OPEN)
    if count := sum(row.count(MARK) for row in unused):
        place = f"{'the first ' if count > 1 else ''}at {next(find(unused, MARK))}"
        return f"{plural(count, 'stray mark')} beside a path of {plural(fewest, 'move')}, {place}"
    return None
