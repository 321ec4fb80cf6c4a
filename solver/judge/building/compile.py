"""One attempt at a build: a program's files copied to a folder, and a tool run on them."""

from __future__ import annotations

import os
import posixpath
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from solver.board import Board
from solver.judge.building.languages import LANGUAGES, Language, Toolchain
from solver.judge.building.project import Parts
from solver.judge.building.sources import Source
from solver.judge.running import sandbox, sanitizers
from solver.judge.running.kernel import READ
from solver.judge.running.processes import CannotStart, stack_bytes
from solver.judge.running.program import NotMarked, Origin, Program, search_path
from solver.judge.running.run import Limits, as_message, run
from solver.judge.running.scratch import full_disk
from solver.wording import InputError, error_line

_LIMITS = Limits(seconds=120, megabytes=4096)
# Some names are special, such as a_test.go or queue.py, so our copy of the main file has this one.
_PLAIN_STEM = "mainfile"


@dataclass(frozen=True)
class Compiler:
    """An installed toolchain, in one of its dialects."""

    language: Language
    toolchain: Toolchain
    tool: Sequence[str]
    dialect: str
    confined: bool

    @property
    def tool_name(self) -> str:
        return Path(self.tool[0]).stem


def compilers_for(language: Language, confined: bool) -> list[Compiler]:
    compilers = [
        Compiler(language, toolchain, tool, dialect, confined)
        for toolchain in language.toolchains
        if (tool := _installed(toolchain))
        for dialect in toolchain.dialects
    ]
    if not compilers:
        tools = " or ".join(dict.fromkeys(toolchain.tools[0] for toolchain in language.toolchains))
        raise not_installed(language, tools)
    return compilers


def check_out_of_reach(paths: Iterable[str]) -> None:
    """Refuse a place that the sandbox would let programs read."""
    places = {Path(os.path.realpath(path)): path for path in paths}
    for folder in dict.fromkeys(_readable_folders()):
        real = Path(os.path.realpath(folder))
        for place, path in places.items():
            if place.is_relative_to(real):
                raise InputError(
                    f"{path} lies in {folder}, which the sandbox must let programs read; "
                    "move it out, or take that folder out of PYTHONPATH or its like, if it is there"
                )


def _readable_folders() -> Iterator[str]:
    for toolchain in (toolchain for language in LANGUAGES for toolchain in language.toolchains):
        if tool := _installed(toolchain):
            rights = sandbox.shared_rights(toolchain.needs, tool[0])
            yield from (folder for folder, right in rights if right == READ)


def not_installed(language: Language, tool: str) -> NotMarked:
    return NotMarked(
        f"{language.name} needs {tool}, which is not on the PATH; install {language.install}"
    )


