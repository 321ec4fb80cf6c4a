"""What a program that we built, and its compiler, may reach. All else is denied."""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from socket import SOCK_DGRAM, SOCK_RAW
from typing import NamedTuple

from solver.judge.running import kernel
from solver.judge.running.kernel import READ, WRITE, Denial, Right, differs, equals

with suppress(ImportError):  # Windows lacks it.
    import fcntl

WAY_OUT = "read the program before you use --no-sandbox"
SUSPECTED = f"the sandbox may be the cause, but {WAY_OUT}"

# Never a whole prefix: /usr/src may hold the class, and ~/.local or ~/.cargo a secret.
_OF_A_PREFIX = "bin sbin lib lib32 lib64 libexec include *-linux-gnu* *-linux-musl*"
_SYSTEM = """/proc /sys /usr/share /usr/local/share /dev/zero /dev/random /dev/urandom
    /nix/store /home/linuxbrew/.linuxbrew/Cellar"""
_SETTINGS = "/etc"
_ALL_READ = stat.S_IRUSR | stat.S_IRGRP | stat.S_IROTH
_ALL_ENTER = stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH
_VARIABLES = """PATH LD_LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH PYTHONPATH
    PYTHONHOME PYTHONUSERBASE PYTHONNOUSERSITE CLASSPATH JAVA_HOME PPC_CONFIG_PATH DOTNET_ROOT
    MONO_PATH GOROOT RUSTUP_HOME RUSTUP_TOOLCHAIN NODE_PATH"""

# System calls that Landlock does not govern.
_OUTWARD = """socket io_uring_setup ioprio_set keyctl add_key request_key mq_open mq_unlink
    shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl"""
_SCHEDULING = "sched_setaffinity sched_setattr sched_setparam sched_setscheduler"
_SIGNALLING = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"
_ON_METADATA = """chmod fchmod fchmodat fchmodat2 file_setattr
    chown fchown lchown fchownat chown32 fchown32 lchown32
    utime utimes futimesat utimensat utimensat_time64
    setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat"""

# Of socket(2), fcntl(2) and socket(7). Not every Python has them.
SOCK_TYPE_MASK = 0xF
F_SETOWN_EX = 15
FIOSETOWN = 0x8901
SIOCSPGRP = 0x8902


class Needs(NamedTuple):
    """What a toolchain needs besides the system's folders and the usual parts of its prefix."""

    paths: str = ""  # Variables that list what it may read.
    parts: str = ""  # Further parts of its prefix.
    helpers: str = ""  # Other tools that it starts.
    homes: Mapping[str, str] = {}  # Variables for what it would find by the user's own HOME.
    libraries: Callable[[], Iterable[Right]] = list
    cache: str = ""  # The variable for a cache that must last from one build to the next.


class Sandbox(NamedTuple):
    rights: Sequence[Right]
    variables: Mapping[str, str]
    may_change_metadata: bool = False

    def environment(self, scratch: str) -> dict[str, str]:
        return {"HOME": scratch, "TMPDIR": scratch, "USER": "knight", **self.variables}

    def confinement(self, scratch: str) -> AbstractContextManager[Callable[[], None]]:
        rights = [*self.rights, (scratch, WRITE), (os.devnull, WRITE)]
        return kernel.confinement(rights, tuple(_denials(self.may_change_metadata)), _on_signals)


def for_program(needs: Needs, tool: str, build: str) -> Sandbox:
    return Sandbox([*shared_rights(needs, tool), (build, READ)], _variables(needs))


def for_compiler(needs: Needs, tool: str, build: str, links: bool) -> Sandbox:
    """A linker sets modes. An interpreter's check may not, as a student's module can run in it."""
    folders = {"HOME": build, "TMPDIR": build}
    if needs.cache:
        cache = os.path.expanduser(f"{os.getenv('XDG_CACHE_HOME') or '~/.cache'}/knight-path")
        with suppress(OSError):
            os.makedirs(cache, exist_ok=True)
        folders[needs.cache] = os.path.abspath(cache) if os.access(cache, os.W_OK) else build
    rights = shared_rights(needs, tool) + [(folder, WRITE) for folder in folders.values()]
    return Sandbox(rights, _variables(needs) | folders, may_change_metadata=links)


