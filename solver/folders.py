"""Folders and zips as one kind of tree, and which of their folders belong to tools."""

from __future__ import annotations

import os
import re
import stat
import zipfile
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from solver.files import is_hidden, read_file
from solver.judge.building.languages import is_source
from solver.judge.building.sources import Source

_TOOLS_NAMES = r"node_modules|__MACOSX|__pycache__|site-packages|CMakeFiles|cmake-build-.*"
_TOOLS_MARKERS = {"pyvenv.cfg", "conda-meta", "project.assets.json", "CACHEDIR.TAG"}
_MOST_LISTED = 5000  # A file's folder may be all of Downloads.
_NAMES_ARE_UTF8 = 0x800


@dataclass(frozen=True)
class Entry:
    """A file if it can be opened, a folder if it can be listed, and else a link or a device."""

    name: str
    label: str  # The path by which the user would find it.
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    children: Callable[[], list[Entry]] | None = None

    @property
    def is_zip(self) -> bool:
        return self.open is not None and self.name.lower().endswith(".zip")


def on_disk(path: str, *, follow: bool = False) -> Entry:
    status, name = os.stat(path, follow_symlinks=follow), os.path.basename(path)
    if stat.S_ISDIR(status.st_mode):
        return Entry(name, path, children=partial(_listed, path))
    if stat.S_ISREG(status.st_mode):
        return Entry(name, path, status.st_size, lambda: open(path, "rb"))
    return Entry(name, path)


def unzipped(archive: zipfile.ZipFile, file: Entry) -> Entry:
    """An open zip as a folder. Nothing is unpacked, and no name leads out of it."""
    tree: dict[str, Any] = {}
    for member in archive.infolist():
        parts = [part for part in re.split(r"[/\\]", _name(member)) if part.strip(". ")]
        folder = tree
        for part in parts if member.is_dir() else parts[:-1]:
            folder = folder.setdefault(f"{part}/", {})
        if parts and not member.is_dir():
            folder[parts[-1]] = member

    def entry(key: str, within: str, content: Any) -> Entry:
        name = key.removesuffix("/")
        label = os.path.join(within, name) if name else within
        if isinstance(content, dict):
            return Entry(
                name, label, children=lambda: [entry(k, label, content[k]) for k in sorted(content)]
            )
        if stat.S_ISLNK(content.external_attr >> 16):
            return Entry(name, label)
        return Entry(name, label, content.file_size, partial(archive.open, content))

    return entry("", file.label, tree)


def is_tool_folder(name: str, inside: Collection[str]) -> bool:
    """Whether a tool made this folder, going by names that only tools give."""
    return bool(
        re.fullmatch(_TOOLS_NAMES, name)
        or not _TOOLS_MARKERS.isdisjoint(inside)
        or ("CMakeCache.txt" in inside and "CMakeLists.txt" not in inside)
        or (name == "obj" and not {"Debug", "Release", "x86", "x64"}.isdisjoint(inside))
    )


def is_tools_path(path: str) -> bool:
    return is_tool_folder(os.path.basename(path), os.listdir(path))


def lone_source(file: str) -> Source:
    return Source(
        PurePosixPath(*Path(os.path.abspath(file)).parts[1:]), file, partial(read_file, file)
    )


def neighbours(file: str) -> Iterator[Source]:
    """The source files in a file's folder and below it, the nearest first."""
    folders, count = deque([_project_folder(file)]), 0
    while folders and count < _MOST_LISTED:
        folder = folders.popleft()
        with suppress(OSError):
            entries = sorted(os.scandir(folder or "."), key=lambda entry: entry.name)
            if count and is_tool_folder(
                os.path.basename(folder), [entry.name for entry in entries]
            ):
                continue
            count += len(entries)
            for entry in entries:
                path = os.path.normpath(entry.path)
                if entry.is_dir(follow_symlinks=False) and not is_hidden(path):
                    folders.append(path)
                elif is_source(path) and entry.is_file():
                    yield lone_source(path)


def _project_folder(file: str) -> str:
    """The file's own, unless that is a package or a project's `src`."""
    folder, above = os.path.dirname(file), Path(os.path.abspath(file)).parent.parts[::-1]
    package = re.search(rb"(?m)^\s*package\s+([\w.]+)\s*;", read_file(file))
    inner = package[1].decode().split(".")[::-1] if package else ["src"]
    if list(above[: len(inner)]) == inner:
        return os.path.normpath(os.path.join(folder, *[os.pardir] * len(inner)))
    return folder


def _listed(folder: str) -> list[Entry]:
    return [on_disk(os.path.join(folder, name)) for name in sorted(os.listdir(folder))]


def _name(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so, which zipfile reads as an old code page."""
    with suppress(UnicodeError):
        if not member.flag_bits & _NAMES_ARE_UTF8:
            return member.filename.encode("cp437").decode()
    return member.filename
