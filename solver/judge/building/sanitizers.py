"""The address and undefined-behaviour sanitizers, whose reports become one line."""

import re
from dataclasses import replace

from solver.board import Board
from solver.judge.running.program import Program
from solver.judge.running.run import Limits, Run, run
from solver.problem.verdicts import Outcome, Ruling
from solver.wording import printable, shorten

# After the judge's own flags, so -O0 wins: it is the quickest to build and hides the least.
FLAGS = ("-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
# The sanitizers' own frames can overflow a stack that is enough without them.
_REPORT = re.compile(r"runtime error: (.*)|ERROR: AddressSanitizer: (?!stack-overflow)(.*)")
# They make a program this many times slower and larger, at most.
_OVERHEAD = 4


def sanitized_run(program: Program, board: Board, limits: Limits) -> Run:
    environment = {**program.environment, **_ENVIRONMENT}
    twin = replace(program, command=program.sanitized or (), environment=environment)
    roomy = Limits(limits.seconds * _OVERHEAD, limits.megabytes * _OVERHEAD)
    return run(twin, str(board).encode(), roomy)


def finding(program: Program, board: Board, limits: Limits) -> Ruling | None:
    """What the sanitizers report on this board: its kind, and the line of the user's source."""
    errors = sanitized_run(program, board, limits).errors
    report = _REPORT.search(errors)
    if not (report and program.origin):
        return None
    kind = report[1] or re.split(r" on | \(|:", report[2])[0]
    kind = re.sub(r"address 0x\w+", "an address", "a bad memory access" if kind == "SEGV" else kind)
    from_its_line = errors[errors.rfind("\n", 0, report.start()) + 1 :]
    place = re.search(rf"{re.escape(program.origin.name)}:\d+", from_its_line)
    where = f", at {printable(place[0])}" if place else ""
    return Ruling(Outcome.UNDEFINED_BEHAVIOUR, shorten(kind, 160) + where)
