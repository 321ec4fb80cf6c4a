"""Rules for a program that moves rightly: its format, its paths' length, and its marks."""

from collections.abc import Callable, Iterable

from solver.board import Board, Cell, is_on_board
from solver.graph import move_graph
from solver.judge.diagnose.evidence import ENOUGH, Cause, Evidence
from solver.judge.diagnose.readings import is_one_path
from solver.problem.verdicts import VerdictKind
from solver.wording import plural

# Where a program with its coordinates muddled puts the mark for (r, c), on a board of side n.
_MISPLACINGS: dict[str, Callable[[int, int, int], Cell]] = {
    "with rows and columns swapped": lambda r, c, n: (c, r),
    "upside down": lambda r, c, n: (n - 1 - r, c),
    "mirrored": lambda r, c, n: (r, n - 1 - c),
    "one cell down and right": lambda r, c, n: (r + 1, c + 1),
    "one cell up and left": lambda r, c, n: (r - 1, c - 1),
}


def misformatted(evidence: Evidence) -> Cause | None:
    answers = evidence.telling_answers
    misspelt = [answer for answer in answers if answer.trial.verdict is VerdictKind.BAD_FORMAT]
    if not misspelt or len(answers) < ENOUGH or not all(answer.is_right for answer in answers):
        return None
    if not evidence.small_failed and len(misspelt) < len(evidence.failed):
        return None  # Something else goes wrong on large boards too.
    return Cause(
        "format",
        f"Its answers on {len(answers)} boards are right, except for the spelling or layout of "
        f'{len(misspelt)}. Print only the rows, with plain line ends, or only "Impossible".',
    )


def not_shortest(evidence: Evidence) -> Cause | None:
    # A greedy search may give up, but only where it had a choice to get wrong.
    if any(trial.solution.moves and _is_forced(trial.board) for trial in evidence.without_path):
        return None
    too_long = 0
    for answer in evidence.telling_answers:
        fewest = answer.trial.solution.moves
        if answer.marks and fewest and not answer.is_right:
            legal = is_one_path(answer.board, answer.marks)
            if legal is False or len(answer.marks) - 1 <= fewest:
                return None
            too_long += bool(legal)
    if not too_long:
        return None
    if missed := sum(a.marks is None for a in evidence.small_wrong):
        advice = (
            f"On {missed} more it misses the path, so its search leaves cells out. Check that it "
            "goes on from every cell that it reaches, with every move"
        )
    elif evidence.small_failed:
        advice = (
            "So it keeps a longer way to some cell. Look at the order in which it visits cells, "
            "the moves that it tries from each, and when it replaces a way that it has found"
        )
    else:
        advice = (
            "It passes every small board, so check that its queue has room, if it has one, and "
            "that nothing but distance decides which cell comes next"
        )
    return Cause(
        "not-shortest",
        f"Every path that it prints is legal, but on {plural(too_long, 'board')} it is too long. "
        f"{advice}.",
    )


def _is_forced(board: Board) -> bool:
    """Whether no cell has more than two moves."""
    return all(moves <= 2 for _, moves in move_graph(board).degree)


def marking(evidence: Evidence) -> Cause | None:
    wrong = evidence.small_wrong
    if len(wrong) < 2 or any(a.marks is None or a.trial.solution.moves is None for a in wrong):
        return None
    if any(trial.timed_out for trial in evidence.small_failed):
        return None  # A misplaced mark makes no program hang.
    ways: dict[str, Callable[[Board, set[Cell], frozenset[Cell]], bool]] = {
        "with some of its cells left out": lambda _, path, marks: marks < path,
        **{how: _misplaced_by(move) for how, move in _MISPLACINGS.items()},
        "along with other cells": lambda _, path, marks: marks > path,
    }
    for how, fits in ways.items():
        if all(
            any(
                fits(a.board, set(path), a.marks or frozenset())
                for path in a.trial.solution.paths()
            )
            for a in wrong
        ):
            return Cause(
                "marking",
                f"It finds a shortest path, but on {len(wrong)} small boards it marks it {how}. "
                "Check how it gets the path's cells from its search, and how it prints them.",
            )
    return None


def _misplaced_by(
    move: Callable[[int, int, int], Cell],
) -> Callable[[Board, set[Cell], frozenset[Cell]], bool]:
    def fits(board: Board, path: set[Cell], marks: frozenset[Cell]) -> bool:
        def moved(cells: Iterable[Cell]) -> set[Cell]:
            return {move(r, c, board.size) for r, c in cells}

        # Whether the endpoints move too, and whether a mark may cover a cut, varies.
        ends = {board.start, board.goal}
        either_way = ends | moved(ends) | board.cuts
        shown = {cell for cell in moved(path) if is_on_board(cell, board.size)}
        return marks - either_way == shown - either_way

    return fits
