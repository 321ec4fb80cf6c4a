"""The calls to Linux that confine a process. `sandbox.py` says what they allow.

The names are those of landlock(7), prctl(2), capset(2) and seccomp_rule_add(3).
"""

import errno
import os
import struct
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import IntFlag
from functools import cache, lru_cache
from typing import Any, NamedTuple

with suppress(ImportError):  # A Python can be built without it.
    import ctypes

# LANDLOCK_ACCESS_FS_*, from bit 0 up, as of version 3. A folder's rights hold for all below it.
Access = IntFlag(
    "Access",
    "EXECUTE WRITE_FILE READ_FILE READ_DIR REMOVE_DIR REMOVE_FILE MAKE_CHAR MAKE_DIR MAKE_REG"
    " MAKE_SOCK MAKE_FIFO MAKE_BLOCK MAKE_SYM REFER TRUNCATE",
)
LIST = Access.READ_DIR
READ = Access.EXECUTE | Access.READ_FILE | Access.READ_DIR
WRITE = Access(sum(Access))
_OF_A_FILE = Access.EXECUTE | Access.WRITE_FILE | Access.READ_FILE | Access.TRUNCATE

LANDLOCK_CREATE_RULESET_VERSION = 1
LANDLOCK_RULE_PATH_BENEATH = 1
LANDLOCK_SCOPE_SIGNAL = 2

PR_SET_NO_NEW_PRIVS = 38
_LINUX_CAPABILITY_VERSION_3 = 0x20080522

SCMP_ACT_ALLOW = 0x7FFF0000
SCMP_ACT_ERRNO = 0x50000
SCMP_CMP_NE = 1
SCMP_CMP_MASKED_EQ = 7

# The system calls that libc, or an older libseccomp, does not know by name.
_NUMBERS = {"landlock_create_ruleset": 444, "landlock_add_rule": 445, "landlock_restrict_self": 446}
_NUMBERS |= {"fchmodat2": 452, "setxattrat": 463, "removexattrat": 466, "file_setattr": 469}

_RULESET_ATTR = struct.Struct("QQQ")  # handled_access_fs, handled_access_net, scoped
_PATH_BENEATH_ATTR = struct.Struct("=Qi")  # allowed_access, parent_fd; packed
_CAP_HEADER = struct.Struct("Ii")  # version, pid
_CAP_DATA = struct.Struct("III III")  # effective, permitted, inheritable; low bits, then high
_SCMP_ARG_CMP = struct.Struct("IIQQ")  # arg, op, datum_a, datum_b

_LIBSECCOMP = "libseccomp.so.2"

Right = tuple[str, Access]  # Over a path.


class Failure(Exception):
    """Its message is the call that failed, and its error."""


class Denial(NamedTuple):
    call: str
    test: bytes = b""  # Of its arguments. With none, it is always denied.
    error: int = errno.EPERM  # With 0, it seems to succeed.


def differs(argument: int, value: int) -> bytes:
    return _SCMP_ARG_CMP.pack(argument, SCMP_CMP_NE, value, 0)


def equals(argument: int, value: int, mask: int = 0xFFFFFFFF) -> bytes:
    """Linux reads only the low 32 bits of an int, so the others must not hide a value."""
    return _SCMP_ARG_CMP.pack(argument, SCMP_CMP_MASKED_EQ, mask, value)


def lacking() -> str | None:
    """What this system would need to confine a process."""
    if sys.platform != "linux":
        return "Linux 6.2 or later"
    if "ctypes" not in sys.modules:
        return "a Python with ctypes"
    if landlock_version() < 3:  # Before that, any file could be truncated.
        return "Linux 6.2 or later, with Landlock turned on"
    try:
        return None if _library(_LIBSECCOMP).seccomp_api_get() > 1 else "seccomp in Linux"
    except (OSError, AttributeError):
        return f"the library {_LIBSECCOMP}"


def landlock_version() -> int:
    with suppress(Failure):
        return _call("landlock_create_ruleset", None, 0, LANDLOCK_CREATE_RULESET_VERSION)
    return 0


@cache  # The ruleset and the denials must go by one answer.
def confines_signals() -> bool:
    """We try it, as some RHEL 9 kernels refuse what their version of Landlock promises."""
    with suppress(Failure):
        os.close(_ruleset(LANDLOCK_SCOPE_SIGNAL))
        return True
    return False


@contextmanager
def confinement(
    rights: Iterable[Right], denials: tuple[Denial, ...], by_id: Callable[[int], Iterable[Denial]]
) -> Iterator[Callable[[], None]]:
    """A function for a child to call before its program starts. It raises if any step fails."""
    rules = _filter(denials)
    ruleset = _ruleset(LANDLOCK_SCOPE_SIGNAL if confines_signals() else 0)

    def confine() -> None:
        _call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        # Root gives up its capabilities, or it could read its parent's variables.
        _call("capset", _CAP_HEADER.pack(_LINUX_CAPABILITY_VERSION_3, 0), bytes(_CAP_DATA.size))
        _call("landlock_restrict_self", ruleset, 0)
        _deny(rules, by_id(os.getpid()))  # In the child's own copy of the filter.
        _call("seccomp_load", rules)

    # On 9p, as under WSL's /mnt/c, a rule lasts only while its file is open.
    with ExitStack() as descriptors:
        descriptors.callback(os.close, ruleset)
        for path, access in rights:
            descriptor = _opened(path)
            if descriptor is not None:
                descriptors.callback(os.close, descriptor)
                rule = _PATH_BENEATH_ATTR.pack(_allowed(path, access), descriptor)
                _call("landlock_add_rule", ruleset, LANDLOCK_RULE_PATH_BENEATH, rule, 0)
        yield confine


@lru_cache(maxsize=1024)  # Root has hundreds of rules, nearly all the same in each run.
def _allowed(path: str, access: Access) -> Access:
    return access if os.path.isdir(path) else access & _OF_A_FILE


def _opened(path: str) -> int | None:
    """None if there is no such file. To save a call, we ask that only after a failure."""
    try:
        if sys.platform == "linux":
            return os.open(path, os.O_PATH)
    except OSError as error:
        if os.path.exists(path):
            raise Failure(f"open: {error.strerror}") from None
    return None


@cache  # In each child, this would take a sixth of a quick program's run.
def _filter(denials: tuple[Denial, ...]) -> object:
    seccomp = _library(_LIBSECCOMP)
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(SCMP_ACT_ALLOW))
    _deny(rules, denials)
    return rules


def _deny(rules: object, denials: Iterable[Denial]) -> None:
    number_of = _library(_LIBSECCOMP).seccomp_syscall_resolve_name
    for call, test, error in denials:
        number = _NUMBERS.get(call) or number_of(call.encode())
        _call("seccomp_rule_add_array", rules, SCMP_ACT_ERRNO | error, number, bool(test), test)


def _ruleset(scoped: int) -> int:
    handled = _RULESET_ATTR.pack(WRITE, 0, scoped)
    return _call("landlock_create_ruleset", handled, len(handled), 0)


def _call(name: str, *arguments: object) -> int:
    is_seccomp = name.startswith("seccomp")  # It returns its error, where libc sets errno.
    if name in _NUMBERS:
        result: int = _library(None).syscall(_NUMBERS[name], *arguments)
    else:
        result = getattr(_library(_LIBSECCOMP if is_seccomp else None), name)(*arguments)
    if result < 0:
        raise Failure(f"{name}: {os.strerror(-result if is_seccomp else ctypes.get_errno())}")
    return result


@cache
def _library(name: str | None) -> Any:
    return ctypes.CDLL(name, use_errno=True)
