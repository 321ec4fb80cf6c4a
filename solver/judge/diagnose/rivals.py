"""The rule for a program that is right for some other knight."""

from dataclasses import replace
from itertools import product

from solver.board import Board
from solver.grid import Move
from solver.judge.diagnose.evidence import Cause, Evidence
from solver.judge.diagnose.knights import Knight, cells_spanned, rival_knights
from solver.judge.diagnose.readings import Reading

# With fewer paths shown, a knight that can hardly move would fit.
_ENOUGH_PATHS = 2


def rival(evidence: Evidence) -> Cause | None:
    answers = evidence.small_answers
    unexplained = [answer for answer in evidence.small_wrong if not _is_right_for(Knight(), answer)]
    paths = sum(len(answer.marks or ()) > 2 for answer in answers)
    # Where a program often gives no answer, that is its fault, and its few answers fit by chance.
    if len(answers) < 0.9 * len(evidence.small) or paths < _ENOUGH_PATHS or not unexplained:
        return None
    for knight in rival_knights():
        if all(_is_right_for(knight, answer) for answer in unexplained + answers) and (
            not knight.blocked or _is_stopped_by_cuts_in_its_way(evidence)
        ):
            name, how, advice = _describe(knight)
            boards = f"all {len(answers)} small boards that it answers"
            return Cause(name, f"On {boards}, it is right for a knight that {how}. {advice}.")
    return None


def _is_right_for(knight: Knight, answer: Reading) -> bool:
    board = answer.board
    marks = answer.marks
    fewest = knight.moves_across(board)
    # Some programs print the board unchanged where they find no path.
    if marks is None or (fewest is None and len(marks) == 2):
        return fewest is None
    # A program may leave a cut that it lands on unmarked.
    allowed = marks | board.cuts if knight.lands_on_cuts else marks
    # Programs differ in which cuts block a jump, so any legal path up to this knight's length fits.
    shown = replace(knight, blocked=False).moves_across(board, allowed)
    return shown is not None and (fewest is None or max(shown, len(marks) - 1) <= fewest)


def _is_stopped_by_cuts_in_its_way(evidence: Evidence) -> bool:
    """Whether it misses a lone jump, yet makes each one once only the cells between are open."""
    cells = set(product(range(6), range(6)))
    start = 2, 2
    jumps = [(start, goal) for goal in [(3, 0), (3, 4), (4, 1), (4, 3)]]
    cleared = (Board.from_cells(6, *jump, cells - cells_spanned(*jump)) for jump in jumps)
    walled = (Board.from_cells(6, *jump, cells - set(jump)) for jump in jumps)
    return all(map(evidence.is_right_on, cleared)) and not all(map(evidence.is_right_on, walled))


def _describe(knight: Knight) -> tuple[str, str, str]:
    """The cause's name, how this knight errs, and where to look."""
    if knight.lacks:
        how = f"cannot move {', or '.join(map(_in_words, knight.lacks))}"
        if knight.extra:
            how += f" but can move {_in_words(knight.extra)}"
        advice = "Check the table of moves, and the loop over it"
        return "missing-move", how, f"{advice}. A search from the other end reverses each move"
    if knight.lands_on_cuts:
        return (
            "ignores-cuts",
            "may land on cuts",
            "Check how it reads a #, and where it tests for one",
        )
    if knight.blocked:
        advice = "A knight jumps, so test only the cell that it lands on"
        return "cannot-jump", "cannot jump over cuts", advice
    shuns = f"never lands on the {' or '.join(knight.shuns)} edge"
    how = f"wraps round {knight.wraps}" if knight.wraps else shuns
    advice = "Check that it allows just n rows and n columns: 0 to n - 1, or 1 to n"
    return "bounds", how, advice


def _in_words(move: Move) -> str:
    down, right = move
    parts = (down, "down", "up"), (right, "right", "left")
    return " and ".join(f"{abs(n)} {plus if n > 0 else minus}" for n, plus, minus in parts if n)