class Attempt:
    """Its `complaint` is the compiler's, or None if the program was built."""

    def __init__(self, compiler: Compiler, parts: Parts, scratch: str) -> None:
        self.compiler = compiler
        self.parts = parts
        self.scratch = scratch
        self.folder = Path(tempfile.mkdtemp(dir=scratch)).resolve()
        places = [*(source.place.parent for source in parts.sources), *parts.roots]
        self._top = posixpath.commonpath([f"/{place}" for place in places])
        self._names: dict[str, str] = {}
        for name, text in compiler.toolchain.files.items():
            self._write(self.folder / name, text.encode())
        for source in parts.imported:
            self._copy(source, source.place.name)
        self.sources = [
            self._copy(source, self._proper_name(source)) for source in (parts.main, *parts.linked)
        ]
        main = self.sources[0].relative_to(self.folder)
        carried = [*self._names, *compiler.toolchain.files] if compiler.language.interpreted else []
        self.origin = Origin(self.folder, main, self._names, carried)
        self.complaint = self.compile()
        stem = parts.main.place.stem
        self._entries = compiler.language.entry_points(self.folder, main.name, stem)
        if self.complaint is None and not self._entries:
            self.complaint = f"{parts.main.name}: error: it has no class, so nothing can be started"

    def compile(self, *flags: str, program: str = "program") -> str | None:
        environment = self._environment(self.folder) | {"TMPDIR": str(self.folder)}
        command = [*self.words(self.compiler.toolchain.build, program=program), *flags]
        tool = self._program(command, environment, building=True)
        try:
            done = run(tool, b"", _LIMITS, building=True)
        except CannotStart as error:
            return error_line(error.error)
        said = as_message(tool, self.folder, done.output).strip()
        if done.overrun:
            raise NotMarked(f"the compiler was stopped: {done.overrun.reason}; build it by hand")
        if done.status and (done.disk_was_full or "No space left on device" in said):
            raise full_disk()
        return said if done.status else None

    def programs(self, limits: Limits, program: str = "program") -> Iterator[Program]:
        """What was built, once for each way in which it can be started."""
        language = self.compiler.language
        toolchain = self.compiler.toolchain
        main = self.sources[0]
        heap = toolchain.heap(limits.megabytes) if limits.megabytes else ""
        environment = self._environment(main.parent) | {"ONLINE_JUDGE": "1"}
        for entry in self._entries:
            command = self.words(toolchain.run, program=program, heap=heap, entry=entry)
            if not os.path.isabs(command[0]) and not shutil.which(command[0]):
                raise not_installed(language, command[0])
            if Path(command[0]).parent == self.folder and _is_noexec(self.folder):
                raise NotMarked("the scratch disk is mounted noexec; set TMPDIR to another disk")
            yield self._program(command, environment, building=False)

    def with_sanitizers(self, program: Program, probe: Board, limits: Limits) -> Program:
        """The program with a second build, if the compiler has sanitizers and they start here."""
        if not self.compiler.language.sanitizable:
            return program
        if self.compile(*sanitizers.FLAGS, program="sanitized") is not None:
            return program
        [twin] = self.programs(limits, "sanitized")
        both = replace(program, sanitized=twin.command)
        return both if sanitizers.can_start(both, probe, limits) else program

    def words(self, template: str, *, program: str, heap: str = "", entry: str = "") -> list[str]:
        several = {
            "{tool}": self.compiler.tool,
            "{dialect}": self.compiler.dialect.split(),
            "{sources}": list(map(str, self.sources)),
            "{stack}": self.compiler.toolchain.deep_stack.get(sys.platform, "").split(),
            "{heap}": heap.split(),
        }
        values = {
            "source": self.sources[0].name,
            "folder": self.folder,
            "program": self.folder / (f"{program}.exe" if sys.platform == "win32" else program),
            "classpath": search_path("CLASSPATH", str(self.folder)),
            "entry": entry,
            "stack_kb": stack_bytes() * 15 // 16 // 1024,  # An interpreter needs some for itself.
        }
        words: list[str] = []
        for word in template.split():
            words += several[word] if word in several else [os.path.normpath(word).format(**values)]
        return words

    def _program(self, command: list[str], environment: dict[str, str], building: bool) -> Program:
        compiler = self.compiler
        box = None
        if compiler.confined:
            given = compiler.toolchain.needs, compiler.tool[0], str(self.folder)
            links = not compiler.language.interpreted
            box = sandbox.for_compiler(*given, links) if building else sandbox.for_program(*given)
        return Program(command, environment=environment, origin=self.origin, sandbox=box)

    def _proper_name(self, source: Source) -> str:
        stem = self.compiler.language.file_stem(source.bare)
        otherwise = _PLAIN_STEM if source is self.parts.main else source.place.stem
        return (stem or otherwise) + source.place.suffix.lower()

    def _mirror(self, place: object) -> Path:
        return self.folder / posixpath.relpath(f"/{place}", self._top)

    def _copy(self, source: Source, name: str) -> Path:
        copy = self._mirror(source.place.parent) / name
        self._write(copy, source.copy)
        self._names[str(copy.relative_to(self.folder))] = source.name
        return copy

    def _environment(self, where: Path) -> dict[str, str]:
        environment = dict(self.compiler.toolchain.environment)
        variable = self.compiler.language.search_path
        if variable and self.parts.roots:
            # Relative, since an interpreted program runs in a copy of the folder.
            roots = [
                os.path.relpath(self._mirror(root), where) for root in sorted(self.parts.roots)
            ]
            environment[variable] = search_path(variable, *roots)
        return environment

    @staticmethod
    def _write(file: Path, data: bytes) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)


def _is_noexec(folder: Path) -> bool:
    return sys.platform == "linux" and bool(os.statvfs(folder).f_flag & os.ST_NOEXEC)


def _installed(toolchain: Toolchain) -> list[str] | None:
    commands = [[tool] for tool in toolchain.tools]
    if toolchain.variable:
        line = os.getenv(toolchain.variable, "")
        try:
            commands = [[line], shlex.split(line) or [""]]
        except ValueError:
            commands = [[line]]
    for tool, *flags in commands:
        if tool and (path := shutil.which(tool)):
            return [os.path.abspath(path), *flags]
    return None
