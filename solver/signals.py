"""Every way of asking us to stop becomes one exception, so that clean-ups run.

Making a process or a folder, and removing it, must not be cut short. So we write:

    with held(), something_to_clean_up(), released():
        the_long_work()
"""

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_SECONDS_TO_CLEAN_UP = 2


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


class _Request:
    """A request to stop. We only note it while it is held, as a child would inherit a block."""

    def __init__(self) -> None:
        self.is_held = False
        self.forget()

    def forget(self) -> None:
        self.number = 0  # Of the signal, once one has come.
        self.is_due = False
        self.raised_at = -math.inf

    def receive(self, number: int, _: object) -> None:
        # Signals come in twos, as from a terminal and a parent; one must not cut the other short.
        if time.monotonic() > self.raised_at + _SECONDS_TO_CLEAN_UP:
            self.number = number
            self.is_due = True
            self.raise_if_due()

    def raise_if_due(self) -> None:
        if self.is_due and not self.is_held:
            self.is_due = False
            self.raised_at = time.monotonic()
            raise Stopped(self.number)


_request = _Request()


def held() -> AbstractContextManager[None]:
    """A stop that comes in this block is raised straight after it."""
    return _holding(True)


def released() -> AbstractContextManager[None]:
    """Within a held block, a part that may be stopped."""
    return _holding(False)


@contextmanager
def stop_on_signals() -> Iterator[None]:
    """Once a signal has come, the block ends in `Stopped`, whatever became of the first one."""
    with held():
        try:
            with _handlers(), released():
                yield
        finally:
            number = _request.number
            _request.forget()
            if number:
                raise Stopped(number)


@contextmanager
def _holding(is_held: bool) -> Iterator[None]:
    was_held = _request.is_held
    try:
        _request.is_held = is_held
        _request.raise_if_due()
        yield
    finally:
        _request.is_held = was_held
        _request.raise_if_due()


@contextmanager
def _handlers() -> Iterator[None]:
    """Signals that the process was started to ignore stay ignored."""
    usual_hook = sys.unraisablehook

    def keep_a_stop(discarded: Any) -> None:
        """Python discards what a finalizer raises, so the stop is due again."""
        if isinstance(discarded.exc_value, Stopped):
            _request.raised_at = -math.inf
            _request.is_due = True
        else:
            usual_hook(discarded)

    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            sys.unraisablehook = keep_a_stop
            undo.callback(setattr, sys, "unraisablehook", usual_hook)
            for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    usual = signal.signal(number, _request.receive)
                    undo.callback(signal.signal, number, usual)
        yield
