"""The calls to Linux that confine a process. `sandbox.py` says what they allow."""

import errno
import os
import struct
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

with suppress(ImportError):  # A Python can be built without it.
    import ctypes

# Landlock's rights over a folder and all below it, as of version 3.
LIST, READ, WRITE = 0b1000, 0b1101, 2**15 - 1
_RIGHTS_OF_A_FILE = 0b111 | 1 << 14
_NUMBERS = {"landlock_create_ruleset": 444, "landlock_add_rule": 445, "landlock_restrict_self": 446}
_SCOPE_SIGNALS, _NO_NEW_PRIVILEGES, _CAPABILITIES_VERSION = 2, 38, 0x20080522
_ALLOW, _FAIL = 0x7FFF0000, 0x50000

Right = tuple[str, int]  # Over a path.


class Failure(Exception):
    """Its message is the call that failed, and its error."""


class Denial(NamedTuple):
    call: str  # Its name or its number.
    test: bytes = b""  # Of its arguments. With none, it is always denied.
    error: int = errno.EPERM  # With 0, it seems to succeed.


def differs(argument: int, value: int) -> bytes:
    return struct.pack("IIQQ", argument, 1, value, 0)


def equals(argument: int, value: int, mask: int = 2**32 - 1) -> bytes:
    return struct.pack("IIQQ", argument, 7, mask, value)


def lacking() -> str | None:
    """What this system would need to confine a process."""
    if sys.platform != "linux":
        return "Linux 6.2 or later"
    if "ctypes" not in sys.modules:
        return "a Python with ctypes"
    if landlock_version() < 3:  # Before that, any file could be truncated.
        return "Linux 6.2 or later, with Landlock turned on"
    try:
        return None if _library("libseccomp.so.2").seccomp_api_get() > 1 else "seccomp in Linux"
    except (OSError, AttributeError):
        return "the library libseccomp.so.2"


def landlock_version() -> int:
    return int(_library(None).syscall(_NUMBERS["landlock_create_ruleset"], None, 0, 1))


@cache  # The ruleset and the denials must go by one answer.
def confines_signals() -> bool:
    """We try it, as some RHEL 9 kernels refuse what their version of Landlock promises."""
    with suppress(Failure):
        os.close(_ruleset(_SCOPE_SIGNALS))
        return True
    return False


@contextmanager
def confinement(
    rights: Iterable[Right], denials: Callable[[], Iterable[Denial]]
) -> Iterator[Callable[[], None]]:
    """A function for a child to call before its program starts. It raises if any step fails."""
    seccomp = _library("libseccomp.so.2")
    ruleset = _ruleset(_SCOPE_SIGNALS if confines_signals() else 0)

    def confine() -> None:
        _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        # Root gives up its capabilities, or it could read its parent's variables.
        _call("capset", struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24))
        _call("landlock_restrict_self", ruleset, 0)
        seccomp.seccomp_init.restype = ctypes.c_void_p
        rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
        for call, test, error in denials():
            known = seccomp.seccomp_syscall_resolve_name(call.encode())
            number = int(call) if call.isdigit() else known
            _call("seccomp_rule_add_array", rules, _FAIL | error, number, bool(test), test)
        _call("seccomp_load", rules)

    # On 9p, as under WSL's /mnt/c, a rule lasts only while its file is open.
    with ExitStack() as descriptors:
        descriptors.callback(os.close, ruleset)
        for path, right in rights:
            if sys.platform == "linux" and os.path.exists(path):
                descriptor = _call("open", os.fsencode(path), os.O_PATH | os.O_CLOEXEC)
                descriptors.callback(os.close, descriptor)
                right &= WRITE if os.path.isdir(path) else _RIGHTS_OF_A_FILE
                rule = struct.pack("=Qi", right, descriptor)
                _call("landlock_add_rule", ruleset, 1, rule, 0)
        yield confine


def _ruleset(scoped: int) -> int:
    handled = struct.pack("QQQ", WRITE, 0, scoped)
    return _call("landlock_create_ruleset", handled, len(handled), 0)


def _call(name: str, *arguments: object) -> int:
    library = _library("libseccomp.so.2" if name.startswith("seccomp") else None)
    if name in _NUMBERS:
        result: int = library.syscall(_NUMBERS[name], *arguments)
    else:
        result = getattr(library, name)(*arguments)
    if result < 0:
        raise Failure(f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


@cache
def _library(name: str | None) -> Any:
    return ctypes.CDLL(name, use_errno=True)
