"""After a failure: how a program does on the other corner cases, as evidence of the cause."""

import time
from collections.abc import Iterable, Iterator
from itertools import product

from solver.board import Board
from solver.generate import generate_board
from solver.judge.running.program import Program
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_board
from solver.problem import JUDGE_MAX_SIZE
from solver.problem.cases import SMALL_SIZE
from solver.problem.verdicts import Outcome

_SURVEY_SECONDS, _MOST_SECONDS = 12.0, 30.0
_MOST_KEPT, _MOST_HANGS, _PROBES = 200, 6, 32


class Survey:
    """The trials of one program, by their boards."""

    def __init__(self, program: Program, limits: Limits, largest: int = JUDGE_MAX_SIZE) -> None:
        self.program, self.limits, self.largest = program, limits, largest
        self.trials: dict[Board, Trial] = {}
        self.is_complete = False  # Whether every corner case has had its trial.

    def add(self, trial: Trial) -> None:
        if len(self.trials) < _MOST_KEPT or not trial.passed:
            self.trials[trial.board] = trial

    @property
    def start_up(self) -> float | None:
        """The time of the quickest run that ended by itself."""
        return min(self._times(), default=None)

    @property
    def impatient(self) -> Limits:
        """Limits for runs that may well hang: waiting each out would leave time for few."""
        seconds = 0.25 + 4 * max(self._times(), default=0.2)
        return self.limits._replace(seconds=min(self.limits.seconds, round(seconds, 2)))

    def budget(self, seconds: float, runs: int) -> float:
        """So many seconds, or time for so many runs of a program that is slow to start."""
        return min(max(seconds, runs * (self.start_up or 0)), _MOST_SECONDS)

    def complete(self, corner_cases: Iterable[Board]) -> None:
        """Try what is left of the corner cases, and more small boards if a small one has failed."""
        began = time.monotonic()

        def ask_in_time(board: Board) -> Trial | None:
            late = time.monotonic() - began > self.budget(_SURVEY_SECONDS, runs=60)
            return self.trials.get(board) if late else self.ask(board)

        self.is_complete = all(map(ask_in_time, corner_cases))
        if self._small_failures():
            for board in _probes():
                ask_in_time(board)

    def ask(self, board: Board) -> Trial | None:
        """The trial on a board, or None if it has had none and is not worth one."""
        if board not in self.trials:
            never_ends = self.start_up is None and len(self.trials) >= _MOST_HANGS
            if never_ends or board.size > self.largest:
                return None
            self.trials[board] = try_board(self.program, board, self._limits_for(board))
        return self.trials[board]

    def _limits_for(self, board: Board) -> Limits:
        """Where the cause turns on the large boards, one that is merely slow must not fail."""
        hangs = any(trial.outcome is Outcome.TIME_OUT for trial in self.trials.values())
        decisive = board.size > SMALL_SIZE and not hangs and not self._small_failures()
        return self.limits if decisive else self.impatient

    def _small_failures(self) -> bool:
        return any(not t.passed and t.board.size <= SMALL_SIZE for t in self.trials.values())

    def _times(self) -> list[float]:
        return [trial.run.seconds for trial in self.trials.values() if not trial.run.overrun]


def _probes() -> Iterator[Board]:
    """Lone jumps away from the edges, then boards of no design, which a cause must also fit."""
    for start, goal in [((1, 1), (2, 3)), ((1, 3), (3, 2))]:
        others = set(product(range(5), range(5))) - {start, goal}
        yield Board.from_cells(5, start, goal, others)
    for seed in range(_PROBES):
        kind = "maze" if seed % 4 == 3 else "random"
        yield generate_board(4 + seed % 3, kind=kind, density=0.08 * (seed % 5), seed=seed)
