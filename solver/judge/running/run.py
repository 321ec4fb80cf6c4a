"""One run of a program, within limits of time, memory and output."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from solver.files import MAX_BYTES, TOO_LARGE, read_file
from solver.judge.running.environment import environment_of
from solver.judge.running.kernel import Failure
from solver.judge.running.memory import Meter
from solver.judge.running.processes import CannotStart, Process, started
from solver.judge.running.program import NotMarked, Program
from solver.judge.running.sandbox import WAY_OUT, Sandbox
from solver.problem.verdicts import FullVerdict, VerdictKind
from solver.signals import held, released
from solver.wording import shorten

MEGABYTE = 2**20
_ERRORS_KEPT = 2**16  # A sanitizer's report must fit.
_SHORTEST_PAUSE = 0.0002
_LONGEST_PAUSE = 0.005
_BLOCK = 4096  # The least that a file takes, so that endless empty ones are a flood too.
_LEAST_FREE = 2**16
_SECONDS_FOR_LAST_WORDS = 10
_LOCALE_ENCODING = (
    ("mbcs", "replace")
    if sys.platform == "win32"
    else (sys.getfilesystemencoding(), "surrogateescape")
)


class Limits(NamedTuple):
    seconds: float
    megabytes: int  # 0 for no limit.


@dataclass(frozen=True)
class Run:
    output: bytes
    console: bytes  # What went to standard output, if the output is a file.
    errors: str  # The end of standard error.
    status: int  # Negative for a signal.
    overrun: FullVerdict | None  # The limit that it passed.
    seconds: float
    peak_bytes: int
    read_its_input: bool = True
    has_output_file: bool = True
    written: tuple[str, ...] = ()  # The files that it made where it ran.
    disk_was_full: bool = False
    processor_seconds: float = 0.0  # Windows does not count them.

    @property
    def said(self) -> str:
        return b"\n".join([self.output, self.console, b""]).decode(errors="replace") + self.errors


@contextmanager
def scratch_folder() -> Iterator[str]:
    try:
        with (
            held(),
            tempfile.TemporaryDirectory(prefix="knight-", ignore_cleanup_errors=True) as folder,
            released(),
        ):
            yield folder
    except OSError as error:
        is_ours = error.filename is None or str(error.filename).startswith(tempfile.gettempdir())
        if is_out_of_space(error) and is_ours:
            raise full_disk() from None
        raise


def is_out_of_space(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def full_disk() -> NotMarked:
    return NotMarked("the scratch disk is full; free some space, or set TMPDIR to another disk")


def run(
    program: Program, given: bytes, limits: Limits, *, building: bool = False, abort: bool = False
) -> Run:
    """Run it on this input. A compiler is `building`, and all that it says is output.

    With `abort`, a program that runs out of time gets SIGABRT, so that it can say where it was.
    """
    # Files, not pipes: nothing blocks on input left unread or on a child that holds the output.
    with scratch_folder() as name:
        scratch = Path(name).resolve()
        origin = program.origin
        stdin, stdout, stderr, home = (scratch / n for n in (".in", ".out", ".err", "work"))
        work = _prepared(program, home, building)
        reads, writes = program.files
        board = work / reads if reads else stdin
        result = work / writes if writes else stdout
        stdin.touch()
        board.write_bytes(given)
        os.utime(board, (0, time.time()))  # Reading the file will bring its time of access forward.
        before = _sizes(scratch)
        spent = _childrens_seconds()
        folder = origin.folder if origin and building else work
        with (
            held(),
            open(stdin, "rb", buffering=0) as given_stream,
            open(stdout, "ab") as out,
            open(stderr, "ab") as err,
            _confinement(program.sandbox, scratch) if program.sandbox else nullcontext() as confine,
            started(
                program.command,
                deep_stack=origin is not None,
                cwd=folder if program.runs_in_scratch else None,
                env=environment_of(program, str(scratch)),
                preexec_fn=confine,
                stdin=given_stream,
                stdout=out,
                stderr=out if building else err,
            ) as process,
            released(),
        ):
            watch = _Watch(process, limits, scratch, sum(before.values()))
            overrun = watch.wait({str(stdout): "standard output", str(stderr): "standard error"})
            if abort and overrun and overrun.kind is VerdictKind.TIME_OUT:
                process.send_signal(signal.SIGABRT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_FOR_LAST_WORDS)
            was_read = given_stream.tell() > 0
            # Windows has no /dev/stdin to open afresh, and counts our own opening as an access.
            if reads or sys.platform != "win32":
                was_read |= not board.exists() or board.stat().st_atime > 0
        made = sorted(map(Path, watch.sizes.keys() - before.keys()))
        # We are not confined, so we must not follow a link that the program left.
        left = {f for f in (result, stdout, stderr) if _is_file_within(f, scratch)}
        return Run(
            output=read_file(result) if result in left else b"",
            console=read_file(stdout) if writes and stdout in left else b"",
            errors=as_message(program, home, _end_of(stderr)) if stderr in left else "",
            status=process.returncode,
            overrun=overrun,
            seconds=watch.seconds,
            peak_bytes=watch.meter.peak,
            read_its_input=was_read,
            has_output_file=result in left,
            written=tuple(file.name for file in made if file.parent == work and file.is_file()),
            disk_was_full=watch.disk_was_full,
            processor_seconds=_childrens_seconds() - spent,
        )


def as_message(program: Program, home: Path, data: bytes) -> str:
    """What a program or a compiler said, with the user's names for the source files, not ours."""
    text = data.decode(*_LOCALE_ENCODING)
    origin = program.origin
    if origin is None or not text:
        return text
    folders = [f"{folder}{os.sep}" for folder in (origin.folder, home)]
    names = {f + copy: name for f in folders for copy, name in origin.names.items()}
    main = origin.names[str(origin.main)]
    names |= {origin.main.name: main, f"./{origin.main.name}": main} | dict.fromkeys(folders, "")
    ours = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{ours})", lambda match: names[match[0]], text)


