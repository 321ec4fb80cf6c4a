"""After a failure: how a program does on a fixed list of boards, as evidence of the cause.

The list and its order never vary, so every command finds the same evidence for one program.
"""

import time
from collections.abc import Iterator
from itertools import product

from solver.board import Board
from solver.generate import generate_board
from solver.judge.running.program import Program
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_board
from solver.problem import JUDGE_MAX_SIZE
from solver.problem.cases import SMALL_SIZE, corner_cases

MOST_SECONDS = 60.0
_MOST_KEPT = 200
_PROBES = 32
# How many time-outs end the survey.
_HANGS_FROM_THE_START = 6  # If the program has never ended.
_MOST_HANGS = 32


class Survey:
    """The trials of one program."""

    def __init__(self, program: Program, limits: Limits, largest: int = JUDGE_MAX_SIZE) -> None:
        self.program = program
        self.limits = limits
        self.largest = largest
        self.trials: dict[Board, Trial] = {}  # All that we have, so that none is run twice.
        self.findings: list[Trial] = []  # Those on the list's boards, as far as the survey came.
        self.is_complete = False

    def add(self, trial: Trial) -> None:
        if len(self.trials) < _MOST_KEPT or not trial.passed:
            self.trials[trial.board] = trial

    @property
    def start_up(self) -> float | None:
        """The time of the quickest run that ended by itself."""
        return min(self._times(), default=None)

    @property
    def has_ended_well(self) -> bool:
        return any(trial.run.status == 0 for trial in self.trials.values())

    @property
    def impatient(self) -> Limits:
        """Limits for runs that may well hang: waiting each out would leave time for few."""
        seconds = 0.25 + 4 * max(self._times(), default=0.2)
        return self.limits._replace(seconds=min(self.limits.seconds, round(seconds, 2)))

    @property
    def until_stuck(self) -> Limits:
        """Time for a program, even with sanitizers, to get as far as the place where it hangs."""
        return self.limits._replace(seconds=min(self.limits.seconds, 4 * self.impatient.seconds))

    def complete(self) -> None:
        deadline = time.monotonic() + MOST_SECONDS
        hangs = 0
        for board in _boards(self.largest):
            most_hangs = _HANGS_FROM_THE_START if self.start_up is None else _MOST_HANGS
            if hangs >= most_hangs or time.monotonic() > deadline:
                return
            trial = self._ask(board)
            self.findings.append(trial)
            hangs += trial.timed_out
        self.is_complete = True

    def experiment(self, board: Board) -> Trial | None:
        """One more trial, unless the board is too large. It runs even after the deadline."""
        return self._ask(board) if board.size <= self.largest else None

    def _ask(self, board: Board) -> Trial:
        """A slow program gets the full time limit. After one time-out, it gets a shorter one."""
        if board not in self.trials:
            hangs = any(trial.timed_out for trial in self.findings)
            limits = self.impatient if hangs else self.limits
            self.trials[board] = try_board(self.program, board, limits)
        return self.trials[board]

    def _times(self) -> list[float]:
        """Of the runs that ended by themselves: on small boards, if there were any."""
        ended = [trial for trial in self.trials.values() if not trial.run.overrun]
        small = [trial for trial in ended if trial.board.size <= SMALL_SIZE]
        return [trial.run.seconds for trial in small or ended]


def _boards(largest: int) -> list[Board]:
    boards = dict.fromkeys([*corner_cases(0, largest).values(), *_probes()])
    fitting = [board for board in boards if board.size <= largest]
    return sorted(fitting, key=lambda board: board.size > SMALL_SIZE)


def _probes() -> Iterator[Board]:
    """Lone jumps away from the edges, then boards of no design, which a cause must also fit."""
    for start, goal in [((1, 1), (2, 3)), ((1, 3), (3, 2))]:
        others = set(product(range(5), range(5))) - {start, goal}
        yield Board.from_cells(5, start, goal, others)
    for seed in range(_PROBES):
        kind = "maze" if seed % 4 == 3 else "random"
        yield generate_board(4 + seed % 3, kind=kind, density=0.08 * (seed % 5), seed=seed)
