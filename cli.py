"""The `knight` command: arguments, printing and exit codes. The work is done in `solver`."""

import difflib
import math
import os
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

try:
    import click

    import solver
    from solver import files, terminal
    from solver.board import MAX_SIZE, MIN_SIZE
    from solver.formats import graphml, jsonl, text
    from solver.formats.cells import check_shown_size
    from solver.formats.names import check_suffix
    from solver.generate import DEFAULT_DENSITY, KINDS
    from solver.judge import DEFAULT_RUNS, DEFAULT_SECONDS, DEFAULT_TIMEOUT, cases
    from solver.judge.check import BadFormat, judge_for_jury
    from solver.judge.suite import suite_table, write_suite
    from solver.judge.validate import JUDGE_MAX_SIZE, first_fault
    from solver.parse import parse_named
    from solver.terminal import working, write_result
    from solver.wording import error_line, printable
except KeyboardInterrupt:  # Importing networkx is most of a usual run.
    sys.exit(130)

FAULT_FOUND, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141
# The exit codes of testlib, which `check` follows.
WRONG_ANSWER, WRONG_FORMAT, CHECKER_FAILED = 1, 2, 3


class Knight(click.Group):
    """A group whose default command is `solve`, and which turns errors into exit codes."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exit_codes(ctx):
            # Shell completion must see the words as they were typed.
            return super().parse_args(ctx, args if ctx.resilient_parsing else self.route(args))

    def invoke(self, ctx: click.Context) -> None:
        with exit_codes(ctx):
            super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def route(self, args: list[str]) -> list[str]:
        if not args:
            return ["--help"] if terminal.is_terminal(sys.stdin) else ["solve"]
        word = args[0]
        if word in (*self.commands, "-h", "--help", "--version"):
            return args
        if word.isalpha() and not os.path.exists(word):
            for guess in difflib.get_close_matches(word.lower(), self.commands, 1, cutoff=0.7):
                raise ValueError(f"no command or file '{word}'; did you mean 'knight {guess}'?")
        return ["solve", *args]


@contextmanager
def exit_codes(ctx: click.Context) -> Iterator[None]:
    """The one place where an exception becomes a message and an exit code."""
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        if ctx.invoked_subcommand == "check":
            # A judge would take any other code for the contestant's fault.
            tell(f"FAIL {describe(error)}")
            code = CHECKER_FAILED
        else:
            code = complain(error)
        terminal.drop_unwritable_output()
        ctx.exit(code)


def complain(error: BaseException) -> int:
    """Tell the user of an error, and return its exit code."""
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    tell(f"knight: {describe(error)}")
    return BAD_INPUT


def describe(error: BaseException) -> str:
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else "knight"
        return f"{printable(error.format_message())} (see '{command} -h')"
    if isinstance(error, ValueError | OSError | MemoryError):
        return error_line(error)
    return f"stopped by {printable(repr(error))}"


def tell(message: str) -> None:
    """Print what is not a result. If that fails, the exit code still has to be right."""
    with suppress(OSError):
        click.echo(message, err=True)


def read(file: str) -> bytes:
    if file == "-" and terminal.is_terminal(sys.stdin):
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        tell(f"Type or paste, then press {keys} on a new line.")
    return files.read_input(file)


def load(file: str) -> solver.Board:
    return parse_named(read(file), files.input_name(file))


def load_to_show(file: str, output: str, suffix: str) -> solver.Board:
    """The board for `draw` or `export`, with every refusal made before the work begins."""
    check_suffix(output, suffix)
    files.protect_inputs(output, [file])
    board = load(file)
    check_shown_size(board)
    return board


def save(output: str, data: bytes) -> None:
    if output == "-":
        write_result(data)
    else:
        files.write_file(output, data)


def accent(words: str) -> str:
    return click.style(words, fg="cyan", bold=True) if terminal.wants_colour() else words


@contextmanager
def progress(queue: Iterable[cases.Case], length: int) -> Iterator[Iterable[cases.Case]]:
    if terminal.is_terminal(sys.stderr):
        with click.progressbar(
            queue, length, "Boards", show_eta=False, show_pos=True, file=sys.stderr
        ) as bar:
            yield bar
    else:
        yield queue


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


file_argument = click.argument("file", default="-")
output_option = click.option(
    "-o", "--output", default="-", metavar="OUT", help="Write to this file, not standard output."
)
SIZE, SEED = click.IntRange(MIN_SIZE, MAX_SIZE), click.IntRange(min=0)


@click.group(
    "knight",
    cls=Knight,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog=example("knight board.in", "knight stress -- python3 solution.py"),
)
@click.version_option(solver.__version__, prog_name="knight")
def main() -> None:
    """The shortest way for a knight across a board with cut cells (Eolymp 1064).

    `knight FILE` is short for `knight solve FILE`.
    """


@main.command(epilog=example("knight solve board.in", "knight solve --json tests/*.in"))
@click.argument("names", metavar="[FILE]...", nargs=-1)
@click.option("--editorial", is_flag=True, help="Print the path that the editorial finds.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def solve(names: tuple[str, ...], editorial: bool, as_json: bool) -> None:
    """Print the judge's output for each board.

    With no FILE, or with -, the board is read from standard input.
    """
    code, gap = 0, ""
    for name in names or ["-"]:
        try:
            board = load(name)
        except (solver.BoardError, OSError) as error:
            code = complain(error)
            if as_json:
                write_result(jsonl.failure_line(name, error_line(error)))
            continue
        with working("Solving"):
            solution = solver.solve(board, editorial=editorial)
        if as_json:
            write_result(jsonl.solution_line(name, solution))
        elif len(names) > 1:
            write_result(f"{gap}==> {printable(files.input_name(name))} <==\n{solution}")
            gap = "\n"
        else:
            write_result(str(solution))
    sys.exit(code)


@main.command(epilog=example("knight explain board.in --distances"))
@file_argument
@click.option("--distances", is_flag=True, help="Add each cell's distance from the start.")
def explain(file: str, distances: bool) -> None:
    """Show the steps of a path, or why there is none."""
    board = load(file)
    with working("Solving"):
        solution = solver.solve(board)
        result = text.explanation(
            solution, distances=distances, width=terminal.width(), accent=accent
        )
    write_result(result)


@main.command(epilog=example("knight draw board.in -o board.svg"))
@file_argument
@output_option
@click.option("--distances", is_flag=True, help="Colour each cell by its distance from the start.")
@click.option("--no-path", is_flag=True, help="Draw the puzzle without its answer.")
def draw(file: str, output: str, distances: bool, no_path: bool) -> None:
    """Draw the board and its path as SVG."""
    board = load_to_show(file, output, ".svg")
    with working("Drawing"):
        solution = solver.solve(board)
        values = solution.distances if distances else None
        picture = solver.to_svg(board if no_path else solution, values=values)
    save(output, picture.encode())


@main.command(epilog=example("knight export board.in -o board.graphml"))
@file_argument
@output_option
def export(file: str, output: str) -> None:
    """Write the move graph as GraphML, for Gephi and others."""
    board = load_to_show(file, output, ".graphml")
    with working("Exporting"):
        document = graphml.to_graphml(board)
    save(output, document)


@main.command(
    epilog=example(
        "knight check board.in output.txt", "./solution < board.in | knight check board.in -"
    )
)
@click.argument("file", metavar="INPUT")
@click.argument("output")
@click.argument("answer", required=False)
def check(file: str, output: str, answer: str | None) -> None:
    """Judge a program's output, accepting any shortest path.

    OUTPUT may be -. ANSWER is the jury's, and is checked too. The exit codes are testlib's:
    0 ok, 1 wrong answer, 2 wrong output format, 3 a fault that is not the contestant's.
    """
    if [file, output, answer].count("-") > 1:
        raise click.UsageError("only one file can be standard input")
    board = load(file)
    try:
        given = read(output)
    except FileNotFoundError:
        given = None
    jury = None if answer is None else read(answer)
    with working("Checking"):
        verdict = judge_for_jury(board, given, jury)
    if verdict.ok:
        code, prefix = 0, "ok"
    elif isinstance(verdict, BadFormat):
        code, prefix = WRONG_FORMAT, "wrong output format"
    else:
        code, prefix = WRONG_ANSWER, "wrong answer"
    tell(f"{prefix} {verdict.reason}")
    sys.exit(code)


@main.command(epilog=example("knight validate tests/*.in"))
@click.argument("names", metavar="[FILE]...", nargs=-1)
def validate(names: tuple[str, ...]) -> None:
    """Check that files are exactly in the judge's format.

    That is a size from 2 to 50, the rows, LF after each line, and nothing else.
    """
    code = 0
    for name in names or ["-"]:
        try:
            fault = first_fault(read(name), files.input_name(name))
        except OSError as error:
            code = complain(error)
            continue
        write_result(f"{fault}\n" if fault else f"{printable(files.input_name(name))}: ok\n")
        code = max(code, FAULT_FOUND if fault else 0)
    sys.exit(code)


@main.command(epilog=example("knight generate --size 50 --kind maze --seed 1 -o maze.in"))
@output_option
@click.option("--size", type=SIZE, default=8, metavar="N", help="The board's side.")
@click.option("--kind", type=click.Choice(KINDS), default="random", help="What to make.")
@click.option(
    "--density",
    default=DEFAULT_DENSITY,
    metavar="P",
    help="The chance of a cut, on random and impossible boards.",
)
@click.option("--seed", type=SEED, metavar="S", help="The same seed gives the same board.")
def generate(output: str, size: int, kind: str, density: float, seed: int | None) -> None:
    """Make a board.

    With no seed, one is chosen and printed to standard error.
    """
    chosen = random.randrange(10**9) if seed is None else seed
    with working("Generating"):
        board = solver.generate_board(size, kind=kind, density=density, seed=chosen)
    save(output, str(board).encode())
    if seed is None:
        tell(f"seed: {chosen}")


@main.command(epilog=example("knight suite knight-tests"))
@click.argument("folder", metavar="DIR")
@click.option("--seed", type=SEED, default=0, metavar="S", help="Varies the generated boards.")
def suite(folder: str, seed: int) -> None:
    """Write a test set of NAME.in and NAME.out files.

    No file is ever overwritten.
    """
    write_result(suite_table(write_suite(Path(folder), seed)))


@main.command(
    epilog=example(
        "knight stress -- python3 solution.py",
        "knight stress --files INPUT.TXT OUTPUT.TXT --save failed.in -- ./solution",
    )
)
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Try this many boards, not 1,000 or a minute's worth.",
)
@click.option("--seed", type=SEED, default=0, metavar="S", help="Varies the generated boards.")
@click.option(
    "--max-size",
    type=SIZE,
    default=JUDGE_MAX_SIZE,
    metavar="N",
    help="The largest generated board.",
)
@click.option(
    "--boards", metavar="FILE_OR_DIR", help="Try this board, or a folder's .in files, instead."
)
@click.option(
    "--timeout", default=DEFAULT_TIMEOUT, metavar="SECONDS", help="The time for one board."
)
@click.option(
    "--files", "io_files", nargs=2, metavar="IN OUT", help="The program reads IN and writes OUT."
)
@click.option("--save", "saved", metavar="FILE", help="Write the failing board to this file.")
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
def stress(
    runs: int | None,
    seed: int,
    max_size: int,
    boards: str | None,
    timeout: float,
    io_files: tuple[str, str] | None,
    saved: str | None,
    command: tuple[str, ...],
) -> None:
    """Find a small board that a program gets wrong.

    COMMAND runs once for each board, with your own rights and in no sandbox.
    """
    # Imported here, as they would add a twentieth to the start-up of every other command.
    from solver.judge import report
    from solver.judge.run import Program
    from solver.judge.stress import Stress

    test = Stress(Program(command, io_files), timeout)
    names = [] if boards is None else cases.board_files(boards)
    if saved:
        files.protect_inputs(saved, [*names, *command])
    given = [(files.input_name(name), load(name)) for name in names]
    count = len(given[:runs]) or min(runs or DEFAULT_RUNS, sys.maxsize)
    with progress(islice(given or cases.generated_cases(seed, max_size), count), count) as queue:
        failure = test.first_failure(queue, math.inf if given or runs else DEFAULT_SECONDS)
    if failure is None:
        write_result(report.success_report(test))
        return
    with working("Shrinking"):
        failure = test.minimise(failure, None if given else seed)
    written = None
    try:
        if saved:
            save(saved, str(failure.solution.board).encode())
            written = saved
    finally:  # A failed write must not lose the board.
        write_result(report.failure_report(test, failure, written, accent))
    sys.exit(FAULT_FOUND)


if __name__ == "__main__":
    main(prog_name="knight")
