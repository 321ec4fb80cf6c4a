"""Starting a program so that, afterwards, nothing that it started is left running."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

if sys.platform == "win32":
    from solver.judge.running.windows import Job

STACK_BYTES = 256 * 2**20


class CannotStart(Exception):
    def __init__(self, program: str, error: OSError) -> None:
        self.program = program
        self.error = error


class Process(subprocess.Popen[bytes]):
    """A process with what it starts: its job on Windows, and elsewhere its session."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        program, *arguments = command
        if sys.platform == "win32":
            # Windows would look beside our own Python before it looks on the PATH.
            super().__init__([shutil.which(program) or program, *arguments], **options)
            self.job = Job(self.pid)
        else:
            super().__init__([program, *arguments], start_new_session=True, **options)

    def end_all(self) -> None:
        if sys.platform == "win32":
            self.job.close()
        else:
            with suppress(ProcessLookupError, PermissionError):  # The group has already gone.
                os.killpg(self.pid, signal.SIGKILL)
        self.kill()
        self.wait()


class ProcessInfo(NamedTuple):
    """A process as Linux lists it."""

    pid: int
    parent: int
    session: int
    resident_pages: int


@contextmanager
def started(command: Sequence[str], *, deep_stack: bool, **options: Any) -> Iterator[Process]:
    """A running process, which is ended with its descendants however the block is left.

    Stops must be held as the block is entered and left.
    """
    with no_orphans():
        try:
            with _stack(deep_stack):
                process = Process(command, **options)
        except OSError as error:
            raise CannotStart(command[0], error) from None
        try:
            yield process
        finally:
            process.end_all()


@contextmanager
def no_orphans() -> Iterator[None]:
    """On Linux, also end the descendants that left the process group, as daemons do."""
    if sys.platform == "linux":
        _adopt_orphans(os.getpid())
        ours = _children()
        try:
            yield
        finally:
            # No program shares our session, so a child that does is a job of our host's.
            while orphans := _children(outside_session=os.getsid(0)) - ours:
                for pid in orphans:
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
    else:
        yield


@cache
def stack_bytes() -> int:
    """How deep a stack a program inherits from us: less than we ask, on some systems."""
    if sys.platform == "win32":
        return 2**20
    import resource

    with _stack(deep=True):
        soft, _ = resource.getrlimit(resource.RLIMIT_STACK)
    return soft if 0 <= soft < STACK_BYTES else STACK_BYTES


def all_processes() -> Iterator[ProcessInfo]:
    # Not /proc/self/task/N/children, which some kernels lack.
    with suppress(FileNotFoundError):
        for name in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
                fields = stat.read().rpartition(b")")[2].split()
                yield ProcessInfo(int(name), int(fields[1]), int(fields[3]), int(fields[21]))


@contextmanager
def _stack(deep: bool) -> Iterator[None]:
    """Raise our limit for a moment, for a child to inherit. Windows and macOS need the linker."""
    if sys.platform != "win32" and deep:
        import resource

        soft, hard = limits = resource.getrlimit(resource.RLIMIT_STACK)
        most = STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, STACK_BYTES)
        if 0 <= soft < most:
            with suppress(ValueError, OSError):  # macOS may refuse.
                resource.setrlimit(resource.RLIMIT_STACK, (most, hard))
        try:
            yield
        finally:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_STACK, limits)
    else:
        yield


@cache
def _adopt_orphans(pid: int) -> None:
    """Have descendants whose parents die become our children. A forked worker must ask again."""
    with suppress(ImportError):  # A Python can be built without ctypes.
        import ctypes

        pr_set_child_subreaper = 36
        ctypes.CDLL(None).prctl(pr_set_child_subreaper, 1, 0, 0, 0)


def _children(outside_session: int | None = None) -> set[int]:
    if sys.platform == "linux":
        with suppress(ChildProcessError):  # The quick way to learn that there are none.
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            children = (process for process in all_processes() if process.parent == os.getpid())
            return {child.pid for child in children if child.session != outside_session}
    return set()
