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
    misspelt = [a for a in evidence.small_answers if a.trial.verdict is VerdictKind.BAD_FORMAT]
    if not misspelt or evidence.small_wrong or len(evidence.small_answers) < ENOUGH:
        return None
    return Cause(
        "format",
        f"Its answers on {len(evidence.small_answers)} small boards are right but for the "
        f"spelling or layout of {len(misspelt)}, so check that it prints just the rows, or "
        'just "Impossible".',
    )


def not_shortest(evidence: Evidence) -> Cause | None:
    # A greedy search may give up, but only where it had a choice to get wrong.
    if any(trial.solution.moves and _is_forced(trial.board) for trial in evidence.without_path):
        return None
    answers = evidence.small_answers if evidence.small_failed else evidence.answers
    too_long = 0
    for answer in answers:
        fewest = answer.trial.solution.moves
        if answer.marks and fewest and not answer.is_right:
            legal = is_one_path(answer.board, answer.marks)
            if legal is False or len(answer.marks) - 1 <= fewest:
                return None
            too_long += bool(legal)
    if not too_long:
        return None
    if evidence.small_failed:
        advice = "Check that the search is breadth-first, and that a cell keeps its first parent"
    else:
        advice = (
            "It passes every small board, so check that its queue has room, and that nothing "
            "but distance decides which cell comes next"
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
                "Check the code that walks back along the path, and the code that prints it.",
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
