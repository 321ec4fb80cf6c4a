"""Bounded reads and safe writes."""

import errno
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from solver.signals import held, released

FileName = str | os.PathLike[str]

MAX_BYTES = 16 * 2**20
TOO_LARGE = "more than the limit of 16 MiB"
# How our sheet of marks begins, even after a spreadsheet has saved it again.
SHEET_HEADING = re.compile(
    rb"""
    (?: \xef\xbb\xbf )?                    # A byte order mark.
    (?: "?student"? [,;] "?id"? [,;] )?
    "?file"? [,;] "?score"? [,;]
    """,
    re.VERBOSE,
)


def read_stream(stream: IO[bytes]) -> bytes:
    """At most one byte past the limit: enough to tell that an endless pipe is too long."""
    return stream.read(MAX_BYTES + 1)


def read_file(file: FileName) -> bytes:
    with open(os.fspath(file), "rb") as stream:
        return read_stream(stream)


def decode(data: str | bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 as text, less its byte order mark. Bad bytes stay visible."""
    if not isinstance(data, str):
        encoding = json.detect_encoding(data)
        data = data.decode(encoding, "surrogateescape" if "8" in encoding else "replace")
    return data.lstrip("\ufeff")


def write_file(file: FileName, data: bytes) -> None:
    """Write a file so that a failure or an interruption leaves the old one whole."""
    with blame(file):
        if descriptor := standard_stream(file):
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif _gets_a_draft(file):
            _replace(Path(os.path.realpath(file)), data, like=file)
        else:
            # A FIFO or a device is written to; for a folder, open() gives the error.
            with open(file, "wb") as stream:
                stream.write(data)


def copy_file(file: FileName, copy: FileName) -> None:
    """The copy is whole or absent, and as private as the original."""
    with blame(copy):
        _replace(Path(copy), Path(file).read_bytes(), like=file)
        shutil.copystat(file, copy)


def write_new_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write all of these files or none of them, and never over one that exists."""
    with held(), ExitStack() as undo:
        for name, data in files.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            if os.path.lexists(path):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
            undo.callback(path.unlink, missing_ok=True)
            with blame(path), open(path, "xb") as stream, released():
                stream.write(data)
        undo.pop_all()


def check_writable(file: FileName) -> None:
    """A file is replaced by a draft beside it, so its folder must be writable too."""
    target = Path(os.path.realpath(file))
    places = [target, target.parent] if _gets_a_draft(file) else []
    for place in places:
        if place.exists() and not os.access(place, os.W_OK):
            number = errno.EROFS if _is_on_read_only_disk(place) else errno.EACCES
            raise OSError(number, os.strerror(number), os.fspath(file))


def _is_on_read_only_disk(place: Path) -> bool:
    return sys.platform != "win32" and bool(os.statvfs(place).f_flag & os.ST_RDONLY)


def is_replaced(file: FileName) -> bool:
    """Whether a write takes the place of a file. A device or a stream is only written to."""
    return os.path.isfile(file) and not standard_stream(file)


def _gets_a_draft(file: FileName) -> bool:
    is_new = bool(os.path.basename(file)) and not os.path.exists(file)
    return is_new or is_replaced(file)


def _replace(target: Path, data: bytes, like: FileName) -> None:
    check_writable(target)
    draft = target.with_name(f".knight-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            with suppress(FileNotFoundError):
                shutil.copymode(like, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def standard_stream(file: FileName) -> int | None:
    """Its descriptor, if it is one. /dev/stdout may lead to a file that the shell holds open."""
    return next((descriptor for descriptor in (1, 2) if same_file(file, descriptor)), None)


def same_file(file: FileName, other: FileName | int) -> bool:
    try:
        status = os.stat(file)
        # Windows gives devices and pipes no number, so they would all look alike.
        return status.st_ino != 0 and os.path.samestat(status, os.stat(other))
    except OSError:
        return False


@contextmanager
def blame(file: FileName) -> Iterator[None]:
    """Make an error name the user's file, rather than our draft or no file at all."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None
