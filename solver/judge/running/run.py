"""One run of a program, within limits of time, memory and output."""

import os
import re
import shutil
import signal
import subprocess
import sys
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
from solver.judge.running.scratch import scratch_folder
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


def run(
    program: Program, given: bytes, limits: Limits, *, building: bool = False, abort: bool = False
) -> Run:
    """Run it on this input. A compiler is `building`, and all that it says is output.

    With `abort`, a program that runs out of time gets SIGABRT, so that it can say where it was.
    """
    with scratch_folder() as scratch:
        places = _prepare(program, given, Path(scratch).resolve(), building)
        ending = _execute(program, places, limits, building, abort)
        return _collect(program, places, ending)


class _Places(NamedTuple):
    """A run's files. With pipes, we could block on unread input or on a child that holds one."""

    scratch: Path
    home: Path  # For the copies of a script.
    work: Path  # The folder that it runs in.
    stdin: Path
    stdout: Path
    stderr: Path
    board: Path  # Standard input, or the file that it reads.
    result: Path  # Standard output, or the file that it writes.


class _Ending(NamedTuple):
    """What we saw of a program while it ran."""

    status: int
    overrun: FullVerdict | None
    watch: "_Watch"
    read_its_input: bool
    processor_seconds: float


def _prepare(program: Program, given: bytes, scratch: Path, building: bool) -> _Places:
    """A script may look for its files beside itself, so it lies in the folder that it runs in."""
    origin = program.origin
    home = work = scratch / "work"
    if origin and origin.carried and not building:
        for file in origin.carried:
            (home / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin.folder / file, home / file)
        work = home / origin.main.parent
    for name in program.files:
        (work / (name or "_")).parent.mkdir(parents=True, exist_ok=True)
    reads, writes = program.files
    stdin = scratch / ".in"
    stdout = scratch / ".out"
    board = work / reads if reads else stdin
    result = work / writes if writes else stdout
    stdin.touch()
    board.write_bytes(given)
    os.utime(board, (0, time.time()))  # Reading the file will bring its time of access forward.
    return _Places(scratch, home, work, stdin, stdout, scratch / ".err", board, result)


def _execute(
    program: Program, places: _Places, limits: Limits, building: bool, abort: bool
) -> _Ending:
    scratch = places.scratch
    origin = program.origin
    folder = origin.folder if origin and building else places.work
    streams = {str(places.stdout): "standard output", str(places.stderr): "standard error"}
    ours = _sizes(scratch)
    spent = _childrens_seconds()
    with (
        held(),
        open(places.stdin, "rb", buffering=0) as stdin,
        open(places.stdout, "ab") as stdout,
        open(places.stderr, "ab") as stderr,
        _confinement(program.sandbox, scratch) if program.sandbox else nullcontext() as confine,
        started(
            program.command,
            deep_stack=origin is not None,
            cwd=folder if program.runs_in_scratch else None,
            env=environment_of(program, str(scratch)),
            preexec_fn=confine,
            stdin=stdin,
            stdout=stdout,
            stderr=stdout if building else stderr,
        ) as process,
        released(),
    ):
        watch = _Watch(process, limits, scratch, ours)
        overrun = watch.wait(streams)
        if abort and overrun and overrun.kind is VerdictKind.TIME_OUT:
            process.send_signal(signal.SIGABRT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_FOR_LAST_WORDS)
        was_read = stdin.tell() > 0
        # Windows has no /dev/stdin to open afresh, and counts our own opening as an access.
        if program.files.input or sys.platform != "win32":
            was_read |= not places.board.exists() or places.board.stat().st_atime > 0
    return _Ending(process.returncode, overrun, watch, was_read, _childrens_seconds() - spent)


def _collect(program: Program, places: _Places, ending: _Ending) -> Run:
    def is_left(file: Path) -> bool:
        """We are not confined, so we must not follow a link that the program left."""
        return os.path.isfile(file) and file.resolve().is_relative_to(places.scratch)

    watch = ending.watch
    made = sorted(map(Path, watch.sizes.keys() - watch.ours.keys()))
    has_result = is_left(places.result)
    has_console = program.files.output and is_left(places.stdout)
    errors = _end_of(places.stderr) if is_left(places.stderr) else b""
    return Run(
        output=read_file(places.result) if has_result else b"",
        console=read_file(places.stdout) if has_console else b"",
        errors=as_message(program, places.home, errors),
        status=ending.status,
        overrun=ending.overrun,
        seconds=watch.seconds,
        peak_bytes=watch.meter.peak,
        read_its_input=ending.read_its_input,
        has_output_file=has_result,
        written=tuple(file.name for file in made if file.parent == places.work and file.is_file()),
        disk_was_full=watch.disk_was_full,
        processor_seconds=ending.processor_seconds,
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


class _Watch:
    """A running program's time, memory and files."""

    def __init__(
        self, process: Process, limits: Limits, scratch: Path, ours: dict[str, int]
    ) -> None:
        self.meter = Meter(process)
        self.limits = limits
        self.scratch = scratch
        self.ours = ours  # The sizes of the files that were there before it.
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
            if sum(self.sizes.values()) - sum(self.ours.values()) > MAX_BYTES:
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


def _end_of(path: Path) -> bytes:
    with open(path, "rb") as stream:
        stream.seek(max(0, path.stat().st_size - _ERRORS_KEPT))
        return stream.read(_ERRORS_KEPT)
