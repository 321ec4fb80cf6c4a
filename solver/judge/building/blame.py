"""Failures that are not a program's own doing, or may not be. They earn no score, rather than 0."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from solver.judge.building.compile import Attempt, Compiler
from solver.judge.building.project import Parts
from solver.judge.building.sources import Source
from solver.judge.running.program import NotMarked
from solver.judge.running.run import Limits, run
from solver.judge.running.sandbox import SUSPECTED, WAY_OUT
from solver.wording import shorten

_ERROR = re.compile(r"(?i)(error|fatal)( \w+|\[\w+\])?:|undefined (reference|symbol)")
DENIAL = re.compile(
    r"(?i)permission ?denied"
    r"|operation not permitted"
    r"|access ?(to the path .{,999} is )?denied"
    r"|UnauthorizedAccess"
    r"|\bE(?:ACCES|PERM)\b"
    r"|Runtime error 5\b"  # Pascal's.
    r"|cross-device link"  # What Landlock says of a link to a file outside.
)
# Narrower, since a compiler quotes the program, which may hold any of those words.
_DENIED_FILE = re.compile(r"(?im)^\S.*: permission denied( \(os error \d+\))?$")
# Not a part of a longer path or an address.
_ABSOLUTE_PATH = re.compile(r"""(?<=["'`\s(=>])/\w[\w/.@+-]*""")


class SandboxFault(NotMarked):
    """It must end the build, or another toolchain would take the place of the one it stopped."""


def suspicion(attempt: Attempt, said: str = "", *, is_explained: bool = False) -> str:
    """What to say of a program that failed, if there is a sign of the sandbox, or else nothing."""
    if not attempt.compiler.confined:
        return ""
    if DENIAL.search(said):
        return f"reported a denial, so {SUSPECTED}"
    if is_explained:  # Its text is a weak sign, as that part may never run.
        return ""
    for source in attempt.parts.sources:
        for path in _ABSOLUTE_PATH.findall(source.quoted):
            if _might_open_outside(path):
                return f"names '{shorten(path, 80)}', so {SUSPECTED}"
        if name := re.search(source.language.meets_denial, source.bare):
            return f"uses {name[0]}, so {SUSPECTED}"
    return ""


def _might_open_outside(path: str) -> bool:
    """Its first folder, or its home, must be here. A program can make the folders below those."""
    if home := re.match(r"/home/[^/]+/", path):
        return os.path.isdir(home[0])
    first = path.split("/")[1]
    return first != "dev" and os.path.isdir(f"/{first}")


def fairest_failure(failures: Sequence[Attempt], limits: Limits) -> Attempt:
    """The attempt that came nearest to a build, with the first toolchain that works."""
    faults = []
    for first in failures:
        compiler = first.compiler
        if compiler.dialect != compiler.toolchain.dialects[0]:
            continue
        fault = toolchain_fault(first, limits)
        if not fault:
            same = [a for a in failures if a.compiler.toolchain is compiler.toolchain]
            # An error that names no file only says that the compiler does not know the dialect.
            about_it = [a for a in same if a.parts.main.name in (a.complaint or "")] or [first]
            return min(about_it, key=lambda attempt: len(_ERROR.findall(attempt.complaint or "")))
        if isinstance(fault, SandboxFault):
            raise fault
        faults.append(fault)
    raise faults[0]


def toolchain_fault(failed: Attempt, limits: Limits) -> NotMarked | None:
    """What is wrong, if its compiler was denied a file, or fails even on an empty program."""
    compiler = failed.compiler
    said = _fault_of_nothing(compiler, failed.scratch, limits)
    if said is None:
        if compiler.confined and (denial := _DENIED_FILE.search(failed.complaint or "")):
            error = shorten(denial[0], 200)
            return SandboxFault(f"the build was denied a file ({error}); {SUSPECTED}")
        return None
    error = shorten(first_error(said), 200)
    outside = replace(compiler, confined=False)
    # This program is our own, so it can be tried outside.
    if compiler.confined and _fault_of_nothing(outside, failed.scratch, limits) is None:
        remedy = f"put the tool itself on the PATH, with no shim or snap, or {WAY_OUT}"
        fault = f"{compiler.tool_name} works only outside the sandbox ({error})"
        return SandboxFault(f"{fault}; {remedy}")
    return NotMarked(
        f"{compiler.tool_name} is here, but cannot build and run even an empty program "
        f"({error}); repair it, or install {compiler.language.install}"
    )


def _fault_of_nothing(compiler: Compiler, scratch: str, limits: Limits) -> str | None:
    name = f"empty{compiler.language.suffixes[0]}"
    empty = Source(PurePosixPath(name), name, compiler.language.empty.encode)
    attempt = Attempt(compiler, Parts(empty), scratch)
    if attempt.complaint is not None:
        return attempt.complaint
    done = run(next(attempt.programs(limits)), b"", Limits(max(limits.seconds, 30), 0))
    return (done.errors or done.output.decode(errors="replace")) if done.status else None


def check_nothing_is_missing(attempt: Attempt, said: str) -> None:
    language = attempt.compiler.language
    if match := re.search(language.missing, f"{said}\n{_code(attempt)}"):
        name = shorten(match[match.lastindex or 0], 80)
        remedy = "install it or correct the name"
        if language.stands_alone:
            remedy += f", or make the program one file, as we build no more in {language.name}"
        if doubt := suspicion(attempt, said):
            remedy += f"; it {doubt}"
        raise NotMarked(f"it needs '{name}', which is missing here, or misspelt; {remedy}")


def check_dialect(attempt: Attempt) -> None:
    errors = filter(_ERROR.search, (attempt.complaint or "").splitlines())
    text = "\n".join([_code(attempt), *errors])
    for dialect, signs in attempt.compiler.toolchain.lacks.items():
        if re.search(signs, text):
            raise NotMarked(
                f"it looks like {dialect}, which {attempt.compiler.tool_name} cannot build "
                f"({shorten(first_error(attempt.complaint or ''), 200)}); "
                "build it with its own tools, and give knight stress the command that runs it"
            )


def file_elsewhere(
    attempt: Attempt, fault: str, name: str, crash: str, *, is_outside: bool
) -> NotMarked:
    where = "which is outside its folder" if is_outside else "which it cannot find"
    remedy = "make it use the standard streams, or a bare name such as input.txt"
    if crash:  # It may never use the path.
        remedy = f"it crashed ({crash}); if that path is the cause, {remedy}"
    if doubt := suspicion(attempt):
        remedy += f"; it {doubt}"
    return NotMarked(f"it {fault}, and names '{shorten(name, 80)}', {where}; {remedy}")


def first_error(message: str) -> str:
    lines = [line.strip() for line in message.splitlines() if not line.startswith("#")]
    return next(filter(_ERROR.search, lines), lines[0] if lines else "it gave no reason")


def _code(attempt: Attempt) -> str:
    return "\n".join(source.bare for source in attempt.parts.sources)
