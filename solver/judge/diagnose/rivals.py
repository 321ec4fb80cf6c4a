"""Rules for a program that is right for some other knight."""

from collections.abc import Callable
from dataclasses import replace

from solver.grid import Move
from solver.judge.diagnose.evidence import ENOUGH, Cause, Evidence
from solver.judge.diagnose.knights import Knight, rival_knights
from solver.judge.diagnose.readings import Reading

_Test = Callable[[Knight, Reading], bool]
# With fewer paths shown, a knight that can hardly move would fit. With fewer denied, so would
# one that can go anywhere.
_ENOUGH_PATHS, _ENOUGH_DENIALS = 2, 2


def rival(evidence: Evidence) -> Cause | None:
    return _first_fitting(evidence, _is_right_for, "it is right for")


def rival_in_reach(evidence: Evidence) -> Cause | None:
    """For a program that has a second fault, in the paths that it finds or marks."""
    if sum(answer.marks is None for answer in evidence.small_answers) < _ENOUGH_DENIALS:
        return None
    return _first_fitting(evidence, _reaches_like, "it finds a path just when there is one for")


def _first_fitting(evidence: Evidence, fits: _Test, claim: str) -> Cause | None:
    answers = evidence.small_answers
    unexplained = [answer for answer in evidence.small_wrong if not fits(Knight(), answer)]
    paths = sum(len(answer.marks or ()) > 2 for answer in answers)
    if len(answers) < ENOUGH or paths < _ENOUGH_PATHS or not unexplained:
        return None
    for knight in rival_knights():
        if all(fits(knight, answer) for answer in unexplained + answers) and (
            not knight.blocked or _stopped_by_cuts(evidence)
        ):
            name, how, advice = _describe(knight)
            boards = f"all {len(answers)} small boards that it answers"
            return Cause(name, f"On {boards}, {claim} a knight that {how}. {advice}.")
    return None


def _is_right_for(knight: Knight, answer: Reading) -> bool:
    board, marks = answer.board, answer.marks
    fewest = knight.moves_across(board)
    # Some programs print the board unchanged where they find no path.
    if marks is None or (fewest is None and len(marks) == 2):
        return fewest is None
    # A program may leave a cut that it lands on unmarked.
    allowed = marks | board.cuts if knight.lands_on_cuts else marks
    shown = _unblocked(knight).moves_across(board, allowed)
    return shown is not None and (fewest is None or max(shown, len(marks) - 1) <= fewest)


def _reaches_like(knight: Knight, answer: Reading) -> bool:
    if answer.marks is None:
        return knight.moves_across(answer.board) is None
    return _unblocked(knight).moves_across(answer.board) is not None


def _stopped_by_cuts(evidence: Evidence) -> bool:
    """Whether it misses a single jump that it makes as soon as the cuts around are opened."""
    misses = [trial.board for trial in evidence.without_path if trial.solution.moves == 1]
    return any(evidence.is_right_on(board.uncut(*board.cuts)) for board in misses)


def _unblocked(knight: Knight) -> Knight:
    """Programs differ in which cuts block, so one fits if it lies between this knight and that."""
    return replace(knight, blocked=False)


def _describe(knight: Knight) -> tuple[str, str, str]:
    """The cause's name, how this knight errs, and where to look."""
    faults = []
    if knight.lacks:
        how = f"cannot move {', or '.join(map(_in_words, knight.lacks))}"
        how += f" but can move {_in_words(knight.extra)}" if knight.extra else ""
        advice = "Check the table of moves; if you search from the other end, each is reversed"
        faults.append(("missing-move", how, advice))
    if knight.lands_on_cuts:
        faults.append(("ignores-cuts", "may land on cuts", "Check the test for #"))
    if knight.blocked:
        advice = "A knight jumps, so test only the cell that it lands on"
        faults.append(("cannot-jump", "cannot jump over cuts", advice))
    if knight.shuns or knight.wraps:
        shuns = f"never lands on the {' or '.join(knight.shuns)} edge"
        how = f"wraps round {knight.wraps}" if knight.wraps else shuns
        faults.append(
            ("bounds", how, "Check that a row and a column may be 0 to n - 1, and no more")
        )
    names, hows, advices = zip(*faults, strict=True)
    return names[0], " and ".join(hows), ". ".join(advices)


def _in_words(move: Move) -> str:
    down, right = move
    parts = (down, "down", "up"), (right, "right", "left")
    return " and ".join(f"{abs(n)} {plus if n > 0 else minus}" for n, plus, minus in parts if n)