def shared_rights(needs: Needs, tool: str) -> list[Right]:
    """What every program of this toolchain may read: the system, the tools and their libraries."""
    found = map(shutil.which, [tool, *needs.helpers.split()])
    tools = [Path(path).resolve() for path in found if path]
    prefixes = {file.parent.parent if file.parent.name == "bin" else file.parent for file in tools}
    prefixes.discard(Path(os.path.expanduser("~")).resolve())
    # Others are kept from its secrets by their modes, but root owns them.
    is_root = sys.platform != "win32" and os.geteuid() == 0
    paths = [*_SYSTEM.split(), *(_public(_SETTINGS) if is_root else [_SETTINGS]), *map(str, tools)]
    paths += _parts(map(Path, ["/", "/usr", "/usr/local"]), _OF_A_PREFIX)
    paths += _parts(prefixes, f"{_OF_A_PREFIX} {needs.parts}")
    variables = _variables(needs)
    for name in ["LD_LIBRARY_PATH", *needs.paths.split()]:
        paths += (path.removesuffix("*") for path in variables.get(name, "").split(os.pathsep))
    return [(path, READ) for path in paths if os.path.isabs(path)] + list(needs.libraries())


@cache
def _public(path: str) -> list[str]:
    """What every user may read here: the whole, if all of it is public, or else the parts."""
    with suppress(OSError):
        mode = os.lstat(path).st_mode
        all_may_read = mode & _ALL_READ == _ALL_READ
        all_may_enter = mode & _ALL_ENTER == _ALL_ENTER
        if stat.S_ISREG(mode) and all_may_read:
            return [path]
        if stat.S_ISDIR(mode) and all_may_read and all_may_enter:
            # A rule on a link would hold for its target, which may lie anywhere.
            entries = [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
            parts = [part for entry in entries for part in _public(entry)]
            is_wholly_public = parts == entries
            return [path] if is_wholly_public else parts
    return []


def _parts(prefixes: Iterable[Path], patterns: str) -> list[str]:
    return [str(part) for top in prefixes for word in patterns.split() for part in top.glob(word)]


def _variables(needs: Needs) -> dict[str, str]:
    homes = {name: os.path.expanduser(place) for name, place in needs.homes.items()}
    return homes | {name: os.environ[name] for name in _VARIABLES.split() if os.getenv(name)}


def _denials(may_change_metadata: bool) -> Iterator[Denial]:
    yield from map(Denial, _OUTWARD.split())
    if not may_change_metadata:  # They seem to succeed, since an honest copy sets modes and times.
        yield from (Denial(call, error=0) for call in _ON_METADATA.split())
    for kind in (SOCK_DGRAM, SOCK_RAW):  # Such a pair could send to a named socket.
        yield Denial("socketpair", equals(1, kind, SOCK_TYPE_MASK))
    # In these, 0 stands for the caller. Mono names its own threads, and complains of a failure.
    yield Denial("prlimit64", differs(0, 0))
    if sys.platform == "linux":
        yield Denial("setpriority", differs(0, os.PRIO_PROCESS))
        yield Denial("setpriority", differs(1, 0))
    yield from (Denial(call, differs(0, 0), error=0) for call in _SCHEDULING.split())


def _on_signals(pid: int) -> list[Denial]:
    """Where Landlock cannot keep signals within a run, the program may signal only itself."""
    denials: list[Denial] = []
    if sys.platform == "linux" and not kernel.confines_signals():
        denials += (Denial(call, differs(0, pid)) for call in _SIGNALLING.split())
        # These name a process that an open file is to signal.
        for command in (fcntl.F_SETOWN, F_SETOWN_EX):
            denials += (Denial(call, equals(1, command)) for call in ("fcntl", "fcntl64"))
        denials += (Denial("ioctl", equals(1, command)) for command in (FIOSETOWN, SIOCSPGRP))
    return denials
