"""The `knight` command: arguments, printing and exit codes. The work is done in `solver`."""

import difflib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

try:
    import click

    import solver
    from solver import files, terminal
    from solver.formats import graphml, jsonl, text
    from solver.formats.cells import check_shown_size
    from solver.formats.names import check_suffix
    from solver.parse import parse_named
    from solver.terminal import working, write_result
    from solver.wording import error_line, printable
except KeyboardInterrupt:  # Importing networkx is most of a usual run.
    sys.exit(130)

FAULT_FOUND, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141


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
        code = report(error)
        terminal.drop_unwritable_output()
        ctx.exit(code)


def report(error: BaseException) -> int:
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


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


file_argument = click.argument("file", default="-")
output_option = click.option(
    "-o", "--output", default="-", metavar="OUT", help="Write to this file, not standard output."
)


@click.group(
    "knight",
    cls=Knight,
    context_settings={"help_option_names": ["-h", "--help"]},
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
            code = report(error)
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


if __name__ == "__main__":
    main(prog_name="knight")
