"""`knight stress`: from its arguments to its report."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from solver.board import Board
from solver.console import report, shell, streams
from solver.console.names import expanded, protect_inputs
from solver.judge import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from solver.judge.building.build import BuildError, built
from solver.judge.building.languages import language_of
from solver.judge.running.processes import CannotStart
from solver.judge.running.program import STREAMS, Files, Program, from_command
from solver.judge.running.run import Limits
from solver.judge.stress import Case, Failure, Plan, Stress
from solver.problem import JUDGE_MAX_SIZE
from solver.problem.verdicts import Outcome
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


def run_stress(request: Request, bar: streams.Bar) -> Outcome:
    limits = Limits(request.timeout, request.memory)
    boards = streams.load_all(request.boards) if request.boards is not None else {}
    if request.save:
        protect_inputs(request.save, [*boards, *request.command])
    given = [Case(streams.input_name(name), board) for name, board in boards.items()]
    plan = Plan(given, request.seed, request.max_size, request.runs)
    try:
        with _program(request, limits) as program:
            return _test(Stress(program, limits, plan), request, bar)
    except CannotStart as error:
        raise InputError(shell.start_failure(error.program, error.error)) from None
    except BuildError as error:
        streams.complain(report.build_failure(error))
        if request.as_json:
            streams.write_result(report.as_json(error.outcome, reason=error.message))
        return error.outcome


@contextmanager
def _program(request: Request, limits: Limits) -> Iterator[Program]:
    files = Files(*request.files) if request.files else None
    words = expanded(request.command[0]) if len(request.command) == 1 else []
    language = language_of(words[0]) if len(words) == 1 else None
    if not language or not os.path.isfile(words[0]) or _starts_itself(words[0]):
        yield from_command(request.command, files or STREAMS)
        return
    with ExitStack() as stack:
        with streams.working("Building"):
            build = stack.enter_context(
                built(words[0], language, limits, files=files, sanitize=True)
            )
        streams.tell(report.how_built(build))
        yield build.program


def _starts_itself(file: str) -> bool:
    with open(file, "rb") as stream:
        return sys.platform != "win32" and os.access(file, os.X_OK) and stream.read(2) == b"#!"


def _test(test: Stress, request: Request, bar: streams.Bar) -> Outcome:
    with streams.progress(bar, test.plan.cases(), test.plan.count, "Boards") as cases:
        failure = test.first_failure(cases)
    if failure is None:
        passed = report.as_json(Outcome.OK, passed=test.passed)
        streams.write_result(passed if request.as_json else report.success(test))
        if request.as_json and test.plan.left_out:
            streams.tell(report.left_out(test))
        return Outcome.OK
    try:
        with streams.working("Looking for the cause"):
            for better in test.investigate(failure):
                failure = better
    finally:  # Even Ctrl-C gets the best failure so far.
        _report_failure(test, failure, request)
    return failure.trial.outcome


def _report_failure(test: Stress, failure: Failure, request: Request) -> None:
    board, saved = failure.trial.board, None
    try:
        if request.save:
            streams.save(request.save, str(board).encode())
            saved = None if request.save == "-" else request.save
    finally:  # A failed write must not lose the board.
        if request.as_json:
            streams.write_result(report.failure_as_json(test, failure))
        else:
            streams.write_result(report.failure(test, failure, _replay(request, board, saved)))


def _replay(request: Request, board: Board, saved: str | None) -> str:
    """A command that tries this board again."""
    if saved is None and board.size > JUDGE_MAX_SIZE:  # Too long for a terminal's line.
        with tempfile.NamedTemporaryFile(prefix="knight-", suffix=".in", delete=False) as file:
            file.write(str(board).encode())
        saved = file.name
    words = [*shell.own_command(), "stress", "--boards", saved or "-"]
    if request.timeout != DEFAULT_SECONDS:
        words += ["--timeout", str(request.timeout)]
    if request.memory != DEFAULT_MEGABYTES:
        words += ["--memory", str(request.memory)]
    if request.files:
        words += ["--files", *request.files]
    feed = "" if saved else shell.join(["echo", " ".join(str(board).split())]) + " | "
    return feed + shell.join([*words, "--", *request.command])
