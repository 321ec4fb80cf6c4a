"""What `stress` tells the user."""

import json
import math
import re
import signal
import textwrap

from solver.console import shell
from solver.console.streams import accent
from solver.files import decode
from solver.judge.building.build import Build, BuildError
from solver.judge.running import stacks
from solver.judge.running.program import STREAMS, NotMarked, Program
from solver.judge.running.run import MEGABYTE
from solver.judge.running.trial import Trial
from solver.judge.stress import Failure, Stress
from solver.problem.cases import SMALL_SIZE
from solver.problem.verdicts import VerdictKind
from solver.wording import listed, plural, printable, shorten

_TITLES = {VerdictKind.FLOOD: "Flood of output", VerdictKind.MEMORY: "Too much memory"}
_MISSING_FILE = re.compile(r"(?i)no such file|not.?found|ENOENT|cannot find|could not find|t open")
# How a program ends, without a word, if fopen fails: by a test for it, or by the null pointer.
_UNOPENED = (1, 2, -signal.SIGSEGV, 0xC0000005)
_PROSE_WIDTH = 78
_COMPILER_LINES = 40
_ERROR_LINES = 6
_MOST_LINES = 45
LARGEST_SHOWN = 12
_NO_REPEAT = "the failure does not repeat"


def how_built(build: Build, program: Program) -> str:
    compiler = build.attempt.compiler
    others = [source.name for source in build.attempt.parts.others]
    line = f"Built as {compiler.language.name} with {compiler.tool_name} {compiler.dialect}".strip()
    if compiler.language.sanitizable:
        line += ", and with sanitizers" if program.sanitized else " (no sanitizers here)"
    if others:
        line += f"; it needs {listed(others)} beside it, but a judge takes one file"
    if program.files == STREAMS:
        return printable(f"{line}; it uses the standard streams.")
    reads, writes = program.files
    files = f"reads {reads or 'standard input'} and writes {writes or 'standard output'}"
    return printable(f"{line}; it {files}.")


def no_verdict(error: BuildError | NotMarked) -> str:
    if isinstance(error, NotMarked):
        return printable(str(error))
    lines = _first_lines(str(error).expandtabs(), _COMPILER_LINES, 400)
    return f"the build failed:\n{lines}"


def success(stress: Stress) -> str:
    seconds, size = stress.slowest
    largest = stress.largest
    megabytes = math.ceil(stress.peak_bytes / MEGABYTE)
    peak = f"; the peak memory was {megabytes:,} MB" if megabytes else ""
    lines = [
        f"Passed {plural(stress.passed, 'board')}, up to {largest} x {largest}. "
        f"The slowest took {seconds:.3f} s ({size} x {size}){peak}."
    ]
    if stress.out_of_time:
        lines.append("Stopped after a minute and every corner case; --runs sets a number instead.")
    if stress.plan.left_out:
        lines.append(left_out(stress))
    return "\n".join([*lines, ""])


def left_out(stress: Stress) -> str:
    noun = "board" if stress.plan.given else "corner case"
    return f"--runs left out {plural(stress.plan.left_out, noun)}, so it may still be wrong."


def has_room_for_grids(stress: Stress, failed: Failure) -> bool:
    size = failed.trial.board.size
    if size > LARGEST_SHOWN:
        return False
    return size <= SMALL_SIZE or failure(stress, failed, "", None).count("\n") <= _MOST_LINES


def failure(stress: Stress, failure: Failure, replay: str, board_file: str | None) -> str:
    """Given the file that holds the board, it names that instead of showing the grids."""
    trial = failure.trial
    first = failure.first
    size = trial.board.size
    run = trial.run
    title = _TITLES.get(trial.verdict, trial.verdict.value.capitalize())
    origin = printable(first.name)
    if trial.board != first.board:
        origin += f" ({first.board.size} x {first.board.size}), then on this simpler board"
    parts = [f"{accent(title)}: {printable(trial.reason)}\nFailed on {origin}.\n"]
    if not failure.repeats:
        advice = "Look for chance, timing, or a variable that is read before it is set."
        parts += [_prose(f"But {_NO_REPEAT}: a second run passed. {advice}")]
    if failure.suspicion:
        parts += [_prose(f"The program {failure.suspicion}.")]
    if failure.cause:
        parts += [
            _section(f"Likely cause ({failure.cause.name})", _prose(failure.cause.explanation))
        ]
    if failure.facts and not trial.faulty_line:
        parts += [_section("No cause is certain", _prose(failure.facts))]
    if board_file:
        board = printable(f"{size} x {size}, saved as {board_file}")
        answer = shell.on_board(["solve"], trial.board, board_file)
        output = _near_the_fault(trial)
    else:
        board = str(trial.board)
        answer = str(trial.solution)
        output = _first_lines(decode(run.output), size + 1, size + 80)
    parts += [_section("Board", board), _section("The program's output", output or "(nothing)")]
    if console := _first_lines(decode(run.console), 3, 80):
        written = printable(stress.program.files.output or "")
        parts += [_section(f"Its standard output, which is not {written}", console)]
    errors, is_end = stacks.telling_lines(stress.program, run.errors, _ERROR_LINES)
    if errors:
        title = f"{'The end' if is_end else 'Part'} of its standard error"
        parts += [_section(title, "\n".join(shorten(line, 200) for line in errors))]
    parts += [_section("For one correct answer" if board_file else "One correct answer", answer)]
    parts += [_section("Replay", replay)]
    if not failure.cause:
        first_step = "Rule out the sandbox first.\n" if failure.suspicion else ""
        parts += [_section("Next step", first_step + _next_step(stress, failure, board_file))]
    return "\n".join(parts)


