"""The environment of a program that we built, which must not depend on the user's shell."""

import os
import re
import sys

from solver.judge.running.program import Program

# Whole families of variables that change how a program reads, writes or runs.
_SETTINGS = re.compile(
    r"""
      TERM.* | .*COLOR.* | COLUMNS | LINES    # The terminal.
    | LANG | LANGUAGE | LC_.* | TZ            # The locale.
    | DEBUG | POSIXLY_CORRECT | _STDBUF_.*
    | PYTHON.*
    | .*JAVA.*OPTIONS
    | NODE_.*
    | MONO_.* | DOTNET_.* | COMPlus_.*
    | RUST_.*
    | .*SAN_OPTIONS                           # The sanitizers.
    | MALLOC_.* | GLIBC_TUNABLES
    | GO(FLAGS|OS|ARCH|111MODULE|GC|MEMLIMIT|MAXPROCS|DEBUG|TRACEBACK)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Their members that say where a toolchain or a library is.
_PLACES = re.compile(r"(?i)(?!PYTHONSAFEPATH).*(PATH|HOME|ROOT.*|BASE|DIR|PREFIX|SITE)")


def environment_of(program: Program, scratch: str) -> dict[str, str]:
    """A command that the user gave keeps the user's own."""
    inherited = dict(os.environ)
    if program.sandbox:
        inherited = program.sandbox.environment(scratch) | _fixed()
    elif program.origin:
        names = [n for n in inherited if _PLACES.fullmatch(n) or not _SETTINGS.fullmatch(n)]
        inherited = {name: inherited[name] for name in names} | _fixed()
    return inherited | dict(program.environment)


def _fixed() -> dict[str, str]:
    fixed = {"PYTHONHASHSEED": "0"}  # The order of a set can decide which path a program finds.
    if sys.platform != "win32":  # MinGW's library knows only "C", and aborts at any other locale.
        fixed["LC_ALL"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return fixed
