"""The standard streams: whole writes, and colour and progress on a terminal only."""

import errno
import io
import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return is_terminal(sys.stdout) and not plain


def width() -> int:
    """The columns that a result may take. Off a terminal, enough for any of the judge's boards."""
    if not is_terminal(sys.stdout):
        return 256
    return shutil.get_terminal_size().columns or 80  # Python 3.10 passes on a terminal's 0.


def write_result(result: str | bytes) -> None:
    """Write to standard output: all of it, now, and with LF on every system."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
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
    started, done = time.monotonic(), threading.Event()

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
