"""One run of a program, within limits of time, memory and output."""

import os
import re
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from solver.files import MAX_BYTES, TOO_LARGE, read_file
from solver.judge.running.memory import Meter
from solver.judge.running.processes import started
from solver.judge.running.program import Program
from solver.problem.verdicts import Outcome, Ruling

MEGABYTE = 2**20
_ERRORS_KEPT = 2**16  # A sanitizer's report must fit.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0002, 0.005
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
    output: bytes | None  # None if the output file was not written.
    console: bytes  # What went to standard output, if the output is a file.
    errors: str  # The end of standard error.
    status: int  # Negative for a signal.
    overrun: Ruling | None  # The limit that it passed.
    seconds: float
    peak_bytes: int


def scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="knight-", ignore_cleanup_errors=True)


def run(program: Program, given: bytes, limits: Limits, *, building: Path | None = None) -> Run:
    """Run it on this input. A compiler runs where it is `building`, and all it says is output."""
    # Files, not pipes: nothing blocks on input left unread or on a child that holds the output.
    with scratch_folder() as scratch:
        stdin, stdout, stderr, work = (Path(scratch, n) for n in ("in", "out", "err", "work"))
        work.mkdir()
        stdin.touch()
        reads, writes = program.files
        (work / reads if reads else stdin).write_bytes(given)
        result = work / writes if writes else stdout
        outputs = {result: writes or "", stdout: "standard output", stderr: "standard error"}
        with (
            open(stdin, "rb") as given_stream,
            open(stdout, "ab") as out,
            open(stderr, "ab") as err,
            started(
                program.command,
                deep_stack=program.origin is not None,
                cwd=building or (work if program.runs_in_scratch else None),
                env=os.environ | dict(program.environment),
                stdin=given_stream,
                stdout=out,
                stderr=out if building else err,
            ) as process,
        ):
            began, meter = time.monotonic(), Meter(process)
            overrun = _watch(meter, began, limits, outputs)
            seconds = time.monotonic() - began
        return Run(
            output=read_file(result) if result.is_file() else None,
            console=read_file(stdout) if writes else b"",
            errors=as_message(program, _end_of(stderr)),
            status=process.returncode,
            overrun=overrun,
            seconds=seconds,
            peak_bytes=meter.peak,
        )


def as_message(program: Program, data: bytes) -> str:
    """What a program or a compiler said, with the user's name for the source file, not ours."""
    text = data.decode(*_LOCALE_ENCODING)
    if program.origin is None:
        return text
    name, copy = program.origin
    ours = rf"(?:{re.escape(f'{copy.parent}{os.sep}')}|\./|\b){re.escape(copy.name)}"
    return re.sub(ours, lambda _: name, text)


def _watch(
    meter: Meter, began: float, limits: Limits, outputs: Mapping[Path, str]
) -> Ruling | None:
    """Wait until the program ends or passes a limit."""
    while True:
        ended = meter.has_ended()
        elapsed = time.monotonic() - began
        for path, name in outputs.items():
            with suppress(FileNotFoundError):
                if path.stat().st_size > MAX_BYTES:
                    return Ruling(Outcome.FLOOD, f"the program wrote {TOO_LARGE} to {name}")
        if 0 < limits.megabytes * MEGABYTE < meter.peak:
            return Ruling(Outcome.MEMORY, f"it took more than the limit of {limits.megabytes:,} MB")
        if ended:
            return None
        if elapsed > limits.seconds:
            return Ruling(Outcome.TIME_OUT, f"still running after {limits.seconds:g} s")
        time.sleep(min(max(elapsed / 10, _SHORTEST_PAUSE), _LONGEST_PAUSE))


def _end_of(path: Path) -> bytes:
    with open(path, "rb") as stream:
        stream.seek(max(0, path.stat().st_size - _ERRORS_KEPT))
        return stream.read(_ERRORS_KEPT)
