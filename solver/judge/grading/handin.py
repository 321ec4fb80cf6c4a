"""What one student handed in, read within limits. It is plain data, which a worker can be sent."""

import os
import re
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from solver.files import MAX_BYTES
from solver.folders import Entry, unzipped, walk
from solver.judge.building.languages import is_source
from solver.judge.building.neighbours import is_tool_folder
from solver.judge.building.sources import Source
from solver.judge.grading.students import LARGEST_ZIP, Entries, SiteName, Student, is_ignored
from solver.wording import error_line, shorten

MOST_FILES = 200


class HandIn:
    def __init__(self, student: Student, entries: Entries) -> None:
        self.student, self.entries = student, [entry.name for entry, _ in entries]
        self.sources: list[Source] = []
        # By each source's name: where the teacher finds it, and what a review calls it.
        self.paths: dict[str, str] = {}
        self.titles: dict[str, str] = {}
        self.others: list[str] = []  # The names of all else that was sent.
        self.skipped: list[str] = []  # Tools' folders.
        self.faults: list[str] = []  # Why a part of it could not be read.
        with ExitStack() as stack:
            found = [file for top, site in entries for file in self._files(top, site, stack)]
            size = sum(entry.size for entry, *_ in found)
            if len(found) > MOST_FILES or size > MAX_BYTES:
                self.faults.append(
                    f"it has {len(found):,} source files of {size:,} bytes, where the limits are "
                    f"{MOST_FILES} files and 16 MiB"
                )
            else:
                for file in found:
                    self._read(*file)

    def _files(
        self, top: Entry, site: SiteName | None, stack: ExitStack
    ) -> list[tuple[Entry, PurePosixPath, str | None]]:
        """One entry's source files, each with its place in the project and any name from Canvas."""
        # A folder that the site or the teacher made is no part of the student's names.
        own = "" if top.children else site.own if site else top.name

        def below(entry: Entry) -> list[str]:
            return list(Path(entry.path[len(top.path) + 1 :].replace(":", "_")).parts)

        def enter(entry: Entry) -> list[Entry] | None:
            try:
                if entry.is_zip and entry.zips == top.zips:
                    if entry.size > LARGEST_ZIP:
                        raise ValueError("it is larger than 512 MiB")
                    entry = unzipped(entry, stack)
                elif entry is not top and is_tool_folder(entry):
                    return None
                return entry.children and [e for e in entry.children() if not is_ignored(e)]
            except Exception as error:  # A zip can be wrong in more ways than zipfile lists.
                self._fault(PurePosixPath(own, *below(entry)), error)
                return []

        files = []
        for entry in sorted(walk(top, enter), key=below):
            place = PurePosixPath(own, *below(entry))
            if entry.children:
                self.skipped.append(entry.path)
                self.others.append(f"{place} (a tool's folder)")
            elif entry.open and is_source(place.name):
                on_canvas = str(Path(top.name, *below(entry))) if site and site.is_canvas else None
                files.append((entry, place, on_canvas))
            else:
                kind = "" if entry.open else " (a link or a device, which we do not follow)"
                self.others.append(f"{place}{kind}")
        return files

    def _read(self, entry: Entry, place: PurePosixPath, on_canvas: str | None) -> None:
        while os.path.normpath(place) in self.paths:  # A site can hold two files of one name.
            place = "again" / place
        try:
            assert entry.open
            with entry.open() as stream:
                data = stream.read(entry.size)
        except Exception as error:
            self._fault(place, error)
            return
        name, first_place = os.path.normpath(place), None
        if on_canvas == entry.name:  # Canvas numbers a file that is sent again: moves-1.py.
            first_place = place.with_name(re.sub(r"(?<=.)-[0-9]+(?=\.\w+$)", "", place.name))
        self.sources.append(Source(place, name, partial(bytes, data), first_place))
        # A Canvas name may be a teacher's own numbering, which only the whole name would show.
        self.paths[name], self.titles[name] = entry.path, on_canvas or name

    def _fault(self, place: PurePosixPath, error: Exception) -> None:
        why = shorten(error_line(error), 100)
        if isinstance(error, RuntimeError) and "encrypted" in str(error):
            why = "it is encrypted"
        elif not isinstance(error, OSError | ValueError):
            why = f"the zip is damaged, or of a kind that we cannot read ({why})"
        self.faults.append(f"cannot read {shorten(str(place), 80)}: {why}")
