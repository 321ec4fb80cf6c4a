"""A main file, and what it needs of its project, made into a program in a scratch folder."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from solver.board import Board
from solver.files import MAX_BYTES, TOO_LARGE
from solver.judge.building import blame
from solver.judge.building.compile import Attempt, Compiler, compilers_for
from solver.judge.building.filenames import PROBE, runnable
from solver.judge.building.linking import Linker
from solver.judge.building.project import Parts, Project
from solver.judge.running.program import Files, NotMarked, Program
from solver.judge.running.run import Limits
from solver.judge.running.scratch import scratch_folder
from solver.judge.running.trial import Trial, try_board
from solver.problem.cases import SAMPLE
from solver.wording import listed

# An import inside a function may run only on some boards, so we try three kinds.
_IMPORT_PROBES = PROBE, SAMPLE, Board(["@..", ".@.", "..."])


class BuildError(Exception):
    """The compiler refused a program. The message is the compiler's, of many lines."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt.complaint)
        self.parts = attempt.parts


@dataclass(frozen=True)
class Build:
    attempt: Attempt
    program: Program
    limits: Limits

    def with_sanitizers(self) -> Program:
        return self.attempt.with_sanitizers(self.program, PROBE, self.limits)

    def trials(self, boards: Sequence[Board]) -> Iterator[Trial]:
        """A time-out ends them, as each one is slow."""
        trials = (try_board(self.program, board, self.limits) for board in boards)
        return takewhile(lambda trial: not trial.timed_out, trials)

    def passes(self, boards: Sequence[Board]) -> set[Board]:
        return {trial.board for trial in self.trials(boards) if trial.passed}

    def suspicion(self, failures: Iterable[Trial], *, is_explained: bool = False) -> str:
        said = "\n".join(trial.run.said for trial in failures)
        return blame.suspicion(self.attempt, said, is_explained=is_explained)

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
    confined: bool = True,
) -> Iterator[Build]:
    """A program for these boards, while the block lasts. With no `files`, we find what it uses."""
    language = project.language
    compilers = compilers_for(language, confined)
    if len(project.main.data) > MAX_BYTES:
        raise NotMarked(f"the file is {TOO_LARGE}; send only the source")
    if language.stands_alone:
        if_not_alone = f"in {language.name} we build one file, so join them"
    with scratch_folder() as scratch:
        compiled = partial(_compiled, compilers, Linker(project), scratch, limits, if_not_alone)
        attempt = compiled(project.first_parts())
        if language.interpreted:
            if more := _with_modules(attempt, project, limits, files):
                attempt = compiled(more)
            if more := _with_namesakes(attempt, project, limits, boards, files):
                attempt = compiled(more)
        build = Build(attempt, runnable(attempt, limits, files), limits)
        yield _in_best_mode(build, compilers, boards, files) if language.has_modes else build


def _compiled(
    compilers: Sequence[Compiler],
    linker: Linker,
    scratch: str,
    limits: Limits,
    if_not_alone: str,
    parts: Parts,
) -> Attempt:
    """The first attempt that builds. If none does, this raises the fairest complaint."""
    failures: list[Attempt] = []
    for compiler in compilers:
        attempt = Attempt(compiler, parts, scratch)
        if not compiler.language.interpreted:
            attempt = linker.completed(attempt)
        parts = attempt.parts
        if parts.others and if_not_alone:
            needs = listed([source.name for source in parts.others])
            raise NotMarked(f"it needs {needs} beside it; {if_not_alone}")
        if attempt.complaint is None:
            if compiler.confined and compiler.toolchain is not compilers[0].toolchain:
                fault = blame.toolchain_fault(failures[0], limits)
                if isinstance(fault, blame.SandboxFault):
                    raise fault
            return attempt
        failures.append(attempt)
    fairest = blame.fairest_failure(failures, limits)
    blame.check_dialect(fairest)
    blame.check_nothing_is_missing(fairest, fairest.complaint or "")
    raise BuildError(fairest)


def _on_trial(attempt: Attempt, limits: Limits, files: Files | None) -> Build:
    """A build that we may yet drop, so nothing is blamed on the names of its files."""
    return Build(attempt, runnable(attempt, limits, files, check_names=False), limits)


def _in_best_mode(
    first: Build, compilers: Sequence[Compiler], boards: Sequence[Board], files: Files | None
) -> Build:
    """We cannot tell which mode it was written for, so it gets the one where it passes most."""
    best = first
    most = len(first.passes(boards))
    if most == len(set(boards)):
        return first
    for compiler in compilers[compilers.index(first.attempt.compiler) + 1 :]:
        attempt = Attempt(compiler, first.attempt.parts, first.attempt.scratch)
        if attempt.complaint is not None:
            continue
        rival = _on_trial(attempt, first.limits, files)
        count = len(rival.passes(boards))
        if count > most:
            best = rival
            most = count
    return best


def _with_modules(
    attempt: Attempt, project: Project, limits: Limits, files: Files | None
) -> Parts | None:
    """An interpreted program says what it lacks only when it runs."""
    if project.with_imports(attempt.parts, None) == attempt.parts:
        return None
    program = _on_trial(attempt, limits, files).program
    for board in _IMPORT_PROBES:
        trial = try_board(program, board, limits)
        # Any crash counts, since the program may catch an ImportError and fail later.
        if trial.crashed:
            parts = project.with_imports(attempt.parts, trial.run.errors)
            if parts.others:
                return parts
    return None


def _with_namesakes(
    attempt: Attempt, project: Project, limits: Limits, boards: Sequence[Board], files: Files | None
) -> Parts | None:
    """With its files that have the library's names, if they mend a crash and spoil no board."""
    whole = project.with_imports(attempt.parts, None)
    if whole == project.with_imports(attempt.parts):
        return None
    without = list(_on_trial(attempt, limits, files).trials(boards))
    crashed = {trial.board for trial in without if trial.crashed}
    if not crashed:
        return None
    fuller = Attempt(attempt.compiler, whole, attempt.scratch)
    passed = _on_trial(fuller, limits, files).passes(boards)
    spoils_none = all(trial.board in passed for trial in without if trial.passed)
    return whole if passed & crashed and spoils_none else None
