"""Folders and zips as one kind of tree, and the one way to walk it."""

from __future__ import annotations

import os
import re
import shutil
import stat
import tempfile
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

_NAMES_ARE_UTF8 = 0x800
_Node = TypeVar("_Node")  # An entry, or a record that holds one.


@dataclass(frozen=True)
class Entry:
    """A file if it can be opened, a folder if it can be listed, and else a link or a device."""

    name: str
    path: str  # By which the user would find it. It may lead through a zip.
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    children: Callable[[], list[Entry]] | None = None
    zips: int = 0  # How many it lies within.
    among_odd_names: bool = False  # Whether one of those has names in an unknown code page.

    @property
    def is_zip(self) -> bool:
        return self.open is not None and self.name.lower().endswith(".zip")

    @property
    def is_hidden(self) -> bool:
        return self.name.startswith(".")

    def read(self, most: int) -> bytes:
        """The first bytes of a file. Anything else has none."""
        if self.open is None:
            return b""
        with self.open() as stream:
            return stream.read(most)


def on_disk(path: str, *, follow_links: bool, is_top: bool = True) -> Entry:
    """The top is the user's own choice, so a link there is always followed."""

    def children() -> list[Entry]:
        paths = (os.path.join(path, name) for name in sorted(os.listdir(path)))
        return [on_disk(child, follow_links=follow_links, is_top=False) for child in paths]

    follow = is_top or (follow_links and os.path.exists(path))
    status = os.stat(path, follow_symlinks=follow)
    name = os.path.basename(path)
    if stat.S_ISDIR(status.st_mode):
        return Entry(name, path, children=children)
    if stat.S_ISREG(status.st_mode):
        return Entry(name, path, status.st_size, lambda: open(path, "rb"))
    return Entry(name, path)


def unzipped(file: Entry, stack: ExitStack) -> Entry:
    """A zip as a folder, until the stack closes. No name leads out of it."""
    assert file.open
    stream = stack.enter_context(file.open())
    if file.zips:  # Each step back in a packed file would inflate it again from its start.
        stream = _spooled(stream, stack)
    archive = stack.enter_context(zipfile.ZipFile(stream))
    tree: dict[str, Any] = {}
    has_odd_names = file.among_odd_names
    for member in archive.infolist():
        name = _name(member)
        has_odd_names |= name is None
        parts = [part for part in re.split(r"[/\\]", name or member.filename) if part.strip(". ")]
        if not parts:
            continue
        folder = tree
        for part in parts if member.is_dir() else parts[:-1]:
            folder = folder.setdefault(f"{part}/", {})
        if not member.is_dir():
            folder[parts[-1]] = member

    def entry(key: str, within: str, content: Any) -> Entry:
        name = key.removesuffix("/")
        path = os.path.join(within, name) if name else within
        made = partial(Entry, name, path, zips=file.zips + 1, among_odd_names=has_odd_names)
        if isinstance(content, dict):
            return made(children=lambda: [entry(k, path, content[k]) for k in sorted(content)])
        if stat.S_ISLNK(content.external_attr >> 16):
            return made()
        return made(content.file_size, partial(archive.open, content))

    return entry("", file.path, tree)


def walk(top: _Node, enter: Callable[[_Node], list[_Node] | None]) -> Iterator[_Node]:
    """What lies below, the nearest first. `enter` lists an entry, or gives None to yield it."""
    queue = deque([top])
    while queue:
        entry = queue.popleft()
        inside = enter(entry)
        if inside is None:
            yield entry
        else:
            queue += inside


def files_below(path: str, is_closed: Callable[[Entry], bool] = lambda _: False) -> list[Entry]:
    """Every file below a folder, in order. A hidden or closed subfolder is listed, unopened."""
    top = on_disk(path, follow_links=True)
    seen: set[str] = set()

    def enter(entry: Entry) -> list[Entry] | None:
        if not entry.children or (entry is not top and (entry.is_hidden or is_closed(entry))):
            return None
        real = os.path.realpath(entry.path)
        if real in seen:  # A link may lead round in a circle.
            return []
        seen.add(real)
        return entry.children()

    return sorted(walk(top, enter), key=lambda entry: Path(entry.path).parts)


def _spooled(packed: IO[bytes], stack: ExitStack) -> IO[bytes]:
    """A copy on the scratch disk. If that fills up, it fails here, and frees the space at once."""
    with ExitStack() as undo:
        copy = undo.enter_context(tempfile.TemporaryFile())
        shutil.copyfileobj(packed, copy)
        copy.flush()
        stack.push(undo.pop_all())
    return copy


def _name(member: zipfile.ZipInfo) -> str | None:
    """None unless it is UTF-8, which many programs write without saying so."""
    if member.flag_bits & _NAMES_ARE_UTF8:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()  # As zipfile has read it.
    except UnicodeEncodeError:  # From Python 3.12, it takes a second, Unicode name if there is one.
        return member.filename
    except UnicodeDecodeError:
        return None