def failure_as_json(stress: Stress, failure: Failure) -> str:
    trial = failure.trial
    reasons = [trial.reason]
    if not failure.repeats:
        reasons.append(_NO_REPEAT)
    if failure.suspicion:
        reasons.append(f"it {failure.suspicion}")
    return as_json(
        trial.verdict,
        reason="; ".join(reasons),
        cause=failure.cause.name if failure.cause else None,
        board=str(trial.board),
        passed=stress.passed,
    )


def as_json(verdict: VerdictKind, **facts: object) -> str:
    record = {"verdict": verdict.value, "reason": None, "cause": None, "board": None, "passed": 0}
    return json.dumps(record | facts) + "\n"


def _near_the_fault(trial: Trial) -> str:
    """A few lines of a long output, from just before the one that the reason names."""
    named = re.match(r"line (\d+)", trial.reason)
    skipped = max(int(named[1]) - 2, 0) if named else 0
    rest = decode(trial.run.output).split("\n", skipped)[-1]
    shown = _first_lines(rest, 3, 80)
    return f"[from line {skipped + 1}]\n{shown}" if skipped else shown


def _next_step(stress: Stress, failure: Failure, board_file: str | None) -> str:
    if line := failure.trial.faulty_line:
        return _prose(f"Mend {line}, where a sanitizer found the fault. Then replay this board.")
    if _may_lack_files(stress, failure):
        if stress.program.files == STREAMS:
            return "If the program reads and writes files, add: --files INPUT.TXT OUTPUT.TXT"
        return "The files' names must be the program's own, in the same case; --files sets them."
    trial = failure.trial
    then = ""
    if trial.verdict is VerdictKind.BAD_FORMAT:
        step = 'Change the program until it prints only the rows, or only "Impossible"'
    elif trial.printed_right and (trial.crashed or trial.timed_out):
        return "Run the program on this board, and see what it does after it prints the answer."
    elif trial.crashed or trial.verdict is VerdictKind.UNDEFINED_BEHAVIOUR:
        step = "Make the program print the values that it uses just before it stops"
    else:
        step = "Make the program print each cell that it reaches, with its distance"
        then = " If the distances agree, look at the test for the goal, and at the walk back."
    command = shell.on_board(["explain", "--distances"], trial.board, board_file)
    compare = "Run it on this board, and compare with what the command below shows."
    return _prose(f"{step}. {compare}{then}") + command


def _may_lack_files(stress: Stress, failure: Failure) -> bool:
    """Whether it never gives any output, and ends as a program does that cannot open a file."""
    outputs = [trial.run.output for trial in stress.survey.trials.values()]
    if any(map(bytes.strip, outputs)) or not failure.repeats:
        return False
    trial = failure.trial
    if trial.crashed and trial.run.errors.strip():
        return bool(_MISSING_FILE.search(trial.run.errors))
    # The names in a source file have been tried already.
    if stress.program.origin and stress.program.files == STREAMS:
        return False
    if trial.crashed:
        return trial.run.status in _UNOPENED
    return trial.verdict is VerdictKind.BAD_FORMAT


def _prose(text: str) -> str:
    return textwrap.fill(text, _PROSE_WIDTH, break_long_words=False, break_on_hyphens=False) + "\n"


def _section(title: str, body: str) -> str:
    return f"{title}:\n{textwrap.indent(body.rstrip(), '  ')}\n"


def _first_lines(text: str, count: int, width: int) -> str:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n", count)
    shown = [shorten(line, width) for line in lines[:count]]
    if len(lines) > count:
        shown.append("[and more]")
    return "\n".join(shown)
