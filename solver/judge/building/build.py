"""A source file made into a program, as a judge would, in a scratch folder."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from solver.files import MAX_BYTES, TOO_LARGE, decode, read_file
from solver.judge.building import sanitizers
from solver.judge.building.filenames import PROBE, find_files
from solver.judge.building.languages import Language
from solver.judge.running.program import Files, Origin, Program
from solver.judge.running.run import Limits, as_message, run, scratch_folder
from solver.problem.verdicts import Outcome

_BUILD_LIMITS = Limits(seconds=120, megabytes=4096)
_VISUAL_STUDIO_HEADERS = ("stdafx.h", "StdAfx.h", "pch.h")
_JAVA_COMMENT_OR_STRING = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
_JAVA_PUBLIC_CLASS = re.compile(r"\bpublic\s+(?:(?:final|abstract|strictfp)\s+)*class\s+([\w$]+)")


class BuildError(Exception):
    """No program came of a source file. The message may be a compiler's, of many lines."""

    def __init__(self, outcome: Outcome, message: str) -> None:
        self.outcome, self.message = outcome, message


class Build(NamedTuple):
    program: Program
    language: Language
    tool: str
    flags: list[str]


@contextmanager
def built(
    file: str, language: Language, limits: Limits, *, files: Files | None, sanitize: bool
) -> Iterator[Build]:
    """The program, for as long as the block lasts. With no `files`, we find out what it uses."""
    tool = _installed(language.tools, language)
    data = read_file(file)
    if len(data) > MAX_BYTES:
        raise BuildError(Outcome.BUILD_FAILED, f"the file is {TOO_LARGE}")
    text = decode(data)
    with scratch_folder() as scratch:
        origin = _copy(file, text, Path(scratch).resolve())
        dialect = _build(language, tool, origin)
        command = _words(language.run, tool, origin, main=_java_main_class(origin.copy))
        _installed(command[:1], language)
        program = Program(command, environment={"ONLINE_JUDGE": "1"}, origin=origin)
        program = replace(program, files=files or find_files(program, text, limits))
        if sanitize and language.sanitizable:
            program = _with_sanitizers(program, origin, language, tool, dialect, limits)
        words = language.build.replace("{dialect}", dialect).split()
        flags = [word for word in words if re.match("-(std|O|M|D|d[A-Z]|define|optimize)", word)]
        yield Build(program, language, Path(tool).stem, flags)


def _installed(tools: Sequence[str], language: Language) -> str:
    for tool in tools:
        if path := shutil.which(tool):
            return os.path.abspath(path)
    message = f"{language.name} needs {tools[0]}, which is not on the PATH"
    raise BuildError(Outcome.NOT_MARKED, f"{message}; install {language.install}")


def _copy(file: str, text: str, folder: Path) -> Origin:
    """Under a plain name, since compilers read meaning into some, and Java must have its own."""
    stem, suffix = "solution", Path(file).suffix.lower()
    if suffix == ".java":
        public = _JAVA_PUBLIC_CLASS.search(_JAVA_COMMENT_OR_STRING.sub(" ", text))
        stem = public[1] if public else stem
    copy = folder / f"{stem}{suffix}"
    # Comments in an old code page lose their letters, which Java, Go and Rust would refuse.
    copy.write_bytes(text.encode(errors="replace"))
    for header in _VISUAL_STUDIO_HEADERS:
        (folder / header).touch()
    return Origin(file, copy)


def _build(language: Language, tool: str, origin: Origin) -> str:
    """Build it, and return the dialect that served."""
    complaints = []
    for dialect in language.dialects:
        complaint = _compile(_words(language.build, tool, origin, dialect=dialect), origin)
        if complaint is None:
            return dialect
        complaints.append(complaint)
    raise BuildError(Outcome.BUILD_FAILED, complaints[0])


def _with_sanitizers(
    program: Program, origin: Origin, language: Language, tool: str, dialect: str, limits: Limits
) -> Program:
    """The program with a second build, if the compiler has sanitizers and they start here."""
    command = _words(language.build, tool, origin, dialect=dialect, name="sanitized")
    if _compile([*command, *sanitizers.FLAGS], origin) is not None:
        return program
    both = replace(program, sanitized=_words(language.run, tool, origin, name="sanitized"))
    errors = sanitizers.sanitized_run(both, PROBE, Limits(0.25, limits.megabytes)).errors
    # They fail at the start under a limit on address space, for one.
    broken = re.search("ReserveShadowMemoryRange|Shadow memory range|failed to allocate", errors)
    return program if broken else both


def _compile(command: list[str], origin: Origin) -> str | None:
    """The compiler's complaint, or None if it had none."""
    folder = origin.copy.parent
    compiler = Program(command, environment={"TMPDIR": str(folder)}, origin=origin)
    done = run(compiler, b"", _BUILD_LIMITS, building=folder)
    if done.overrun:
        return f"the compiler was stopped: {done.overrun.reason}"
    return as_message(compiler, done.output or b"").strip() if done.status else None


def _words(
    template: str, tool: str, origin: Origin, name: str = "solution", **more: str
) -> list[str]:
    folder = origin.copy.parent
    program = folder / (f"{name}.exe" if sys.platform == "win32" else name)
    values = {"tool": tool, "source": origin.copy.name, "folder": folder, "program": program}
    words = (word.replace("/", os.sep).format(**values, **more) for word in template.split())
    return [word for word in words if word]


def _java_main_class(source: Path) -> str:
    """The class that has a main method, the public one first. A package makes it a path."""
    classes = sorted(source.parent.rglob("*.class"), key=lambda file: file.stem != source.stem)
    for file in classes:
        if b"\x01\x00\x04main" in file.read_bytes():  # The name's entry among its constants.
            return ".".join(file.relative_to(source.parent).with_suffix("").parts)
    return source.stem
