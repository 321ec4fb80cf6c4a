"""What a program meant by its output, with its spelling and layout forgiven."""

import re
from collections.abc import Set
from typing import NamedTuple

from solver.board import MARK, Board, Cell, find
from solver.files import decode
from solver.graph import MOVES
from solver.judge.running.trial import Trial
from solver.problem.check import judge
from solver.problem.verdicts import VerdictKind
from solver.solution import IMPOSSIBLE

_ANSWERED = (VerdictKind.OK, VerdictKind.WRONG_ANSWER, VerdictKind.BAD_FORMAT)
_OTHER_MARKS = "*+xXoO"
_MOST_STEPS = 20_000


class Reading(NamedTuple):
    trial: Trial
    marks: frozenset[Cell] | None  # None if it says that there is no path.
    is_right: bool

    @property
    def board(self) -> Board:
        return self.trial.board


def read(trial: Trial) -> Reading | None:
    """None if the program gave no answer, or two."""
    if trial.verdict not in _ANSWERED:
        return None
    text = decode(trial.run.output)
    rows = _rows(text, trial.board.size)
    denies = IMPOSSIBLE.lower() in text.lower()
    if rows and not denies:
        verdict = judge(trial.solution, "\n".join(rows))
        return Reading(trial, frozenset(find(rows, MARK)), verdict.kind is VerdictKind.OK)
    # "No", "-1" and a misspelling all say the same.
    if not rows and (denies or (text.strip() and MARK not in text)):
        return Reading(trial, None, trial.solution.moves is None)
    return None


def shows_a_grid(trial: Trial) -> bool:
    return _rows(decode(trial.run.output), trial.board.size) is not None


def is_one_path(board: Board, marks: Set[Cell]) -> bool | None:
    """Whether the marks can be walked from start to goal, each once. None if it takes too long."""
    if not {board.start, board.goal} <= marks or marks & board.cuts:
        return False
    around = {(r, c): {(r + down, c + right) for down, right in MOVES} & marks for r, c in marks}
    stack = [(board.start, frozenset(marks - {board.start}))]
    for _ in range(_MOST_STEPS * 10 // (10 + len(marks))):
        if not stack:
            return False
        cell, left = stack.pop()
        if cell != board.goal:
            # The cell with the fewest exits goes on top, as it is the likeliest to be stranded.
            onward = sorted(around[cell] & left, key=lambda other: -len(around[other] & left))
            stack += [(other, left - {other}) for other in onward]
        elif not left:
            return True
    return None


def _rows(text: str, size: int) -> list[str] | None:
    """The last whole grid: of the cells that end lines, less any gaps and list punctuation."""
    cells = ""
    for line in re.sub(r"""[ \t,'"\[\]]""", "", text).splitlines():
        ending = line[len(line.rstrip(f".#@{_OTHER_MARKS}")) :]
        if len(ending) % size == 0:
            cells += ending
    grid = re.sub(f"[{_OTHER_MARKS}]", MARK, cells[-(size**2) :])
    if len(grid) < size**2:
        return None
    return [grid[first : first + size] for first in range(0, size**2, size)]
