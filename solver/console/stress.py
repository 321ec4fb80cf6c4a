"""`knight stress`: from its arguments to its report."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from solver.board import Board
from solver.console import report, shell, streams
from solver.console.names import expanded
from solver.console.overwriting import Kind, check_output
from solver.judge import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from solver.judge.building.build import Build, BuildError, built
from solver.judge.building.languages import OTHER_SUFFIXES, language_of, suffix_of
from solver.judge.building.neighbours import lone_source, neighbours
from solver.judge.building.project import Project
from solver.judge.diagnose.evidence import is_explained_by
from solver.judge.running.kernel import lacking
from solver.judge.running.processes import CannotStart
from solver.judge.running.program import STREAMS, Files, NotMarked, Program, from_command
from solver.judge.running.run import Limits
from solver.judge.stress import Case, Failure, Plan, Stress
from solver.problem.verdicts import VerdictKind
from solver.wording import InputError


@dataclass(frozen=True)
class Request:
    command: tuple[str, ...]
    runs: int | None
    seed: int
    max_size: int
    boards: str | None
    timeout: float
    memory: int
    files: tuple[str, str] | None
    save: str | None
    as_json: bool
    no_sandbox: bool
    has_separator: bool  # Whether the command came after --.


def run_stress(request: Request, bar: streams.Progress) -> VerdictKind:
    limits = Limits(request.timeout, request.memory)
    boards = streams.load_all(request.boards) if request.boards is not None else {}
    if request.save:
        check_output(request.save, Kind.BOARD, [*boards, *request.command])
    given = [Case(streams.input_name(name), board) for name, board in boards.items()]
    plan = Plan(given, request.seed, request.max_size, request.runs)
    try:
        with _program(request, limits, plan.chosen) as (program, build):
            return _test(Stress(program, limits, plan), build, request, bar)
    except CannotStart as error:
        raise InputError(shell.start_failure(error.program, error.error)) from None
    except (BuildError, NotMarked) as error:
        kind = VerdictKind.BUILD_FAILED if isinstance(error, BuildError) else VerdictKind.NOT_MARKED
        streams.complain(report.no_verdict(error))
        if request.as_json:
            streams.write_result(report.as_json(kind, reason=str(error)))
        return kind


@contextmanager
def _program(
    request: Request, limits: Limits, boards: list[Board]
) -> Iterator[tuple[Program, Build | None]]:
    files = Files(*request.files) if request.files else None
    file, *others = expanded(request.command[0]) if len(request.command) == 1 else request.command
    lack = None if request.no_sandbox else lacking()
    confined = not (request.no_sandbox or lack)
    # A student's file must not get out of the sandbox by its mode and its first line.
    may_be_a_script = request.has_separator or not (confined and language_of(file))
    is_text = not others and os.path.isfile(file) and not (may_be_a_script and _starts_itself(file))
    if is_text and suffix_of(file) in OTHER_SUFFIXES:
        raise NotMarked(shell.other_language(file))
    if not (is_text and language_of(file)):
        yield from_command(request.command, files or STREAMS), None
        return
    if lack:
        streams.tell(f"There is no sandbox here: it needs {lack}. Programs have your rights.")
    with ExitStack() as stack:
        with streams.working("Building"):
            project = Project(lone_source(file), partial(neighbours, file))
            build = stack.enter_context(
                built(project, limits, boards, files=files, confined=confined)
            )
            program = build.with_sanitizers()
        streams.tell(report.how_built(build, program))
        yield program, build


def _starts_itself(file: str) -> bool:
    with open(file, "rb") as stream:
        return sys.platform != "win32" and os.access(file, os.X_OK) and stream.read(2) == b"#!"


def _test(
    test: Stress, build: Build | None, request: Request, bar: streams.Progress
) -> VerdictKind:
    with bar(test.plan.cases(), test.plan.count, "Boards") as cases:
        failure = test.first_failure(cases)
    if failure is None:
        passed = report.as_json(VerdictKind.OK, passed=test.passed)
        streams.write_result(passed if request.as_json else report.success(test))
        if request.as_json and test.plan.left_out:
            streams.tell(report.left_out(test))
        return VerdictKind.OK
    if build:
        build.check_is_to_blame([failure.trial], has_ended_well=test.survey.has_ended_well)
    try:
        # The failure stands, even if the disk fills up now.
        with streams.working("Looking for the cause"), suppress(NotMarked):
            for better in test.investigate(failure):
                failure = better
    finally:  # Even Ctrl-C gets the best failure so far.
        is_explained = is_explained_by(failure.cause)
        suspicion = build.suspicion([failure.trial], is_explained=is_explained) if build else ""
        _report_failure(test, replace(failure, suspicion=suspicion), request)
    return failure.trial.verdict


def _report_failure(test: Stress, failure: Failure, request: Request) -> None:
    board = failure.trial.board
    saved = None
    try:
        if request.save:
            streams.save(request.save, str(board).encode())
            saved = None if request.save == "-" else request.save
    finally:  # A failed write must not lose the board.
        if request.as_json:
            streams.write_result(report.failure_as_json(test, failure))
        else:
            is_shown = report.has_room_for_grids(test, failure)
            saved = saved or (None if is_shown else _in_temporary_file(board))
            replay = _replay(request, board, saved)
            streams.write_result(report.failure(test, failure, replay, None if is_shown else saved))


def _in_temporary_file(board: Board) -> str | None:
    with (
        suppress(OSError),
        tempfile.NamedTemporaryFile(prefix="knight-", suffix=".in", delete=False) as file,
    ):
        file.write(str(board).encode())
        file.flush()
        return file.name
    return None


def _replay(request: Request, board: Board, saved: str | None) -> str:
    """A command that tries this board again."""
    words = []
    if request.no_sandbox:
        words += ["--no-sandbox"]
    if request.timeout != DEFAULT_SECONDS:
        words += ["--timeout", str(request.timeout)]
    if request.memory != DEFAULT_MEGABYTES:
        words += ["--memory", str(request.memory)]
    if request.files:
        words += ["--files", *request.files]
    if request.has_separator:
        words += ["--"]
    return shell.on_board(["stress", "--boards"], board, saved, [*words, *request.command])
