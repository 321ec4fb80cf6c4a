"""A mark for one submission, and for a class of them at once."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import NamedTuple

from solver.judge.building.build import BuildError, built
from solver.judge.building.languages import Language
from solver.judge.diagnose import diagnose
from solver.judge.running.processes import CannotStart
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_patiently
from solver.judge.survey import Survey
from solver.judge.workers import in_parallel
from solver.problem.cases import corner_cases
from solver.problem.groups import Group, grouped
from solver.problem.verdicts import Outcome
from solver.solution import solve
from solver.wording import error_line


class Submission(NamedTuple):
    file: str
    language: Language


class Mark(NamedTuple):
    file: str
    score: int | None  # None if the fault is not the student's.
    outcome: Outcome
    reason: str | None
    cause: str | None
    groups: dict[str, bool]


def usual_groups() -> list[Group]:
    return grouped({name: solve(board) for name, board in corner_cases(0).items()})


def mark_all(
    submissions: Sequence[Submission], groups: Sequence[Group], limits: Limits, jobs: int
) -> Generator[Mark, None, None]:
    """The marks, as they are ready. Closing it ends the work that is under way."""
    for submission, result in in_parallel(partial(mark, groups, limits), submissions, jobs):
        yield result or _unmarked(submission, "the process that was marking it was killed")


def mark(groups: Sequence[Group], limits: Limits, submission: Submission) -> Mark:
    file, language = submission
    try:
        with built(file, language, limits, files=None, sanitize=False) as build:
            return _mark_program(file, Survey(build.program, limits), groups)
    except BuildError as error:
        if error.outcome is Outcome.NOT_MARKED:
            return _unmarked(submission, error.message)
        failed = {group.name: False for group in groups}
        return Mark(file, 0, error.outcome, _first_error(error.message), None, failed)
    except CannotStart as error:
        return _unmarked(submission, error_line(error.error))
    except OSError as error:
        return _unmarked(submission, error_line(error))


def _mark_program(file: str, survey: Survey, groups: Sequence[Group]) -> Mark:
    failures = {group.name: _first_failure(survey, group) for group in groups}
    passed = {name: failure is None for name, failure in failures.items()}
    first = next(filter(None, failures.values()), None)
    if first is None:
        return Mark(file, 100, Outcome.OK, None, None, passed)
    earned = sum(group.points for group in groups if passed[group.name])
    # However many groups there are, rounding must not hide a failure.
    score = min(round(100 * earned / sum(group.points for group in groups)), 99)
    survey.complete(corner_cases(0).values())
    cause = diagnose(survey, first)
    return Mark(file, score, first.outcome, first.reason, cause.name if cause else None, passed)


def _first_failure(survey: Survey, group: Group) -> Trial | None:
    for board in group.boards.values():
        trial = try_patiently(survey.program, board, survey.limits)  # The machine may be busy.
        survey.add(trial)
        if not trial.passed:
            return trial
    return None


def _unmarked(submission: Submission, reason: str) -> Mark:
    return Mark(submission.file, None, Outcome.NOT_MARKED, reason, None, {})


def _first_error(message: str) -> str:
    lines = [line.strip() for line in message.splitlines()] or ["the compiler gave no reason"]
    return next((line for line in lines if "error" in line.lower()), lines[0])
