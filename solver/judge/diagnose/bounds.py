"""Rules for a program that looks or steps beyond the board."""

import re
import signal

from solver.board import CUT, Board
from solver.judge.diagnose.evidence import Cause, Evidence
from solver.judge.diagnose.knights import Knight
from solver.judge.diagnose.readings import read
from solver.judge.running.trial import Trial
from solver.problem.verdicts import VerdictKind

_BAD_INDEX = re.compile(
    r"""
      Index(Error|OutOf)
    | out.of.(range|bounds)
    | buffer-(over|under)flow
    | insufficient[ ]space
    """,
    re.VERBOSE | re.IGNORECASE,
)
# How a program ends at a bad address: on POSIX, on Windows, and by Pascal's own error.
_BAD_ACCESS = (-signal.SIGSEGV, 0xC0000005, 216)


def sanitized_index(failure: Trial) -> Cause | None:
    if not _BAD_INDEX.search(failure.reason):
        return None
    advice = "On that line, check both the index and the size of the array"
    return Cause("bounds", f"An index goes out of range. {advice}.")


def edges(evidence: Evidence) -> Cause | None:
    """A frame of cuts keeps the knight from the edges, and changes nothing else."""
    crashes = [t for t in evidence.small_failed if _has_bad_index(t) or t.run.status in _BAD_ACCESS]
    short_cuts = _short_cuts(evidence)
    suspects = (crashes or sorted(short_cuts, key=lambda trial: trial.board.size))[-6:]
    if len(suspects) < 3 or suspects[-1].board.size < 5:
        return None
    if not all(evidence.is_right_on(framed(trial.board)) for trial in suspects):
        return None
    symptom = "An index goes out of range" if crashes else "Its path leaves the board"
    return Cause(
        "bounds",
        f"{symptom} on {len(crashes or short_cuts)} small boards, but not once a frame of cuts "
        "keeps the knight from the edges. Check that a cell is on the board before you use it.",
    )


def _short_cuts(evidence: Evidence) -> list[Trial]:
    """The failures whose path may have left the board."""
    broken = []
    for trial, marks, _ in evidence.small_wrong:
        if marks and Knight().moves_across(trial.board, marks) is None:
            # A path that leaves the board is a short cut. One that is too long has another cause.
            if len(marks) - 1 > (trial.solution.moves or len(marks)):
                return []
            broken.append(trial)
    # A mark beyond the end of a row spoils the grid.
    spoilt = [t for t in evidence.without_path if t.verdict is VerdictKind.BAD_FORMAT]
    return broken + [trial for trial in spoilt if not read(trial)]


def _has_bad_index(trial: Trial) -> bool:
    return trial.crashed and bool(_BAD_INDEX.search(trial.run.errors))


def framed(board: Board) -> Board:
    bar = [CUT * (board.size + 4)] * 2
    return Board([*bar, *(f"{CUT * 2}{row}{CUT * 2}" for row in board.rows), *bar])
