"""What one student handed in, read within limits. It is plain data, which a worker can be sent."""

import os
import re
from contextlib import ExitStack, suppress
from functools import partial
from itertools import starmap
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from solver.files import MAX_BYTES, decode
from solver.folders import Entry, unzipped, walk
from solver.judge.building.languages import OTHER_SUFFIXES, is_in_any_language, is_source, suffix_of
from solver.judge.building.neighbours import is_tool_folder
from solver.judge.building.sources import Source
from solver.judge.grading.students import (
    LARGEST_ZIP,
    Entries,
    SiteName,
    Student,
    is_archive,
    is_ignored,
)
from solver.judge.running.scratch import full_disk, is_out_of_space
from solver.solution import IMPOSSIBLE
from solver.wording import error_line, plural, shorten

MOST_FILES = 200
_FIRST_PART = 2**16


class _Item(NamedTuple):
    """A file or a folder of a student's."""

    entry: Entry
    place: PurePosixPath  # Within the project.
    on_canvas: Path | None  # The same, under Canvas's whole name for the upload.
    is_closed: bool = False

    def child(self, entry: Entry, is_closed: bool = False) -> "_Item":
        name = entry.name.replace(":", "_")  # Windows would take it for a drive.
        return _Item(entry, self.place / name, self.on_canvas and self.on_canvas / name, is_closed)

    @property
    def is_source(self) -> bool:
        return self.entry.open is not None and is_source(self.place.name)

    @property
    def is_other_work(self) -> bool:
        """Whether it may be or hold a program, though it is no source file that we can read."""
        name = self.place.name
        suffix = suffix_of(self.place.name)
        if self.is_source or self.entry.children:
            return False
        # Such as main.py.txt, but not a compiler's main.c.o.
        is_renamed = is_source(self.place.stem) and suffix not in (".o", ".obj")
        if is_archive(name) or is_in_any_language(name) or is_renamed:
            return True
        return suffix in ("", ".txt") and _may_quote_impossible(self.entry)

    @property
    def is_in_another_language(self) -> bool:
        return self.entry.open is not None and suffix_of(self.place.name) in OTHER_SUFFIXES

    @property
    def label(self) -> str:
        if self.entry.open:
            return str(self.place)
        if self.entry.children:
            return f"{self.place} (a tool's folder)"
        return f"{self.place} (a link or a device, which we do not follow)"


def _may_quote_impossible(entry: Entry) -> bool:
    try:
        text = decode(entry.read(_FIRST_PART))
    except Exception:  # We cannot tell, but such a file must not cost a score.
        return True
    return f'"{IMPOSSIBLE}' in text or f"'{IMPOSSIBLE}" in text


def _if_it_has_work(environment: Entry) -> list[Entry]:
    """The sources and folders beside a pyvenv.cfg, where beginners save their work in PyCharm."""
    with suppress(OSError):
        inside = environment.children() if environment.children else []
        sources = [e for e in inside if is_in_any_language(e.name) and not is_ignored(e)]
        if sources and any(entry.name == "pyvenv.cfg" for entry in inside):
            return [entry for entry in inside if entry.children or entry in sources]
    return []


def _upload(entry: Entry, site: SiteName | None) -> _Item:
    own = site.own if site else entry.name
    if entry.children:
        own = ""  # A folder that the site or the teacher made is no part of the student's names.
    return _Item(entry, PurePosixPath(own), Path(entry.name) if site and site.is_canvas else None)


class Fault(NamedTuple):
    """Why a part of a hand-in could not be read."""

    reason: str
    is_ours: bool = False  # Then sending it again would not help.


class HandIn:
    def __init__(self, student: Student, entries: Entries) -> None:
        self.student = student
        self.entries = [entry.name for entry, _ in entries]
        self.sources: list[Source] = []
        # By each source's name: where the teacher finds it, and what a review calls it.
        self.paths: dict[str, str] = {}
        self.titles: dict[str, str] = {}
        self.faults: list[Fault] = []
        self.unmarkable_on_canvas: list[Path] = []
        with ExitStack() as stack:
            items = [item for top in starmap(_upload, entries) for item in self._items(top, stack)]
            self._read_all([item for item in items if item.is_source])
            other_work = [item for item in items if item.is_other_work]
        self.other_work = [item.label for item in other_work]
        self.unmarkable_on_canvas += [item.on_canvas for item in other_work if item.on_canvas]
        self.others = [item.label for item in items if not item.is_source]
        self.has_another_language = any(item.is_in_another_language for item in items)
        self.skipped = [item.entry.path for item in items if item.entry.children]  # Tools' folders.

    def _items(self, top: _Item, stack: ExitStack) -> list[_Item]:
        """The files and the tools' folders of one upload."""

        def enter(item: _Item) -> list[_Item] | None:
            entry = item.entry
            try:
                if entry.is_zip and entry.zips == top.entry.zips:
                    if entry.size > LARGEST_ZIP:
                        raise ValueError("it is larger than 512 MiB")
                    entry = unzipped(entry, stack)
                if not entry.children or item.is_closed:
                    return None
                if item is not top and is_tool_folder(item.entry):
                    return [item.child(e, is_closed=True) for e in _if_it_has_work(entry)] or None
                inside = entry.children()
                return [item.child(e) for e in inside if not is_ignored(e) or _if_it_has_work(e)]
            except Exception as error:  # A zip can be wrong in more ways than zipfile lists.
                self._fault(item, error)
                return []

        return sorted(walk(top, enter), key=lambda item: item.place.parts)

    def _read_all(self, sources: list[_Item]) -> None:
        size = sum(source.entry.size for source in sources)
        if len(sources) > MOST_FILES or size > MAX_BYTES:
            found = f"{plural(len(sources), 'source file')} of {plural(size, 'byte')}"
            limits = f"{MOST_FILES} files and 16 MiB"
            self.faults.append(Fault(f"it has {found}, where the limits are {limits}"))
        else:
            for source in sources:
                self._read(source)

    def _read(self, item: _Item) -> None:
        entry, place, on_canvas, _ = item
        while os.path.normpath(place) in self.paths:  # A site can hold two files of one name.
            place = "again" / place
        try:
            data = entry.read(entry.size)
        except Exception as error:
            self._fault(item._replace(place=place), error)
            return
        name = os.path.normpath(place)
        first_place = None
        if on_canvas == Path(entry.name):  # Canvas numbers a file that is sent again: moves-1.py.
            first_place = place.with_name(re.sub(r"(?<=.)-[0-9]+(?=\.\w+$)", "", place.name))
        self.sources.append(Source(place, name, partial(bytes, data), first_place))
        self.paths[name] = entry.path
        # A Canvas name may be a teacher's own numbering, which only the whole name would show.
        self.titles[name] = str(on_canvas or name)

    def _fault(self, item: _Item, error: Exception) -> None:
        why = shorten(error_line(error), 100)
        is_ours = is_out_of_space(error)
        if is_ours:
            why = str(full_disk())
        elif isinstance(error, RuntimeError) and "encrypted" in str(error):
            why = "it is encrypted"
        elif not isinstance(error, OSError | ValueError):
            why = f"the zip is damaged, or of a kind that we cannot read ({why})"
        self.faults.append(Fault(f"cannot read {shorten(str(item.place), 80)}: {why}", is_ours))
        if item.on_canvas:
            self.unmarkable_on_canvas.append(item.on_canvas)
