"""Trying a program on many boards, and making its first failure small and understood."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from solver.board import Board
from solver.judge.diagnose import diagnose
from solver.judge.diagnose.evidence import Cause
from solver.judge.diagnose.facts import facts
from solver.judge.diagnose.survey import Survey
from solver.judge.running.program import Program
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_board, try_patiently, with_line
from solver.judge.shrink import shrink
from solver.problem.cases import SMALL_SIZE, corner_cases, random_boards
from solver.problem.verdicts import VerdictKind

# Unless a number is asked for: so many boards, and no more random ones after so many seconds.
USUAL_RUNS = 1000
USUAL_SECONDS = 60.0

# Shrinking gets this long, or the time of so many runs if a program is slow to start.
SHRINK_SECONDS = 5.0
_SHRINK_RUNS = 30
_MOST_SHRINK_SECONDS = 30.0


class Case(NamedTuple):
    name: str
    board: Board
    is_random: bool = False


@dataclass(frozen=True)
class Plan:
    """Which boards to try: the user's own, or the corner cases and then random ones."""

    given: Sequence[Case]
    seed: int
    largest: int
    runs: int | None

    @cached_property
    def corner_cases(self) -> list[Case]:
        cases = corner_cases(self.seed, self.largest).items()
        return [Case(f"the corner case {name}", board) for name, board in cases]

    def cases(self) -> Iterator[Case]:
        numbered = enumerate(random_boards(self.seed, self.largest), 1)
        randoms = (Case(f"random board {n}", board, is_random=True) for n, board in numbered)
        cases = self.given or chain(self.corner_cases, randoms)
        return (case for _, case in zip(range(self.count), cases, strict=False))

    @property
    def chosen(self) -> list[Board]:
        """The boards to try that are not random."""
        return [case.board for case in (self.given or self.corner_cases)[: self.count]]

    @property
    def count(self) -> int:
        if self.given:
            return len(self.given[: self.runs])
        return self.runs or USUAL_RUNS

    @property
    def left_out(self) -> int:
        """How many of the boards that are not random the cap on runs leaves untried."""
        return max(0, len(self.given or self.corner_cases) - self.count)


@dataclass(frozen=True)
class Failure:
    trial: Trial
    first: Case  # Where it was found, before any shrinking.
    repeats: bool = True
    cause: Cause | None = None
    facts: str = ""  # What the survey shows, where it shows no cause.
    suspicion: str = ""  # Of the sandbox.


class Stress:
    """A program under test, and how it has done so far."""

    def __init__(self, program: Program, limits: Limits, plan: Plan) -> None:
        self.program = program
        self.limits = limits
        self.plan = plan
        self.survey = Survey(program, limits, plan.largest)
        self.passed = self.largest = self.peak_bytes = 0
        self.slowest = 0.0, 0  # Seconds, and the board's size.
        self.out_of_time = False

    def first_failure(self, cases: Iterable[Case]) -> Failure | None:
        deadline = math.inf if self.plan.runs else time.monotonic() + USUAL_SECONDS
        for case in cases:
            if case.is_random and time.monotonic() > deadline:
                self.out_of_time = True
                break
            # A first start can be slow, while a disk wakes or a virus scanner looks.
            attempt = try_board if self.passed else try_patiently
            trial = attempt(self.program, case.board, self.limits, sanitize=not case.is_random)
            self.survey.add(trial)
            if not trial.passed:
                return Failure(trial, case)
            self.passed += 1
            self.largest = max(self.largest, case.board.size)
            self.slowest = max(self.slowest, (trial.run.seconds, case.board.size))
            self.peak_bytes = max(self.peak_bytes, trial.run.peak_bytes)
        return None

    def investigate(self, failure: Failure) -> Iterator[Failure]:
        """Ever better accounts of a failure, any of which can be reported if we are stopped."""
        # A time-out is slow to repeat, so we do that only once, on the shrunk board.
        if not failure.trial.timed_out and self._again(failure.trial).passed:
            yield replace(failure, repeats=False)
            return
        for simplest in self._shrunk(failure):
            yield simplest
        if simplest.repeats:
            yield self._explained(simplest)

    def _shrunk(self, failure: Failure) -> Iterator[Failure]:
        """The failure on ever simpler boards, and last of all on one where it has repeated."""
        first = simplest = failure.trial
        for simplest in self._simpler_failures(first):
            if not first.timed_out:  # Under shrinking's short limit, it may only be slow.
                yield replace(failure, trial=simplest)
        if simplest is not first:
            again = self._again(simplest)
            if not again.passed:
                yield replace(failure, trial=again)
                return
        yield replace(failure, repeats=not self._fails_by_chance(first, simplest))

    def _explained(self, failure: Failure) -> Failure:
        self.survey.complete()
        trial = with_line(self.program, failure.trial, self.survey.until_stuck)
        cause = diagnose(self.survey, trial)
        return replace(failure, trial=trial, cause=cause, facts="" if cause else facts(self.survey))

    def _fails_by_chance(self, first: Trial, simplest: Trial) -> bool:
        """Whether the failure may be chance, given that no simpler board has failed twice."""
        if not first.timed_out:
            return simplest is not first
        # On the first board, a time-out has been repeated already.
        return self.passed > 0 and self._again(first).passed

    def _simpler_failures(self, failure: Trial) -> Iterator[Trial]:
        """Failures of the same kind on ever simpler boards, for as long as time allows."""
        starts = min(_SHRINK_RUNS * (self.survey.start_up or 0), _MOST_SHRINK_SECONDS)
        budget = max(SHRINK_SECONDS, starts)
        limits = self.survey.impatient if failure.timed_out else self.limits
        began = time.monotonic()

        def attempt(board: Board) -> Trial | None:
            trial = self._again(failure, board, limits)
            return trial if trial.verdict is failure.verdict else None

        # Shrinking alone can get stuck, so small random boards are tried first.
        if not self.plan.given and failure.board.size > SMALL_SIZE:
            for board in islice(random_boards(self.plan.seed, SMALL_SIZE), 200):
                if time.monotonic() > began + budget / 2:
                    break
                if smaller := attempt(board):
                    failure = smaller
                    yield failure
                    break
        yield from shrink(failure.board, attempt, lambda: time.monotonic() < began + budget)

    def _again(
        self, like: Trial, board: Board | None = None, limits: Limits | None = None
    ) -> Trial:
        sanitize = like.verdict is VerdictKind.UNDEFINED_BEHAVIOUR
        return try_board(
            self.program, board or like.board, limits or self.limits, sanitize=sanitize
        )
