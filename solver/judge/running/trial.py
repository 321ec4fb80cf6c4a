"""One program on one board, and the verdict. `stress` and `grade` are both made of these."""

import signal
from dataclasses import dataclass, replace

from solver.board import Board
from solver.judge.building import sanitizers
from solver.judge.running.program import Program
from solver.judge.running.run import Limits, Run, run
from solver.problem.check import judge
from solver.problem.verdicts import Outcome, Ruling
from solver.solution import Solution, solve

# Windows has no signals: a crash is an exit status.
_WINDOWS_CRASHES = {
    0xC0000005: "a bad memory access",
    0xC00000FD: "a stack overflow",
    0xC0000094: "a division by zero",
    0xC0000409: "an abort",
}


@dataclass(frozen=True)
class Trial:
    solution: Solution
    run: Run
    outcome: Outcome
    reason: str

    @property
    def board(self) -> Board:
        return self.solution.board

    @property
    def passed(self) -> bool:
        return self.outcome is Outcome.OK


def try_board(program: Program, board: Board, limits: Limits, *, sanitize: bool = False) -> Trial:
    """With `sanitize`, a report from the program's sanitized build is a failure too."""
    solution, result = solve(board), run(program, str(board).encode(), limits)
    ruling = result.overrun or _crash(result.status) or judge(solution, result.output)
    if sanitize and program.sanitized and not result.overrun:
        ruling = sanitizers.finding(program, board, limits) or ruling
    # Trials are kept as evidence, so a flood is not.
    kept = 2**16 + 4 * board.size**2
    output = result.output and result.output[:kept]
    return Trial(solution, replace(result, output=output, console=result.console[:kept]), *ruling)


def try_patiently(
    program: Program, board: Board, limits: Limits, *, sanitize: bool = False
) -> Trial:
    """The same, but a time-out gets a second run."""
    trial = try_board(program, board, limits, sanitize=sanitize)
    if trial.outcome is Outcome.TIME_OUT:
        return try_board(program, board, limits, sanitize=sanitize)
    return trial


def _crash(status: int) -> Ruling | None:
    if status < 0:
        return Ruling(Outcome.CRASH, f"killed by signal {-status} ({signal.strsignal(-status)})")
    if status in _WINDOWS_CRASHES:
        return Ruling(Outcome.CRASH, f"{_WINDOWS_CRASHES[status]} (exit status 0x{status:X})")
    if status:
        shown = f"0x{status:X}" if status >= 2**31 else status
        return Ruling(Outcome.CRASH, f"exit status {shown}, where a judge expects 0")
    return None
