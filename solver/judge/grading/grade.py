"""A mark for one program."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from solver.board import Board
from solver.judge.building.blame import first_error
from solver.judge.building.build import Build, BuildError, built
from solver.judge.building.project import Project
from solver.judge.diagnose import diagnose
from solver.judge.diagnose.survey import Survey
from solver.judge.running.processes import CannotStart
from solver.judge.running.program import NotMarked
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_patiently, with_line
from solver.problem.cases import corner_cases
from solver.problem.groups import Group, grouped, score
from solver.problem.verdicts import VerdictKind
from solver.solution import solve
from solver.wording import error_line


@dataclass(frozen=True)
class Grade:
    score: int | None  # None if the fault may not be the student's.
    verdict: VerdictKind
    reason: str | None = None
    cause: str | None = None
    groups: dict[str, bool] = field(default_factory=dict)
    board: Board | None = None  # The first that failed.
    files: Sequence[str] = ()  # Those that it was built with.
    our_modules: Sequence[str] = ()  # Those of ours that it imports.
    drew_a_path: bool = False  # A right one of two moves or more, on any board that we tried.
    only_ended_badly: bool = False  # On the first board that failed, its answer was right.
    suspicion: str = ""  # Of the sandbox, for any failure that cost points.
    may_have_been_starved: bool = False  # Of a processor, in any time-out that cost points.


def unmarked(reason: str) -> Grade:
    return Grade(None, VerdictKind.NOT_MARKED, reason)


def usual_groups() -> list[Group]:
    return grouped({name: solve(board) for name, board in corner_cases(0).items()})


@dataclass(frozen=True)
class Grader:
    groups: Sequence[Group]
    limits: Limits
    if_not_alone: str = ""  # Given this remedy, a program that needs other files is not marked.
    confined: bool = True

    def grade(self, project: Project) -> Grade:
        boards = [board for group in self.groups for board in group.boards.values()]
        try:
            with built(
                project, self.limits, boards, if_not_alone=self.if_not_alone, confined=self.confined
            ) as build:
                parts = build.attempt.parts
                files = [source.name for source in parts.others]
                is_own = project.modules(parts)
                ours = [name for name in ("cli", "solver") if is_own.get(name) is False]
                return replace(self._grade_build(build), files=files, our_modules=ours)
        except BuildError as error:
            failed = {group.name: False for group in self.groups}
            reason = first_error(str(error))
            files = [source.name for source in error.parts.others]
            return Grade(0, VerdictKind.BUILD_FAILED, reason, groups=failed, files=files)
        except NotMarked as error:
            return unmarked(str(error))
        except CannotStart as error:
            return unmarked(error_line(error.error))
        except OSError as error:
            return unmarked(error_line(error))

    def _grade_build(self, build: Build) -> Grade:
        survey = Survey(build.program, self.limits)
        failures = {group.name: _first_failure(survey, group) for group in self.groups}
        passed = {name: failure is None for name, failure in failures.items()}
        failed = list(filter(None, failures.values()))
        if not failed:
            return Grade(100, VerdictKind.OK, groups=passed)
        build.check_is_to_blame(failed, has_ended_well=survey.has_ended_well)
        first = failed[0]
        cause = None
        with suppress(NotMarked):  # The score stands, even if the disk fills up now.
            if first.timed_out or first.crashed:
                first = with_line(build.with_sanitizers(), first, survey.until_stuck)
            survey.complete()
            cause = diagnose(survey, first)
        # The answer to a board of one move is the board itself, so it shows nothing.
        telling = [trial for trial in survey.trials.values() if (trial.solution.moves or 0) > 1]
        return Grade(
            score(self.groups, passed),
            first.verdict,
            first.reason,
            cause.name if cause else None,
            passed,
            first.board,
            drew_a_path=any(trial.printed_right for trial in telling),
            only_ended_badly=(first.crashed or first.timed_out) and first.printed_right,
            suspicion=build.suspicion(failed),  # Whatever the cause, since the mark is recorded.
            may_have_been_starved=any(trial.may_have_been_starved for trial in failed),
        )


def _first_failure(survey: Survey, group: Group) -> Trial | None:
    for board in group.boards.values():
        trial = try_patiently(survey.program, board, survey.limits)  # The machine may be busy.
        survey.add(trial)
        if not trial.passed:
            return trial
    return None
