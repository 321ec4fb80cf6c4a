"""What one student handed in: the source files, read within limits, and the likeliest programs."""

import os
import re
import zipfile
from contextlib import ExitStack
from functools import partial
from pathlib import PurePosixPath

from solver.files import MAX_BYTES
from solver.folders import Entry, is_tool_folder, unzipped
from solver.judge.building.languages import is_source, language_of
from solver.judge.building.project import Parts, Project
from solver.judge.building.sources import Source
from solver.judge.grading.students import Student, is_ignored, opened, own_name
from solver.solution import IMPOSSIBLE
from solver.wording import error_line, shorten

MOST_FILES = 200
# A zip in a zip is inflated again for every step back in it, so its other files count too.
_LARGEST_ZIP = 512 * 2**20
_READS = re.compile(
    r"\b(?:input|gets|getchar|getline|fgets|scanf|scanf_s|fscanf|cin|fileinput|readline)\b"
    r"|(?i:stdin|ifstream|fopen|freopen|Reader|Scanner|\bread(?:ln|_text|Line|All|File)?\w*\s*\()"
    r"""|System\.in\b|Console\.In\b|fmt\.F?[sS]can|\bopen\s*\((?![^\n]*["'][wax][bt]?["'])"""
)


class HandIn:
    def __init__(self, student: Student) -> None:
        self.sources: list[Source] = []
        self.labels: dict[Source, str] = {}  # Where the teacher finds each.
        self.others: list[str] = []  # The names of all else that was sent.
        self.skipped: list[str] = []  # Tools' folders.
        self.faults: list[str] = []  # Why a part of it could not be read.
        self._found: dict[PurePosixPath, Entry] = {}
        with opened(student.course) as listed, ExitStack() as self._archives:
            for entry in listed:
                if entry.name in student.entries:
                    self._visit(entry, PurePosixPath(own_name(entry)), in_zip=False)
            self._read()

    def programs(self) -> dict[Source, bool]:
        """The files that can be started, the likeliest first, each with whether it reads input."""
        known = [source for source in self.sources if language_of(source.place.name)]
        imports = {
            source: Project(source.language, lambda: self.sources)
            .with_imports(Parts(source))
            .imported
            for source in known
        }
        imported = {other for source in known for other in imports[source] if other != source}
        mains = [s for s in known if s.is_main and (s not in imported or "__main__" in s.code)]
        reading = {source for source in self.sources if _READS.search(source.code)}

        def signs(main: Source) -> tuple[bool, bool, bool, int]:
            # A compiled program's helpers are known only from a build, so any may be its own.
            helpers = [s for s in known if s.language is main.language and not s.is_main]
            sources = [main, *imports[main], *helpers]
            return (
                not reading.isdisjoint(sources),
                any(IMPOSSIBLE in source.code for source in sources),
                main.place.stem.lower() in ("main", "program", "solution", "knight"),
                -len(main.place.parts),
            )

        found = {main: signs(main) for main in mains or known}
        return {main: found[main][0] for main in sorted(found, key=found.__getitem__, reverse=True)}

    def _visit(self, entry: Entry, place: PurePosixPath, *, in_zip: bool) -> None:
        try:
            if entry.children:
                self._visit_folder(entry, entry.children(), place, in_zip)
            elif entry.open and entry.is_zip and not in_zip:
                if entry.size > _LARGEST_ZIP:
                    raise ValueError("it is larger than 512 MiB")
                stream = self._archives.enter_context(entry.open())
                archive = self._archives.enter_context(zipfile.ZipFile(stream))
                self._visit(unzipped(archive, entry), place, in_zip=True)
            elif entry.open and is_source(place.name):
                while place in self._found:  # A site can hold two files of one name.
                    place = "again" / place
                self._found[place] = entry
            else:
                kind = "" if entry.open else " (a link or a device, which we do not follow)"
                self.others.append(f"{place}{kind}")
        except Exception as error:  # A zip can be wrong in more ways than zipfile lists.
            self._fault(place, error)

    def _visit_folder(
        self, folder: Entry, children: list[Entry], place: PurePosixPath, in_zip: bool
    ) -> None:
        inside = [child.name for child in children]
        if place.name == folder.name and is_tool_folder(folder.name, inside):
            self.skipped.append(folder.label)
            self.others.append(f"{place} (a tool's folder)")
            return
        for child in children:
            if not is_ignored(child.name):
                self._visit(child, place / child.name.replace(":", "_"), in_zip=in_zip)

    def _read(self) -> None:
        count, size = len(self._found), sum(entry.size for entry in self._found.values())
        if count > MOST_FILES or size > MAX_BYTES:
            self.faults.append(
                f"it has {count:,} source files of {size:,} bytes, where the limits are "
                f"{MOST_FILES} files and 16 MiB"
            )
            return
        for place, entry in self._found.items():
            try:
                assert entry.open
                with entry.open() as stream:
                    data = stream.read(entry.size)
            except Exception as error:
                self._fault(place, error)
            else:
                self.sources.append(Source(place, os.path.normpath(place), partial(bytes, data)))
                self.labels[self.sources[-1]] = entry.label

    def _fault(self, place: PurePosixPath, error: Exception) -> None:
        why = shorten(error_line(error), 100)
        if isinstance(error, RuntimeError) and "encrypted" in str(error):
            why = "it is encrypted"
        elif not isinstance(error, OSError | ValueError):
            why = f"the zip is damaged, or of a kind that we cannot read ({why})"
        self.faults.append(f"cannot read {shorten(str(place), 80)}: {why}")
