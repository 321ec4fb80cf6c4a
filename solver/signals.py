"""Every way of asking us to stop becomes one exception, so that clean-ups run."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_SECONDS_TO_CLEAN_UP = 2


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def stop_on_signals() -> Iterator[None]:
    """Set up once for a process. Signals that it was started to ignore stay ignored."""
    last = -math.inf

    def stop(number: int, _: object) -> None:
        nonlocal last
        # Signals come in twos, as from a terminal and a parent; one must not cut the other short.
        if time.monotonic() > last + _SECONDS_TO_CLEAN_UP:
            last = time.monotonic()
            raise Stopped(number)

    allowed = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _NAMES if allowed and hasattr(signal, name)]
    usual = (signal.SIG_DFL, signal.default_int_handler)
    before = {n: signal.signal(n, stop) for n in numbers if signal.getsignal(n) in usual}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
