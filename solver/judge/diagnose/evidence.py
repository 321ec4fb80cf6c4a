"""What a survey shows, sorted for the rules, and what a rule concludes."""

from typing import NamedTuple

from solver.board import Board
from solver.judge.diagnose.readings import read
from solver.judge.diagnose.survey import Survey
from solver.problem.cases import SMALL_SIZE

# Fewer answers than this could fit a rule by chance.
ENOUGH = 15
_UNLIKE_A_DENIAL = "missing-move", "ignores-cuts", "cannot-jump", "not-shortest", "format"


class Cause(NamedTuple):
    name: str
    explanation: str


def is_explained_by(cause: Cause | None) -> bool:
    """Whether the cause is one that a hidden denial of the sandbox is unlikely to imitate."""
    return cause is not None and cause.name in _UNLIKE_A_DENIAL


class Evidence:
    """Small boards are judged apart, so that a second fault on large ones does not hide a first."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.trials = sorted(survey.findings, key=lambda t: (t.passed, t.board.size))
        self.failed = [trial for trial in self.trials if not trial.passed]
        self.small = [trial for trial in self.trials if trial.board.size <= SMALL_SIZE]
        self.small_failed = [trial for trial in self.small if not trial.passed]
        answers = [reading for trial in self.trials if (reading := read(trial))]
        self.small_answers = [answer for answer in answers if answer.board.size <= SMALL_SIZE]
        self.telling_answers = self.small_answers if self.small_failed else answers
        self.small_wrong = [answer for answer in self.small_answers if not answer.is_right]
        shown = {answer.board for answer in self.small_answers if answer.marks}
        self.without_path = [trial for trial in self.small_failed if trial.board not in shown]

    def is_right_on(self, board: Board) -> bool:
        trial = self.survey.experiment(board)
        answer = read(trial) if trial else None
        return answer is not None and answer.is_right
