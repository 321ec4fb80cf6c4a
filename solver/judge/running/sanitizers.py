"""The address and undefined-behaviour sanitizers, whose reports become one line.

When they are aborted, they and Python also say where a program was, which places a hang or a crash.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from solver.board import Board
from solver.judge.running.program import Program
from solver.judge.running.run import Limits, Run, run
from solver.judge.running.stacks import own_line, place
from solver.wording import shorten

# After the judge's own flags, so -O0 wins: it is the quickest to build and hides the least.
FLAGS = (
    *("-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    "-D_GLIBCXX_ASSERTIONS",  # They see an empty container, and an index within spare capacity.
)
_ENVIRONMENT = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    "PYTHONFAULTHANDLER": "1",
}
# The sanitizers' own frames can overflow a stack that is enough without them.
_REPORT = re.compile(
    r"runtime error: (.*)"  # The sanitizer of undefined behaviour.
    r"|ERROR: AddressSanitizer: (?!stack-overflow|ABRT)(.*)"
    r"|/c\+\+/.*: Assertion '(.*)' failed"  # The C++ library.
)
_ASSERTIONS = {
    r"!.*empty\(\)": "use of an empty container",
    r"__\w+ <=? .*": "an index out of range",
}
# They make a program this many times slower and larger, at most.
_OVERHEAD = 4


class Finding(NamedTuple):
    words: str
    faulty_line: str = ""  # The user's own, if a sanitizer found a fault on it.


def can_start(program: Program, board: Board, limits: Limits) -> bool:
    """They fail at the start under a limit on address space, for one."""
    errors = _sanitized_run(program, board, Limits(0.25, limits.megabytes)).errors
    return not re.search("ReserveShadowMemoryRange|Shadow memory range|failed to allocate", errors)


def finding(program: Program, board: Board, limits: Limits) -> Finding | None:
    return _reported(program, _sanitized_run(program, board, limits).errors)


def where_it_stops(program: Program, board: Board, limits: Limits, *, hangs: bool) -> Finding:
    """Where a program crashes or runs out of time, as the end of a sentence, or else nothing."""
    if not (program.sanitized or (program.origin and program.origin.main.suffix == ".py")):
        return Finding("")
    environment = {**program.environment, **_ENVIRONMENT}
    twin = replace(program, command=program.sanitized or program.command, environment=environment)
    done = run(twin, str(board).encode(), limits._replace(megabytes=0), abort=hangs)
    if report := _reported(program, done.errors):
        return report._replace(words=f"; a sanitizer stops it sooner: {report.words}")
    stack = re.search(r"(?s)(?:ERROR: AddressSanitizer|Fatal Python error: Aborted).*", done.errors)
    return Finding(place(program, stack[0]) if stack else "")


def _reported(program: Program, errors: str) -> Finding | None:
    """The kind of fault that the sanitizers found, if any, and the line of the user's source."""
    report = _REPORT.search(errors)
    if not report:
        return None
    if check := report[3]:
        known = (words for pattern, words in _ASSERTIONS.items() if re.fullmatch(pattern, check))
        kind = next(known, f"the library's check '{check}' failed")
    else:
        kind = report[1] or re.split(r" on | \(|:", report[2])[0]
    kind = re.sub(r"address 0x\w+", "an address", "a bad memory access" if kind == "SEGV" else kind)
    from_its_line = errors[errors.rfind("\n", 0, report.start()) + 1 :]
    words = shorten(kind, 160) + place(program, from_its_line)
    return Finding(words, own_line(program, from_its_line))


def _sanitized_run(program: Program, board: Board, limits: Limits) -> Run:
    environment = {**program.environment, **_ENVIRONMENT}
    twin = replace(program, command=program.sanitized or (), environment=environment)
    roomy = Limits(limits.seconds * _OVERHEAD, limits.megabytes * _OVERHEAD)
    return run(twin, str(board).encode(), roomy)
