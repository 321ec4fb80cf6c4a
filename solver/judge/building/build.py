"""A main file, and what it needs of its project, made into a program in a scratch folder."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile

from solver.board import Board
from solver.files import MAX_BYTES, TOO_LARGE
from solver.judge.building import blame
from solver.judge.building.compile import Attempt, Compiler, compilers_for
from solver.judge.building.filenames import PROBE, runnable
from solver.judge.building.linking import Linker
from solver.judge.building.project import Parts, Project
from solver.judge.running import sanitizers
from solver.judge.running.program import Files, NotMarked, Program
from solver.judge.running.run import Limits, scratch_folder
from solver.judge.running.trial import Trial, try_board
from solver.problem.cases import SAMPLE
from solver.wording import listed

# An import inside a function may run only on some boards, so we try three kinds.
_IMPORT_PROBES = PROBE, SAMPLE, Board(["@..", ".@.", "..."])


class BuildError(Exception):
    """The compiler refused a program. The message is the compiler's, of many lines."""


@dataclass(frozen=True)
class Build:
    attempt: Attempt
    program: Program
    limits: Limits

    def with_sanitizers(self) -> Program:
        """The program with a second build, if the compiler has sanitizers and they start here."""
        attempt = self.attempt
        if not attempt.compiler.language.sanitizable:
            return self.program
        if attempt.compile(*sanitizers.FLAGS, program="sanitized") is not None:
            return self.program
        [twin] = attempt.programs(self.limits, "sanitized")
        both = replace(self.program, sanitized=twin.command)
        return both if sanitizers.can_start(both, PROBE, self.limits) else self.program

    def passes(self, boards: Sequence[Board]) -> int:
        """How many of the boards it passes. A time-out ends the count, as each one is slow."""
        trials = (try_board(self.program, board, self.limits) for board in boards)
        return sum(trial.passed for trial in takewhile(lambda trial: not trial.timed_out, trials))

    def check_is_to_blame(self, failures: Iterable[Trial], *, has_ended_well: bool) -> None:
        """Raise NotMarked if any of its failures may be this machine's doing."""
        crashes = [trial for trial in failures if trial.crashed]
        for crash in crashes:
            blame.check_nothing_is_missing(self.attempt, crash.run.errors)
        never_ran = crashes and not has_ended_well
        if never_ran and (fault := blame.toolchain_fault(self.attempt, self.limits)):
            raise fault


@contextmanager
def built(
    project: Project,
    limits: Limits,
    boards: Sequence[Board] = (),
    *,
    files: Files | None = None,
    if_not_alone: str = "",
) -> Iterator[Build]:
    """A program for these boards, while the block lasts. With no `files`, we find what it uses."""
    language, compilers, linker = project.language, compilers_for(project.language), Linker(project)
    if len(project.main.data) > MAX_BYTES:
        raise NotMarked(f"the file is {TOO_LARGE}; send only the source")
    if language.stands_alone:
        if_not_alone = f"in {language.name} we build one file, so join them"

    def compiled(parts: Parts) -> Attempt:
        failures = []
        for compiler in compilers:
            attempt = Attempt(compiler, parts, scratch)
            if not language.interpreted:
                attempt = linker.completed(attempt)
            parts = attempt.parts
            if parts.others and if_not_alone:
                needs = listed([source.name for source in parts.others])
                raise NotMarked(f"it needs {needs} beside it; {if_not_alone}")
            if attempt.complaint is None:
                return attempt
            failures.append(attempt)
        fairest = blame.fairest_failure(failures, limits)
        blame.check_dialect(fairest)
        blame.check_nothing_is_missing(fairest, fairest.complaint or "")
        raise BuildError(fairest.complaint)

    with scratch_folder() as scratch:
        attempt = compiled(project.first_parts())
        if language.interpreted and (more := _with_modules(attempt, project, limits, files)):
            attempt = compiled(more)
        build = Build(attempt, runnable(attempt, limits, files), limits)
        yield _in_best_mode(build, compilers, boards, files) if language.has_modes else build


def _in_best_mode(
    first: Build, compilers: Sequence[Compiler], boards: Sequence[Board], files: Files | None
) -> Build:
    """We cannot tell which mode it was written for, so it gets the one where it passes most."""
    best, most = first, first.passes(boards)
    if most == len(boards):
        return first
    for compiler in compilers[compilers.index(first.attempt.compiler) + 1 :]:
        attempt = Attempt(compiler, first.attempt.parts, first.attempt.scratch)
        if attempt.complaint is not None:
            continue
        program = runnable(attempt, first.limits, files, check_names=False)
        rival = Build(attempt, program, first.limits)
        if (count := rival.passes(boards)) > most:
            best, most = rival, count
    return best


def _with_modules(
    attempt: Attempt, project: Project, limits: Limits, files: Files | None
) -> Parts | None:
    """An interpreted program says what it lacks only when it runs."""
    if project.with_imports(attempt.parts, None) == attempt.parts:
        return None
    program = runnable(attempt, limits, files, check_names=False)
    for board in _IMPORT_PROBES:
        trial = try_board(program, board, limits)
        # Any crash counts, since the program may catch an ImportError and fail later.
        if trial.crashed:
            parts = project.with_imports(attempt.parts, trial.run.errors)
            if parts.others:
                return parts
    return None
