"""A running program's peak of resident memory, by what each system offers."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from solver.judge.running.processes import Process, all_processes

_SECONDS_BETWEEN_LISTINGS = 0.05


class Meter:
    """Waits for a process without blocking, and keeps the most bytes that it was seen to hold."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.peak = 0
        self.last_listing = time.monotonic()

    if sys.platform == "win32":

        def has_ended(self) -> bool:
            ended = self.process.poll() is not None
            self.peak = max(self.peak, self.process.job.peak_bytes())
            return ended

    else:

        def has_ended(self) -> bool:
            import resource

            if sys.platform == "linux":
                self._sample()
            pid, status, usage = os.wait4(self.process.pid, os.WNOHANG)
            if pid:
                self.process.returncode = os.waitstatus_to_exitcode(status)
                # A child inherits our own peak, so only a clearly higher one is the program's.
                if usage.ru_maxrss > 1.1 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
                    unit = 1 if sys.platform == "darwin" else 1024
                    self.peak = max(self.peak, usage.ru_maxrss * unit)
            return bool(pid)

        def _sample(self) -> None:
            """The program's own peak so far and, now and then, what all its processes hold."""
            pid = self.process.pid
            with suppress(OSError):
                if own := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
                    self.peak = max(self.peak, int(own[1]) * 1024)
            if time.monotonic() > self.last_listing + _SECONDS_BETWEEN_LISTINGS:
                pages = sum(p.resident_pages for p in all_processes() if p.session == pid)
                self.peak = max(self.peak, pages * os.sysconf("SC_PAGE_SIZE"))
                self.last_listing = time.monotonic()
