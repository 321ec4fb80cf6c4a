"""A mark for one program."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from solver.board import Board
from solver.judge.building.blame import first_error
from solver.judge.building.build import Build, BuildError, NotAlone, built
from solver.judge.building.sources import Source
from solver.judge.diagnose import diagnose
from solver.judge.diagnose.survey import Survey
from solver.judge.running.processes import CannotStart
from solver.judge.running.program import NotMarked
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, located, try_patiently
from solver.problem.cases import corner_cases
from solver.problem.groups import Group, grouped, score
from solver.problem.verdicts import VerdictKind
from solver.solution import solve
from solver.wording import error_line


@dataclass(frozen=True)
class Mark:
    score: int | None  # None if the fault may not be the student's.
    verdict: VerdictKind
    reason: str | None = None
    cause: str | None = None
    groups: dict[str, bool] = field(default_factory=dict)
    board: Board | None = None  # The first that failed.
    needs_project: bool = False


def unmarked(reason: str, *, needs_project: bool = False) -> Mark:
    return Mark(None, VerdictKind.NOT_MARKED, reason, needs_project=needs_project)


def usual_groups() -> list[Group]:
    return grouped({name: solve(board) for name, board in corner_cases(0).items()})


@dataclass(frozen=True)
class Marker:
    groups: Sequence[Group]
    limits: Limits

    def mark(
        self, main: Source, neighbours: Callable[[], Iterable[Source]], *, alone: bool = False
    ) -> Mark:
        try:
            with built(main, neighbours, self.limits, alone=alone) as build:
                return self._mark_build(build)
        except BuildError as error:
            failed = {group.name: False for group in self.groups}
            return Mark(0, VerdictKind.BUILD_FAILED, first_error(str(error)), groups=failed)
        except NotMarked as error:
            return unmarked(str(error), needs_project=isinstance(error, NotAlone))
        except CannotStart as error:
            return unmarked(error_line(error.error))
        except OSError as error:
            return unmarked(error_line(error))

    def _mark_build(self, build: Build) -> Mark:
        survey = Survey(build.program, self.limits)
        failures = {group.name: _first_failure(survey, group) for group in self.groups}
        passed = {name: failure is None for name, failure in failures.items()}
        failed = list(filter(None, failures.values()))
        if not failed:
            return Mark(100, VerdictKind.OK, groups=passed)
        build.check_is_to_blame(failed, has_ended_well=survey.has_ended_well)
        first, cause = failed[0], None
        with suppress(NotMarked):  # The score stands, even if the disk fills up now.
            if first.verdict is VerdictKind.TIME_OUT:
                first = located(build.with_sanitizers(), first, survey.until_stuck)
            survey.complete()
            cause = diagnose(survey, first)
        name = cause.name if cause else None
        return Mark(
            score(self.groups, passed), first.verdict, first.reason, name, passed, first.board
        )


def _first_failure(survey: Survey, group: Group) -> Trial | None:
    for board in group.boards.values():
        trial = try_patiently(survey.program, board, survey.limits)  # The machine may be busy.
        survey.add(trial)
        if not trial.passed:
            return trial
    return None
