"""Trying a program on many boards, and making its first failure small."""

import math
import signal
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import islice

from solver.board import Board
from solver.files import TOO_LARGE
from solver.judge.cases import Case, random_cases
from solver.judge.check import BadFormat, judge
from solver.judge.run import Program, Run
from solver.judge.shrink import shrink
from solver.solution import Solution, solve

SHRINK_SECONDS = 5.0
# A board that a person can follow by hand.
_SMALL_SIZE = 6


class Kind(Enum):
    WRONG_ANSWER = "Wrong answer"
    BAD_FORMAT = "Bad format"
    CRASH = "Crash"
    TIME_OUT = "Time-out"
    FLOOD = "Flood of output"


@dataclass(frozen=True)
class Failure:
    kind: Kind
    reason: str
    solution: Solution
    run: Run
    origin: str = ""


@dataclass
class Stress:
    """A program under test, and how it has done so far."""

    program: Program
    timeout: float
    passed: list[tuple[float, int]] = field(default_factory=list)  # seconds, board size
    out_of_time: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.timeout < math.inf:
            raise ValueError(f"--timeout: found {self.timeout:g}, expected seconds above 0")

    def first_failure(self, cases: Iterable[Case], seconds: float) -> Failure | None:
        deadline = time.monotonic() + seconds
        for name, board in cases:
            if time.monotonic() > deadline:
                self.out_of_time = True
                break
            result = self._try(board, self.timeout)
            if isinstance(result, Failure):
                return replace(result, origin=name)
            self.passed.append((result.seconds, board.size))
        return None

    def minimise(self, failure: Failure, seed: int | None) -> Failure:
        """A failure of the same kind on the simplest board that is found in the time allowed.

        Shrinking alone can get stuck, so with a seed, small random boards are tried first.
        """
        times = [seconds for seconds, _ in self.passed]
        timed_out = failure.kind is Kind.TIME_OUT
        start_up = min(times, default=0 if timed_out else failure.run.seconds)
        budget = max(SHRINK_SECONDS, min(30 * start_up, 30))
        # Waiting out every hang in full would leave time for one attempt.
        patience = min(self.timeout, 0.25 + 4 * start_up) if timed_out and times else self.timeout
        began = time.monotonic()
        best = failure

        def fails(board: Board, timeout: float = patience) -> bool:
            nonlocal best
            result = self._try(board, timeout)
            if isinstance(result, Failure) and result.kind is failure.kind:
                best = result
            return best is result

        if seed is not None and failure.solution.board.size > _SMALL_SIZE:
            for _, board in islice(random_cases(seed, _SMALL_SIZE), 200):
                if time.monotonic() > began + budget / 2 or fails(board):
                    break
        shrink(best.solution.board, fails, lambda: time.monotonic() < began + budget)
        if best is failure:
            return failure
        # It may only have been slow: what is reported must fail at the real limit.
        if patience < self.timeout and not fails(best.solution.board, self.timeout):
            return failure
        size = failure.solution.board.size
        return replace(
            best, origin=f"{failure.origin} ({size} x {size}), then on this simpler board"
        )

    def _try(self, board: Board, timeout: float) -> Failure | Run:
        run, solution = self.program.run(board, timeout), solve(board)
        if run.flooded:
            kind, reason = Kind.FLOOD, f"the program wrote {TOO_LARGE}"
        elif run.status is None:
            kind, reason = Kind.TIME_OUT, f"still running after {timeout:g} s"
        elif run.status:
            kind, reason = Kind.CRASH, _ending(run.status)
        elif verdict := judge(solution, run.output):
            return run
        else:
            kind = Kind.BAD_FORMAT if isinstance(verdict, BadFormat) else Kind.WRONG_ANSWER
            reason = verdict.reason
        return Failure(kind, reason, solution, run)


def _ending(status: int) -> str:
    if status > 0:
        return f"exit status {status}, where a judge expects 0"
    return f"killed by signal {-status} ({signal.strsignal(-status)})"
