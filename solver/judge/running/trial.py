"""One program on one board, and the verdict. `stress` and `grade` are both made of these."""

import re
import signal
import sys
from dataclasses import dataclass, replace

from solver.board import Board
from solver.judge.running import sanitizers, stacks
from solver.judge.running.program import Program
from solver.judge.running.run import Limits, Run, run
from solver.judge.running.scratch import full_disk
from solver.problem.check import judge
from solver.problem.verdicts import FullVerdict, VerdictKind
from solver.solution import Solution, solve
from solver.wording import shorten

# Windows has no signals: a crash is an exit status.
_WINDOWS_CRASHES = {
    0xC0000005: "a bad memory access",
    0xC00000FD: "a stack overflow",
    0xC0000094: "a division by zero",
    0xC0000409: "an abort",
}
# The line that names an exception, among the lines of the stack that most languages put round it.
_EXCEPTION = re.compile(
    r"""
    ^(?=\S) .{0,200}?
    (?: Exception
      | Error\b
      | [Rr]untime[ ]error
      | Assertion
      | panic:
      | panicked
      | terminate[ ]called
      | StopIteration
    ) .*
    (?: (?<=:) \n .*            # Its message may follow a colon,
      | \n [ ]+ what\(\) .*     # or be C++'s what().
    )?
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Trial:
    solution: Solution
    run: Run
    verdict: VerdictKind
    reason: str
    faulty_line: str = ""  # As "file:line", if a sanitizer has named one.

    @property
    def board(self) -> Board:
        return self.solution.board

    @property
    def passed(self) -> bool:
        return self.verdict is VerdictKind.OK

    @property
    def printed_right(self) -> bool:
        """However it ended."""
        return judge(self.solution, self.run.output).kind is VerdictKind.OK

    @property
    def crashed(self) -> bool:
        return self.verdict is VerdictKind.CRASH

    @property
    def timed_out(self) -> bool:
        return self.verdict is VerdictKind.TIME_OUT

    @property
    def may_have_been_starved(self) -> bool:
        return self.timed_out and self.run.processor_seconds < self.run.seconds / 2


def try_board(program: Program, board: Board, limits: Limits, *, sanitize: bool = False) -> Trial:
    """With `sanitize`, a report from the program's sanitized build is a failure too."""
    solution = solve(board)
    result = run(program, str(board).encode(), limits)
    verdict = result.overrun or _verdict(program, solution, result)
    if result.disk_was_full and verdict.kind not in (VerdictKind.OK, VerdictKind.FLOOD):
        raise full_disk()
    may_sanitize = sanitize and program.sanitized and not result.overrun
    faulty_line = ""
    if may_sanitize and (found := sanitizers.finding(program, board, limits)):
        verdict = FullVerdict(VerdictKind.UNDEFINED_BEHAVIOUR, found.words)
        faulty_line = found.faulty_line
    # Trials are kept as evidence, so a flood is not.
    kept = 2**16 + 4 * board.size**2
    result = replace(result, output=result.output[:kept], console=result.console[:kept])
    return Trial(solution, result, *verdict, faulty_line)


def try_patiently(
    program: Program, board: Board, limits: Limits, *, sanitize: bool = False
) -> Trial:
    """The same, but a time-out gets a second run."""
    trial = try_board(program, board, limits, sanitize=sanitize)
    if trial.timed_out:
        return try_board(program, board, limits, sanitize=sanitize)
    return trial


def with_line(program: Program, trial: Trial, limits: Limits) -> Trial:
    """A time-out or a crash with its line, if another run can tell us. Others are unchanged."""
    if trial.crashed and ".cs:line " in trial.run.errors:
        # In optimised code, .NET puts an index out of range on the method's first line.
        plain = replace(program, environment={**program.environment, "DOTNET_JitDebuggable": "1"})
        again = try_board(plain, trial.board, limits)
        return again if again.crashed else trial
    if sys.platform == "win32" or not (trial.timed_out or (trial.crashed and program.sanitized)):
        return trial
    ending = sanitizers.where_it_stops(program, trial.board, limits, hangs=trial.timed_out)
    return replace(trial, reason=trial.reason + ending.words, faulty_line=ending.faulty_line)


def _verdict(program: Program, solution: Solution, result: Run) -> FullVerdict:
    verdict = judge(solution, result.output if result.has_output_file else None)
    is_right = verdict.kind is VerdictKind.OK
    if "java.lang.OutOfMemoryError" in result.errors and (result.status or not is_right):
        reason = "it used up the heap that fits the limit: OutOfMemoryError"
        return FullVerdict(VerdictKind.MEMORY, reason)
    if not result.status:
        return verdict
    reason = _ending(result.status)
    if exceptions := _EXCEPTION.findall(result.errors):
        reason += f": {shorten(' '.join(exceptions[-1].split()), 160)}"
    elif result.status in range(1, 256):
        reason += ", where a judge expects 0"
    reason += stacks.place(program, result.errors)
    if is_right:
        reason = f"the answer was right, but the ending was not: {reason}"
    return FullVerdict(VerdictKind.CRASH, reason)


def _ending(status: int) -> str:
    if status < 0:
        return f"killed by signal {-status} ({signal.strsignal(-status)})"
    if status in _WINDOWS_CRASHES:
        return f"{_WINDOWS_CRASHES[status]} (exit status 0x{status:X})"
    return f"exit status 0x{status:X}" if status >= 2**31 else f"exit status {status}"
