"""The standard streams and "-": whole writes, and colour and a timer on a terminal only."""

import errno
import io
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TextIO

from solver.board import Board
from solver.files import blame, decode, read_file, read_stream, write_file
from solver.folders import files_below
from solver.parse import parse_named
from solver.wording import InputError, printable

# Given items, their number and a label: a context whose value is the items, counted as they go.
Progress = Callable[[Iterable[Any], int, str], AbstractContextManager[Iterable[Any]]]


def input_name(file: str) -> str:
    return "<stdin>" if file == "-" else file


def read(file: str) -> bytes:
    with blame(input_name(file)):
        if file != "-":
            return read_file(file)
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        if is_terminal(sys.stdin):
            keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            tell(f"Type or paste, then press {keys} on a new line.")
        return read_stream(sys.stdin.buffer)


def load(file: str) -> Board:
    return parse_named(read(file), input_name(file))


def load_all(name: str) -> dict[str, Board]:
    """One file's board, or those of the `.in` files below a folder."""
    if name == "-" or not os.path.isdir(name):
        return {name: load(name)}
    files = []
    for entry in files_below(name):
        if entry.children:
            skipped(entry.path, "a hidden folder")
        elif entry.name.lower().endswith(".in"):
            files.append(entry.path)
    if not files:
        raise InputError(f"{name}: found no .in files in this folder or below it")
    return {file: load(file) for file in files}


def save(output: str, data: bytes) -> None:
    if output == "-":
        write_result(data)
    else:
        write_file(output, data)


def tell(message: str) -> None:
    """Print what is not a result. If that fails, the exit code still has to be right."""
    with suppress(OSError):
        if sys.stderr is not None:
            print(message, file=sys.stderr, flush=True)


def skipped(path: str, why: str) -> None:
    tell(f"Skipped {printable(path)}: {why}")


def complain(message: str) -> None:
    tell(f"knight: {message}")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def accent(words: str) -> str:
    """In bold cyan, on a terminal that is known to obey. Windows' old console does not."""
    environment = os.environ
    obeys = sys.platform != "win32" or "WT_SESSION" in environment or "TERM_PROGRAM" in environment
    declined = environment.get("NO_COLOR") or environment.get("TERM") == "dumb"
    coloured = is_terminal(sys.stdout) and obeys and not declined
    return f"\x1b[1;36m{words}\x1b[0m" if coloured else words


def width() -> int:
    """The columns that a result may take. Off a terminal, enough for any of the judge's boards."""
    if not is_terminal(sys.stdout):
        return 256
    return shutil.get_terminal_size().columns or 80  # Python 3.10 passes on a terminal's 0.


def write_result(result: str | bytes) -> None:
    """Write to standard output: all of it, now, and with LF on every system."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    if not hasattr(sys.stdout, "buffer"):  # A notebook's takes only text.
        print(decode(result), end="", flush=True)
        return
    if isinstance(result, str):
        result = result.encode(sys.stdout.encoding, "backslashreplace")
    rest = memoryview(result)
    try:
        # An unbuffered stream may take only a part.
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        closed = sys.platform == "win32" and error.errno == errno.EINVAL
        raise OSError(errno.EPIPE if closed else error.errno, error.strerror, "<stdout>") from None


def drop_unwritable_output() -> None:
    """Forget output that cannot be written, or Python would complain of it as it exits."""
    for name in ("stdout", "stderr"):
        try:
            getattr(sys, name).flush()
        except (OSError, AttributeError):
            setattr(sys, name, io.StringIO())


@contextmanager
def working(label: str) -> Iterator[None]:
    """Count the seconds on a terminal while a block runs, once it has run for one."""
    if not is_terminal(sys.stderr):
        yield
        return
    started = time.monotonic()
    done = threading.Event()

    def tick() -> None:
        line = ""
        while not done.wait(1):
            line = f"{label}: {time.monotonic() - started:.0f} s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
