"""A job object: Windows' way to hold a process together with all that it starts."""

import ctypes
import sys
import time

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p
_WORD = ctypes.sizeof(ctypes.c_size_t)
# Classes of a job's information.
_PROCESS_LIST = 3
_LIMITS = 9

_KILL_ON_CLOSE = 0x2000
# Without it, Windows Error Reporting may hold a process until it counts as a time-out.
_DIE_ON_CRASH = 0x400
_RIGHTS = 0x0511  # To terminate a process, read its memory, set its quota and query it.


class Job:
    """Its processes end when it is closed, or when we end."""

    def __init__(self, pid: int) -> None:
        self.handle = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two 64-bit times.
        limits = ctypes.create_string_buffer(144 if _WORD == 8 else 112)
        ctypes.c_uint32.from_buffer(limits, 16).value = _KILL_ON_CLOSE | _DIE_ON_CRASH
        _kernel.SetInformationJobObject(self.handle, _LIMITS, limits, len(limits))
        self.members = {pid: _open(pid)}
        _kernel.AssignProcessToJobObject(self.handle, self.members[pid])

    def peak_bytes(self) -> int:
        """The sum of the peak working sets of those running, or the most of any that has ended."""
        running = self._running()
        self.members |= {pid: _open(pid) for pid in running if pid not in self.members}
        peaks = {pid: _peak_working_set(handle) for pid, handle in self.members.items()}
        return max(sum(peaks[pid] for pid in running), *peaks.values())

    def close(self) -> None:
        _kernel.TerminateJobObject(self.handle, 1)
        # Their files cannot be removed until they have gone.
        deadline = time.monotonic() + 2
        while self._running() and time.monotonic() < deadline:
            time.sleep(0.001)
        for handle in (self.handle, *self.members.values()):
            _kernel.CloseHandle(handle)

    def _running(self) -> list[int]:
        # JOBOBJECT_BASIC_PROCESS_ID_LIST: two 32-bit counts, then the ids.
        found = ctypes.create_string_buffer(8 + 256 * _WORD)
        _kernel.QueryInformationJobObject(self.handle, _PROCESS_LIST, found, len(found), None)
        count = ctypes.c_uint32.from_buffer(found, 4).value
        return list((ctypes.c_size_t * count).from_buffer(found, 8))


def _open(pid: int) -> ctypes.c_void_p:
    return ctypes.c_void_p(_kernel.OpenProcess(_RIGHTS, False, pid))


def _peak_working_set(process: ctypes.c_void_p) -> int:
    # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then eight sizes, of which this is the first.
    counters = ctypes.create_string_buffer(8 + 8 * _WORD)
    _kernel.K32GetProcessMemoryInfo(process, counters, len(counters))
    return ctypes.c_size_t.from_buffer(counters, 8).value
