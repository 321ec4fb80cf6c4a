"""Failures that are not a program's own doing, or may not be. They earn no score, rather than 0."""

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


def fairest_failure(failures: Sequence[Attempt], limits: Limits) -> Attempt:
    """The attempt that came nearest to a build, with the first toolchain that works."""
    faults = []
    for first in failures:
        compiler = first.compiler
        if compiler.dialect != compiler.toolchain.dialects[0]:
            continue
        if not (fault := toolchain_fault(first, limits)):
            same = [a for a in failures if a.compiler.toolchain is compiler.toolchain]
            # An error that names no file only says that the compiler does not know the dialect.
            about_it = [a for a in same if a.parts.main.name in (a.complaint or "")] or [first]
            return min(about_it, key=lambda attempt: len(_ERROR.findall(attempt.complaint or "")))
        faults.append(fault)
    raise faults[0]


def toolchain_fault(failed: Attempt, limits: Limits) -> NotMarked | None:
    """What is wrong, if its compiler cannot build and run even a program that does nothing.

    If the sandbox is to blame, this raises, so that no other toolchain takes its place.
    """
    compiler = failed.compiler
    if (said := _fault_of_nothing(compiler, failed.scratch, limits)) is None:
        return None
    error, outside = shorten(first_error(said), 200), replace(compiler, confined=False)
    # This program is our own, so it can be tried outside.
    if compiler.confined and _fault_of_nothing(outside, failed.scratch, limits) is None:
        remedy = f"put the tool itself on the PATH, with no shim or snap, or {WAY_OUT}"
        raise NotMarked(f"{compiler.tool_name} works only outside the sandbox ({error}); {remedy}")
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
        remedy += f"; if it is installed, {SUSPECTED}" * attempt.compiler.confined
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


def file_elsewhere(fault: str, name: str, *, is_outside: bool) -> NotMarked:
    where = "which is outside its folder" if is_outside else "which it cannot find"
    return NotMarked(
        f"it {fault}, and names '{shorten(name, 80)}', {where}; "
        "make it use the standard streams, or a bare name such as input.txt"
    )


def first_error(message: str) -> str:
    lines = [line.strip() for line in message.splitlines() if not line.startswith("#")]
    return next(filter(_ERROR.search, lines), lines[0] if lines else "it gave no reason")


def _code(attempt: Attempt) -> str:
    return "\n".join(source.bare for source in attempt.parts.sources)
