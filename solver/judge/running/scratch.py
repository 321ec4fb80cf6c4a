"""Scratch folders, which are always removed, and the error for when their disk is full."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from solver.judge.running.program import NotMarked
from solver.signals import held, released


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
