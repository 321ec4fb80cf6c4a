"""Work done in several processes, which can be stopped at any moment and leave nothing behind.

The standard pools hang if a worker is killed, or cannot end one that is busy.
"""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import wait
from typing import Any, TypeVar

from solver.judge.running.processes import no_orphans
from solver.judge.running.scratch import scratch_folder
from solver.signals import held, released, stop_on_signals

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_ON_WINDOWS = 60  # It cannot wait for more than 63 things at once.
_SECONDS_BETWEEN_REQUESTS = 0.1


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Iterator[tuple[_Item, _Result | None]]:
    """Each item with its result, as they are ready. The result is None if its worker died."""
    # A fork needs no helper process, and does not import networkx again.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    waiting = iter(items)  # Each is made only when a worker is free for it.
    running: dict[Any, tuple[_Item, Any]] = {}
    with scratch_folder() as scratch, held(), no_orphans():
        try:
            with released():
                while True:
                    for item in islice(waiting, jobs - len(running)):
                        with held():  # A forked worker inherits this, until it is ready to stop.
                            reader, worker = _started(context, work, item, scratch)
                            running[reader] = item, worker
                    if not running:
                        return
                    for reader in wait(list(running)):
                        result = _received(reader)
                        item, worker = running.pop(reader)
                        worker.join()
                        yield item, result
        finally:
            _end_all([worker for _, worker in running.values()])


def _started(
    context: Any, work: Callable[[_Item], _Result], item: _Item, scratch: str
) -> tuple[Any, Any]:
    """The pipe that will bring the result, and the worker."""
    reader, writer = context.Pipe(duplex=False)
    worker = context.Process(target=_serve, args=(work, item, writer, scratch))
    worker.start()
    writer.close()
    return reader, worker


def _end_all(workers: Sequence[Any]) -> None:
    """We ask again and again, as Python forgets a signal that a child gets just after the fork."""
    while alive := [worker for worker in workers if worker.is_alive()]:
        for worker in alive:
            worker.terminate()
        alive[0].join(_SECONDS_BETWEEN_REQUESTS)


def _serve(work: Callable[[_Item], _Result], item: _Item, writer: Any, scratch: str) -> None:
    tempfile.tempdir = scratch  # The parent removes it, even if we are killed.
    with suppress(KeyboardInterrupt, BrokenPipeError), stop_on_signals():
        try:
            writer.send(work(item))
        except Exception as error:  # A fault of ours, for the parent to report.
            writer.send(RuntimeError(repr(error)))


def _received(reader: Any) -> Any:
    with reader, suppress(EOFError):
        result = reader.recv()
        if isinstance(result, RuntimeError):
            raise result
        return result
    return None