@contextmanager
def _confinement(sandbox: Sandbox, scratch: Path) -> Iterator[Callable[[], None]]:
    try:
        with sandbox.confinement(str(scratch)) as confine:
            yield confine
    except Failure as step:
        raise NotMarked(f"setting up the sandbox failed ({step}); {WAY_OUT}") from None
    except subprocess.SubprocessError:  # In the child, which cannot tell us more.
        raise NotMarked(f"a step in setting up the sandbox failed; {WAY_OUT}") from None
    except CannotStart as error:
        could_start_outside = shutil.which(error.program)
        if not (isinstance(error.error, PermissionError) and could_start_outside):
            raise
        raise NotMarked(f"{error.program} may not start in the sandbox; {WAY_OUT}") from None


def _prepared(program: Program, home: Path, building: bool) -> Path:
    """The folder to run it in. A script may look for its files beside itself, so it lies there."""
    work = home
    origin = program.origin
    if origin and origin.carried and not building:
        for file in origin.carried:
            (home / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin.folder / file, home / file)
        work = home / origin.main.parent
    for name in program.files:
        (work / (name or "_")).parent.mkdir(parents=True, exist_ok=True)
    return work


class _Watch:
    """A running program's time, memory and files."""

    def __init__(self, process: Process, limits: Limits, scratch: Path, ours: int) -> None:
        self.meter = Meter(process)
        self.limits = limits
        self.scratch = scratch
        self.ours = ours
        self.seconds = 0.0
        self.disk_was_full = False
        self.sizes: dict[str, int] = {}

    def wait(self, streams: Mapping[str, str]) -> FullVerdict | None:
        """Until the program ends or passes a limit."""
        began = time.monotonic()
        limits = self.limits
        while True:
            ended = self.meter.has_ended()
            self.seconds = time.monotonic() - began
            self.sizes = _sizes(self.scratch)
            if sum(self.sizes.values()) - self.ours > MAX_BYTES:
                largest = max(self.sizes, key=self.sizes.__getitem__)
                name = streams.get(largest, shorten(os.path.basename(largest)))
                where = name if self.sizes[largest] > MAX_BYTES / 2 else "its files"
                return FullVerdict(VerdictKind.FLOOD, f"the program wrote {TOO_LARGE} to {where}")
            disk = shutil.disk_usage(self.scratch)
            self.disk_was_full |= disk.free < _LEAST_FREE < disk.total
            if 0 < limits.megabytes * MEGABYTE < self.meter.peak:
                reason = f"it took more than the limit of {limits.megabytes:,} MB"
                return FullVerdict(VerdictKind.MEMORY, reason)
            if ended:
                return None
            if self.seconds > limits.seconds:
                reason = f"still running after {limits.seconds:g} s"
                return FullVerdict(VerdictKind.TIME_OUT, reason)
            time.sleep(min(max(self.seconds / 10, _SHORTEST_PAUSE), _LONGEST_PAUSE))


def _sizes(top: Path) -> dict[str, int]:
    sizes = {}
    for folder, folders, files in os.walk(top):
        for path in (os.path.join(folder, name) for name in folders + files):
            with suppress(OSError):
                sizes[path] = max(os.lstat(path).st_size, _BLOCK)
    return sizes


def _childrens_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _is_file_within(file: Path, folder: Path) -> bool:
    return os.path.isfile(file) and file.resolve().is_relative_to(folder)


def _end_of(path: Path) -> bytes:
    with open(path, "rb") as stream:
        stream.seek(max(0, path.stat().st_size - _ERRORS_KEPT))
        return stream.read(_ERRORS_KEPT)
