"""Starting a program so that, afterwards, nothing that it started is left running."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from solver.judge.commands import start_failure


@contextmanager
def started(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A running process, which is ended with its descendants however the block is left."""
    with _exit_on_termination(), _no_orphans():
        try:
            process = subprocess.Popen(command, start_new_session=True, **options)
        except OSError as error:
            raise ValueError(start_failure(command[0], error)) from None
        try:
            yield process
        finally:
            _kill_tree(process)
            process.wait()


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # The group has already gone.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """The program has its own session and misses our signals, so they must let us clean up."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _no_orphans() -> Iterator[None]:
    """On Linux, also end the descendants that left the process group, as daemons do."""
    if sys.platform == "linux":
        _adopt_orphans()
        ours = _children()
        try:
            yield
        finally:
            while orphans := _children() - ours:
                for pid in orphans:
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
    else:
        yield


@cache
def _adopt_orphans() -> None:
    """Have descendants whose parents die become our children, where `_children` finds them."""
    with suppress(ImportError):  # A Python can be built without ctypes.
        import ctypes

        pr_set_child_subreaper = 36
        ctypes.CDLL(None).prctl(pr_set_child_subreaper, 1, 0, 0, 0)


def _children() -> set[int]:
    try:
        return set(map(int, Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()))
    except OSError:
        return set()
