"""What `stress` tells the user."""

import textwrap
from collections.abc import Callable

from solver.board import Board
from solver.files import decode
from solver.judge import DEFAULT_TIMEOUT, commands
from solver.judge.stress import Failure, Kind, Stress
from solver.wording import plural, printable, shorten


def success_report(stress: Stress) -> str:
    seconds, size = max(stress.passed)
    largest = max(size for _, size in stress.passed)
    report = (
        f"Passed {plural(len(stress.passed), 'board')}, up to {largest} x {largest}. "
        f"The slowest took {seconds:.3f} s ({size} x {size}).\n"
    )
    return report + "Stopped after a minute; --runs sets a number instead.\n" * stress.out_of_time


def failure_report(
    stress: Stress, failure: Failure, saved: str | None, accent: Callable[[str], str] = str
) -> str:
    board, run = failure.solution.board, failure.run
    output = decode(run.output or b"").replace("\r\n", "\n").rstrip("\n")
    errors = decode(run.stderr_end).expandtabs().splitlines()[-10:]
    parts = [
        f"{accent(failure.kind.value)}: {failure.reason}\nFailed on {printable(failure.origin)}.\n",
        _section("Board", str(board)),
        _section("The program's output", _beginning(output, board.size) or "(nothing)"),
    ]
    if errors:
        parts += [
            _section("The end of its standard error", "\n".join(shorten(e, 200) for e in errors))
        ]
    parts += [_section("One correct answer", str(failure.solution))]
    # A program that has passed a board, and then crashes, does use the standard streams.
    silent = not output.strip() and (failure.kind is Kind.BAD_FORMAT or not stress.passed)
    if silent and not stress.program.files:
        parts += ["If the program reads and writes files, add: --files INPUT.TXT OUTPUT.TXT\n"]
    elif silent:
        parts += ["The names given to --files must be the program's own, in the same case.\n"]
    parts += [_section("Replay", _replay(stress, board, saved))]
    return "\n".join(parts)


def _section(title: str, body: str) -> str:
    return f"{title}:\n{textwrap.indent(body.rstrip(), '  ')}\n"


def _beginning(output: str, size: int) -> str:
    """As much of an output as a right one could need, and a little more."""
    lines = output.split("\n", size + 5)
    shown = [shorten(line, size + 80) for line in lines[: size + 5]]
    return "\n".join(shown + ["[and more]"] * (len(lines) > len(shown)))


def _replay(stress: Stress, board: Board, saved: str | None) -> str:
    file = saved or "-"
    words = [*commands.own_command(), "stress", "--boards", file]
    if stress.timeout != DEFAULT_TIMEOUT:
        words += ["--timeout", str(stress.timeout)]
    if stress.program.files:
        words += ["--files", *stress.program.files]
    feed = "" if file != "-" else commands.join(["echo", " ".join(str(board).split())]) + " | "
    return feed + commands.join([*words, "--", *stress.program.command])
