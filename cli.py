"""The `knight` command: its arguments and exit codes. The work is done in `solver`.

Start-up is most of a usual run, so each command imports its own part when it is called.
"""

# IPython's %run copies a script's names over the user's, so as a script we define none.
if __name__ == "__main__":
    __import__("cli").run()  # It never returns.

import atexit
import gc
import os
import signal
import sys
import threading


def is_guest() -> bool:
    """In IPython or a notebook, the process goes on after us, and is not ours to tune or end."""
    return "IPython" in sys.modules


def is_ctrl_c_ours() -> bool:
    """Not if it is ignored, or if a host has a handler of its own."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    return is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler


# Importing networkx and searching make many objects and no garbage: collecting would be in vain.
if not is_guest():
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
# A shell's loop ends only if we die by Ctrl-C, which a container's first process cannot do.
can_die = sys.platform != "win32" and os.getpid() != 1
# An import can swallow a KeyboardInterrupt. So until the end of this file, Ctrl-C ends us at once.
# A guest makes it wait until then instead, as half an import would break its host's networkx.
heeds_ctrl_c = is_ctrl_c_ours()
waiting_signals: list[int] = []
if heeds_ctrl_c and is_guest():
    signal.signal(signal.SIGINT, lambda number, _: waiting_signals.append(number))
elif heeds_ctrl_c:
    signal.signal(signal.SIGINT, signal.SIG_DFL if can_die else lambda *_: os._exit(130))

try:  # The slow imports wait for the settings above.
    import math
    from collections.abc import Callable, Iterable, Iterator
    from contextlib import contextmanager, nullcontext
    from typing import Any

    import click
    from click.exceptions import Exit  # This fails here if a host's click.py hides click.

    import solver
    from solver.board import MAX_SIZE, MIN_SIZE
    from solver.console import names, streams
    from solver.generate import DEFAULT_DENSITY, KINDS
    from solver.judge import DEFAULT_MEGABYTES, DEFAULT_SECONDS
    from solver.problem import JUDGE_MAX_SIZE
    from solver.problem.verdicts import VerdictKind
    from solver.signals import Stopped, stop_on_signals
    from solver.wording import InputError, error_line, is_our_bug, printable
except BaseException:
    if heeds_ctrl_c:  # A host may go on without us.
        signal.signal(signal.SIGINT, signal.default_int_handler)
    raise

# The exit codes.
FAULT_FOUND = 1
BAD_INPUT = 2
CHECKER_FAILED = 3  # testlib's code, which `check` follows.
OUR_FAULT = 70
SIGNALLED = 128
INTERRUPTED = 130
CLOSED_PIPE = 141


class Knight(click.Group):
    """A group whose default command is `solve`, and which turns errors into exit codes."""

    def main(self, *args: Any, **options: Any) -> Any:
        # click would expand a program's words too. File names are expanded by their own type.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["has_separator"] = "--" in args  # click drops it.
        with exit_codes(ctx):
            # Shell completion must see the words as they were typed.
            return super().parse_args(ctx, args if ctx.resilient_parsing else self.route(args))

    def invoke(self, ctx: click.Context) -> None:
        with exit_codes(ctx), stop_on_signals():
            super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def route(self, args: list[str]) -> list[str]:
        if not args:
            return ["--help"] if streams.is_terminal(sys.stdin) else ["solve"]
        if args[0] in (*self.commands, "-h", "--help", "--version"):
            return args
        if args[0] == "help":
            return [*args[1:2], "--help"]
        names.check_not_misspelt(args[0], self.commands)
        return ["solve", *args]


@contextmanager
def exit_codes(ctx: click.Context) -> Iterator[None]:
    """The one place where an exception becomes a message and an exit code."""
    try:
        yield
    except Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        code, message = meaning(error)
        if ctx.invoked_subcommand == "check":
            # A judge would take any other code for the contestant's fault.
            streams.tell(f"FAIL {message or 'stopped'}")
            code = CHECKER_FAILED
        elif message:
            streams.complain(message)
        streams.drop_unwritable_output()
        ctx.exit(code)


def meaning(error: BaseException) -> tuple[int, str | None]:
    match error:
        case Stopped():
            return SIGNALLED + error.number, None
        case KeyboardInterrupt():
            return INTERRUPTED, None
        case BrokenPipeError():
            return CLOSED_PIPE, None
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else "knight"
            return BAD_INPUT, f"{printable(error.format_message())} (see '{command} -h')"
    if is_our_bug(error):
        return OUR_FAULT, f"internal error, not caused by your input: {printable(repr(error))}"
    return BAD_INPUT, error_line(error)


class Converted(click.ParamType):  # type: ignore[type-arg,unused-ignore]  # generic in later clicks
    """A type made of a function that raises InputError for a word that it cannot take."""

    def __init__(self, name: str, function: Callable[[str], object]) -> None:
        self.name = name
        self.function = function

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.function(value)
        except InputError as error:
            self.fail(str(error), param, ctx)


def seconds(word: str) -> float:
    number: float = click.FLOAT(word)
    if not 0 < number < math.inf:
        raise InputError(f"found {word}, expected seconds above 0")
    return number


def file_list(_: click.Context, __: click.Parameter, words: tuple[str, ...]) -> list[str]:
    return [name for word in words for name in names.expanded(word)]


def progress_bar(items: Iterable[Any], length: int, label: str) -> Any:
    if not streams.is_terminal(sys.stderr):
        return nullcontext(items)
    return click.progressbar(items, length, label, show_eta=False, show_pos=True, file=sys.stderr)


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


FILE = Converted("file", names.one_file)
OPTIONAL_FILE = Converted("file", lambda word: names.one_file(names.not_the_separator(word)))
SIZE = click.IntRange(MIN_SIZE, MAX_SIZE)
SEED = click.IntRange(min=0)

file_argument = click.argument("file", type=FILE, default="-")
files_argument = click.argument("files", metavar="[FILE]...", nargs=-1, callback=file_list)
output_option = click.option(
    "-o",
    "--output",
    type=FILE,
    default="-",
    metavar="OUT",
    help="Write to this file, not standard output.",
)
seed_option = click.option(
    "--seed", type=SEED, default=0, metavar="S", help="Varies the generated boards."
)
timeout_option = click.option(
    "--timeout",
    type=Converted("seconds", seconds),
    default=DEFAULT_SECONDS,
    help="The time for one board.",
)
memory_option = click.option(
    "--memory",
    type=click.IntRange(min=0),
    default=DEFAULT_MEGABYTES,
    metavar="MB",
    help="The most resident memory; 0 for no limit. On macOS, checked only as a run ends.",
)
sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Build and run source files with your own rights."
)


@click.group(
    "knight",
    cls=Knight,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog=example("knight board.in", "knight stress solution.cpp"),
)
@click.version_option(solver.__version__, prog_name="knight")
def main() -> None:
    """The shortest way for a knight across a board with cut cells (Eolymp 1064).

    `knight FILE` is short for `knight solve FILE`.
    """


@main.command(epilog=example("knight solve board.in", "knight solve --json tests/*.in"))
@files_argument
@click.option("--editorial", is_flag=True, help="Print the path that the editorial finds.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def solve(files: list[str], editorial: bool, as_json: bool) -> None:
    """Print the judge's output for each board.

    With no FILE, or with -, the board is read from standard input.
    """
    from solver.console.solve import print_answers

    all_read = print_answers(files or ["-"], editorial=editorial, as_json=as_json)
    sys.exit(0 if all_read else BAD_INPUT)


@main.command(epilog=example("knight explain board.in --distances"))
@file_argument
@click.option("--distances", is_flag=True, help="Add each cell's distance from the start.")
def explain(file: str, distances: bool) -> None:
    """Show the steps of a path, or why there is none."""
    from solver.console.explain import print_explanation

    print_explanation(file, distances=distances)


@main.command(epilog=example("knight draw board.in --animate -o board.svg"))
@file_argument
@output_option
@click.option("--distances", is_flag=True, help="Colour each cell by its distance from the start.")
@click.option("--all-paths", is_flag=True, help="Colour each by its share of the shortest paths.")
@click.option("--graph", is_flag=True, help="Draw the move graph on the board.")
@click.option("--animate", is_flag=True, help="Play the search, layer by layer.")
@click.option("--no-path", is_flag=True, help="Draw the puzzle without its answer.")
def draw(file: str, output: str, **choices: bool) -> None:
    """Draw the board and its path as SVG."""
    from solver.console.draw import save_picture

    if choices["distances"] and choices["all_paths"]:
        raise click.UsageError("--distances and --all-paths both colour the cells; choose one")
    save_picture(file, output, **choices)


@main.command(epilog=example("knight export board.in -o board.graphml"))
@file_argument
@output_option
def export(file: str, output: str) -> None:
    """Write the move graph as GraphML, for Gephi and others.

    An OUT that ends in .gz or .bz2 is compressed.
    """
    from solver.console.export import save_graph

    save_graph(file, output)


@main.command(epilog=example("knight check board.in output.txt"))
@click.argument("file", type=FILE, metavar="INPUT")
@click.argument("output", type=FILE)
@click.argument("answer", type=FILE, required=False)
@click.argument("report", type=FILE, required=False)
@click.option("-appes", "-APPES", "as_xml", is_flag=True, help="Write REPORT as testlib's XML.")
@click.option("--testset", expose_value=False, help="Taken, as by testlib, and ignored.")
@click.option("--group", expose_value=False, help="Taken, as by testlib, and ignored.")
def check(file: str, output: str, answer: str | None, report: str | None, as_xml: bool) -> None:
    """Judge a program's output, accepting any shortest path.

    OUTPUT may be -. ANSWER is the jury's, and is checked too. The exit codes are testlib's:
    0 ok, 1 wrong answer, 2 wrong output format, 3 a fault that is not the contestant's.
    """
    from solver.console.check import check_files

    if [file, output, answer].count("-") > 1:
        raise click.UsageError("only one file can be standard input")
    sys.exit(check_files(file, output, answer, report, as_xml=as_xml))


@main.command(epilog=example("knight validate tests/*.in"))
@files_argument
def validate(files: list[str]) -> None:
    """Check that files are exactly in the judge's format.

    That is a size from 2 to 50, the rows, LF after each line, and nothing else.
    """
    from solver.console.validate import print_faults

    unread, faulty = print_faults(files or ["-"])
    if unread:
        sys.exit(BAD_INPUT)
    sys.exit(FAULT_FOUND if faulty else 0)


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
    from solver.console.generate import save_board

    save_board(output, size, kind, density, seed)


@main.command(epilog=example("knight suite knight-tests", "knight suite knight --format kattis"))
@click.argument("folder", type=FILE, metavar="DIR")
@seed_option
@click.option(
    "--format",
    "layout",
    type=click.Choice(["plain", "kattis", "dmoj"]),
    default="plain",
    help="NAME.in and NAME.out files, or a package for that judge.",
)
def suite(folder: str, seed: int, layout: str) -> None:
    """Write a test set, or a whole problem package.

    No file is ever overwritten.
    """
    from solver.console.suite import save_suite

    save_suite(folder, seed, layout)


@main.command(
    epilog=example(
        "knight stress solution.cpp",
        "knight stress --files INPUT.TXT OUTPUT.TXT --save failed.in -- ./solution",
    )
)
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Try this many boards, not 1,000 or a minute's worth.",
)
@seed_option
@click.option(
    "--max-size",
    type=SIZE,
    default=JUDGE_MAX_SIZE,
    metavar="N",
    help="The largest generated board.",
)
@click.option(
    "--boards",
    type=OPTIONAL_FILE,
    metavar="FILE_OR_DIR",
    help="Try this board, or the .in files below this folder, instead.",
)
@timeout_option
@memory_option
@sandbox_option
@click.option(
    "--files",
    type=Converted("name", names.bare_name),
    nargs=2,
    metavar="IN OUT",
    help="The program reads IN and writes OUT.",
)
@click.option("--save", type=OPTIONAL_FILE, help="Write the failing board to this file.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.argument("command", metavar="SOURCE | -- COMMAND...", nargs=-1, required=True)
def stress(**options: Any) -> None:
    """Find a small board that a program gets wrong, and the likely cause.

    SOURCE is a file of C, C++, Python, Java, Pascal, C#, Go, Rust or JavaScript. It is built and
    run in a sandbox, where the system has one. A COMMAND runs with your own rights.
    """
    from solver.console.stress import Request, run_stress

    if options["files"] and len(set(map(os.path.normcase, options["files"]))) == 1:
        raise click.UsageError("--files: found one name twice, expected two different names")
    if options["as_json"] and options["save"] == "-":
        raise click.UsageError("--json and --save - would share standard output")
    options["has_separator"] = click.get_current_context().meta["has_separator"]
    verdict = run_stress(Request(**options), progress_bar)
    if verdict in (VerdictKind.BUILD_FAILED, VerdictKind.NOT_MARKED):
        sys.exit(BAD_INPUT)
    sys.exit(0 if verdict is VerdictKind.OK else FAULT_FOUND)


@main.command(
    epilog=example("knight grade --students download.zip -o marks.csv", "knight grade a.py b.cpp")
)
@click.argument("files", metavar="FILE_OR_DIR...", nargs=-1, required=True, callback=file_list)
@click.option(
    "--students",
    is_flag=True,
    help="Each FILE_OR_DIR is a class, as a folder or a .zip: one row for each student.",
)
@click.option(
    "--boards",
    type=OPTIONAL_FILE,
    metavar="DIR",
    help="Your own tests: each subfolder is a group, and so is each loose .in file.",
)
@timeout_option
@memory_option
@sandbox_option
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Mark this many at once, not one for each core.",
)
@click.option("-o", "--output", type=FILE, metavar="MARKS.csv", help="Write a sheet as well.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each row.")
def grade(**options: Any) -> None:
    """Build, run and mark every source file, or every student.

    The programs are built and run in a sandbox, which needs Linux 6.2 or later and libseccomp.
    """
    from solver.console.grade import Request, run_grade

    if options["as_json"] and options["output"] == "-":
        raise click.UsageError("--json and -o - would share standard output")
    sys.exit(0 if run_grade(Request(**options), progress_bar) else BAD_INPUT)


def run() -> None:
    """`main` as a script, which may die by Ctrl-C. A host such as IPython may go on after it."""
    takes_ctrl_c = can_die and is_ctrl_c_ours() and not is_guest()
    if takes_ctrl_c:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Only a command has anything to clean up.
    try:
        main(prog_name="knight")
    except SystemExit as end:
        if not (end.code == INTERRUPTED and can_die):
            raise
    finally:
        if takes_ctrl_c:
            # Python would discard a KeyboardInterrupt while it shuts down.
            atexit.register(signal.signal, signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGINT, signal.default_int_handler)
    # Left uncaught, this makes Python shut down as usual, and then die by SIGINT.
    raise silent_interrupt()


def silent_interrupt() -> KeyboardInterrupt:
    """One that prints no traceback. A host that catches it must still see its own errors."""
    stop = KeyboardInterrupt()
    usual_hook = sys.excepthook

    def show_others(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        if error is not stop:
            usual_hook(kind, error, trace)

    sys.excepthook = show_others
    return stop


if heeds_ctrl_c:
    signal.signal(signal.SIGINT, signal.default_int_handler)
if waiting_signals:
    raise KeyboardInterrupt
