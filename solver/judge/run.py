"""One run of someone's program on one board."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from solver.board import Board
from solver.files import MAX_BYTES, read_file
from solver.judge.processes import started

_STDERR_KEPT = 4096


@dataclass(frozen=True)
class Run:
    output: bytes | None  # None if the output file was not written
    stderr_end: bytes
    status: int | None  # None if we stopped it; negative for a signal
    flooded: bool
    seconds: float


@dataclass(frozen=True)
class Program:
    """A command, and the names of its input and output files if it does not use the streams."""

    command: Sequence[str]
    files: tuple[str, str] | None = None

    def __post_init__(self) -> None:
        for name in self.files or ():
            if name in ("", ".", "..") or name != os.path.basename(name):
                raise ValueError(f"--files: found '{name}', expected a file name with no folder")
        if self.files and self.files[0] == self.files[1]:
            raise ValueError("--files: found one name twice, expected two different names")

    def run(self, board: Board, timeout: float) -> Run:
        # Files, not pipes: nothing blocks on input left unread or on a child that holds the output.
        with TemporaryDirectory(prefix="knight-", ignore_cleanup_errors=True) as scratch:
            stdin, stdout, stderr, work = (Path(scratch, n) for n in ("in", "out", "err", "work"))
            source, result = stdin, stdout
            if self.files:
                work.mkdir()
                stdin.touch()
                source, result = (work / name for name in self.files)
            source.write_bytes(str(board).encode())
            outputs = [stdout, stderr, result]
            with (
                open(stdin, "rb") as given,
                open(stdout, "ab") as out,
                open(stderr, "ab") as err,
                started(**self._placed(work), stdin=given, stdout=out, stderr=err) as process,
            ):
                began = time.monotonic()
                status = _wait(process, began + timeout, outputs)
                seconds = time.monotonic() - began
            output = read_file(result) if result.is_file() else None
            return Run(output, _end_of(stderr), status, _flooded(outputs), seconds)

    def _placed(self, work: Path) -> dict[str, Any]:
        """How to start it. With files, it runs in `work`, so its paths are made absolute."""
        if not self.files:
            return {"command": self.command}
        here, (program, *arguments) = os.getcwd(), self.command
        command = [os.path.join(here, program) if os.path.dirname(program) else program]
        for word in arguments:
            is_path = os.path.exists(word) and os.path.normpath(word) not in self.files
            command.append(os.path.join(here, word) if is_path else word)
        # `java Main` and `python -m main` name no path, but look in the user's folder.
        env = os.environ | {
            name: os.pathsep.join(filter(None, [here, os.environ.get(name)]))
            for name in ("CLASSPATH", "PYTHONPATH")
        }
        return {"command": command, "cwd": work, "env": env}


def _wait(process: subprocess.Popen[bytes], deadline: float, outputs: list[Path]) -> int | None:
    while time.monotonic() < deadline and not _flooded(outputs):
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0.005)
    return process.poll()


def _flooded(outputs: list[Path]) -> bool:
    for path in outputs:
        with suppress(FileNotFoundError):
            if path.stat().st_size > MAX_BYTES:
                return True
    return False


def _end_of(path: Path) -> bytes:
    with open(path, "rb") as stream:
        stream.seek(max(0, path.stat().st_size - _STDERR_KEPT))
        return stream.read(_STDERR_KEPT)
