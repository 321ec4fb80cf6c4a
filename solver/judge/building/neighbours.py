"""The source files round a main file on disk, less those in the folders that tools make."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from solver.files import read_file
from solver.folders import Entry, on_disk, walk
from solver.judge.building.languages import is_source
from solver.judge.building.sources import Source

_TOOLS_NAMES = r"node_modules|__MACOSX|__pycache__|site-packages|CMakeFiles|cmake-build-.*"
_TOOLS_FILES = {"pyvenv.cfg", "conda-meta", "project.assets.json", "CACHEDIR.TAG"}
_MOST_LISTED = 5000  # A file's folder may be all of Downloads.


def is_tool_folder(entry: Entry, *, may_be_a_students: bool = False) -> bool:
    """Whether a tool made this folder, going by names that only tools give."""
    if not entry.children:
        return False
    if re.fullmatch(_TOOLS_NAMES, entry.name):
        return True
    inside = set()
    with suppress(OSError):
        inside = {child.name for child in entry.children()}
    # A student may have run a tool in their own folder, which then holds their sources too.
    if may_be_a_students and any(map(is_source, inside)):
        return False
    return bool(
        inside & _TOOLS_FILES
        or ("CMakeCache.txt" in inside and "CMakeLists.txt" not in inside)
        or (entry.name == "obj" and inside & {"Debug", "Release", "x86", "x64"})
    )


def lone_source(file: str) -> Source:
    place = PurePosixPath(*Path(os.path.abspath(file)).parts[1:])
    return Source(place, file, partial(read_file, file))


def neighbours(file: str) -> Iterator[Source]:
    """The source files in a file's folder and below it, the nearest first."""
    top = on_disk(_project_folder(file) or ".", follow_links=True)
    count = 0

    def enter(entry: Entry) -> list[Entry] | None:
        nonlocal count
        if not entry.children or count >= _MOST_LISTED:
            return None
        if entry is top or not (
            entry.is_hidden or os.path.islink(entry.path) or is_tool_folder(entry)
        ):
            with suppress(OSError):
                inside = entry.children()
                count += len(inside)
                return inside
        return None

    for entry in walk(top, enter):
        if entry.open and is_source(entry.name) and os.access(entry.path, os.R_OK):
            yield lone_source(os.path.normpath(entry.path))


def _project_folder(file: str) -> str:
    """The file's own, unless that is a package or a project's `src`."""
    folder = os.path.dirname(file)
    above = Path(os.path.abspath(file)).parent.parts[::-1]
    package = re.search(rb"(?m)^\s*package\s+([\w.]+)\s*;", read_file(file))
    inner = package[1].decode().split(".")[::-1] if package else ["src"]
    if list(above[: len(inner)]) == inner:
        return os.path.normpath(os.path.join(folder, *[os.pardir] * len(inner)))
    return folder
