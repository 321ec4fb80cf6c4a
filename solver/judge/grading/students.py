"""The students of a class, as a course site's download or a teacher's own folder has them."""

import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from solver.files import SHEET_HEADING, same_file
from solver.folders import Entry, on_disk, unzipped
from solver.judge.building.languages import is_in_any_language
from solver.judge.building.neighbours import is_tool_folder
from solver.wording import InputError

_MOODLE = re.compile(
    r"""
    (?P<who> .+? )
    (?: _ (?P<id> \d{1,18} ) )?    # The default group has none.
    _assignsubmission_ [a-z]+
    (?: _ (?P<own> .* ) )?         # A folder has none.
    """,
    re.VERBOSE | re.DOTALL,
)
_CANVAS = re.compile(
    r"""
    (?: (?:LATE_)? (?P<anon> anon_[0-9A-Za-z]+ )
      | (?P<who> [^_]* ) (?:_LATE)? _ (?P<id> [1-9][0-9]{0,17} )
    ) _
    (?: (?P<file> [1-9][0-9]* ) _
      | (?= (?:text|link)\.html$ )    # Typed text and links have no file's number.
    )
    (?P<own> .+ )
    """,
    re.VERBOSE,
)
_SYSTEMS_FILES = re.compile(r"(?i)thumbs\.db|desktop\.ini|~\$.*")
_ARCHIVE = re.compile(r"(?i).*\.(zipx?|rar|7z|tar|t?[gx]z|t?bz2?|zst|lzma|lzh|arj|cab|jar)")
LARGEST_ZIP = 512 * 2**20
_MOST_WRAPPERS = 20  # A zip can be made to hold itself.


class Student(NamedTuple):
    name: str
    id: int | None
    path: str = ""  # Of their first entry, which tells namesakes apart.


class SiteName(NamedTuple):
    student: Student
    own: str  # What the student called the file.
    is_canvas: bool
    file: str | None = None  # Canvas's number for it.

    @property
    def numbers(self) -> tuple[int | Student, str | None]:
        """The student's and the file's. An anonymous student has a code instead."""
        return self.student.id or self.student, self.file


# Each entry of one student, with what its name means if a site gave it.
Entries = list[tuple[Entry, SiteName | None]]


def students_of(
    course: str, sheet: str | None, stack: ExitStack
) -> tuple[dict[Student, Entries], list[Entry]]:
    """The students, whose entries stay open until the stack closes, and what belongs to none."""
    top = on_disk(course, follow_links=False)
    try:
        top = unzipped(top, stack) if top.is_zip else top
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(f"{course}: cannot open it ({error}); download it again") from None
    if top.children is None:
        raise InputError(f"{course}: expected a class, which is a folder or a .zip")
    entries, skipped = _unwrapped(top, sheet, stack)
    groups: dict[object, Entries] = defaultdict(list)
    for entry, site in zip(entries, _site_names(entries), strict=True):
        groups[site.student if site else entry.name].append((entry, site))
    return {_student(*group[0]): group for group in groups.values()}, skipped


def site_name(name: str) -> SiteName | None:
    if match := _MOODLE.fullmatch(name):
        student = Student(match["who"], int(match["id"]) if match["id"] else None)
        return SiteName(student, match["own"] or name, is_canvas=False)
    if match := _CANVAS.fullmatch(name):
        who = match["who"] or ""
        if who != who.lower():  # Canvas writes no capitals there.
            return None
        number = int(match["id"]) if match["id"] else None
        student = Student(match["anon"] or who or match["id"], number)
        return SiteName(student, match["own"], is_canvas=True, file=match["file"])
    return None


def is_ignored(entry: Entry) -> bool:
    return entry.is_hidden or _SYSTEMS_FILES.fullmatch(entry.name) is not None


def is_archive(name: str) -> bool:
    return _ARCHIVE.fullmatch(name) is not None


def _is_our_sheet(entry: Entry) -> bool:
    with suppress(Exception):  # Whatever is wrong with the file, its own row will say.
        return not is_in_any_language(entry.name) and bool(SHEET_HEADING.match(entry.read(100)))
    return False


def _student(entry: Entry, site: SiteName | None) -> Student:
    name = entry.name if entry.children else PurePosixPath(entry.name).stem
    return (site.student if site else Student(name, None))._replace(path=entry.path)


def _site_names(entries: Sequence[Entry]) -> list[SiteName | None]:
    """Canvas gives each file a number of its own, so where two share one, a teacher named them."""
    sites = [site_name(entry.name) for entry in entries]
    uses: Counter[object] = Counter()
    for entry, site in zip(entries, sites, strict=True):
        if site and site.file and entry.open and is_in_any_language(entry.name):
            uses[site.numbers] += 1
    named_by_hand = {site.student for site in sites if site and uses[site.numbers] > 1}
    return [None if site and site.student in named_by_hand else site for site in sites]


class _Level(NamedTuple):
    """What the class would be, if we opened no more wrappers."""

    entries: list[Entry]
    skipped: list[Entry]

    @property
    def work(self) -> list[Entry]:
        return [
            entry
            for entry in self.entries
            if entry.children or is_archive(entry.name) or is_in_any_language(entry.name)
        ]

    @property
    def is_from_a_site(self) -> bool:
        return any(_site_names(self.work or self.entries))


def _unwrapped(top: Entry, sheet: str | None, stack: ExitStack) -> _Level:
    """The level that has a site's names, or else the outermost."""
    levels = list(islice(_levels(top, sheet, stack), _MOST_WRAPPERS))
    outermost, *inner = levels
    if levels[-1].is_from_a_site:
        return levels[-1]
    # Zipping a class's folder wraps it once, whatever its entries are called.
    is_zipped_folder = top.zips and len(outermost.entries) == 1 and outermost.entries[0].children
    return inner[0] if inner and is_zipped_folder else outermost


def _levels(top: Entry, sheet: str | None, stack: ExitStack) -> Iterator[_Level]:
    """The top, and then the inside of each folder or zip that is the only work on its level."""
    level = _inside(top, sheet)
    yield level
    while not level.is_from_a_site and len(level.work) == 1 and level.work[0].size <= LARGEST_ZIP:
        [wrapper] = level.work
        try:
            inside = _inside(unzipped(wrapper, stack) if wrapper.is_zip else wrapper, sheet)
        except Exception:  # It is a student after all, whose row will name the fault.
            return
        beside = [entry for entry in level.entries if entry is not wrapper]
        level = _Level(inside.entries, level.skipped + beside + inside.skipped)
        yield level


def _inside(folder: Entry, sheet: str | None) -> _Level:
    """The entries that may be students', and the tools' folders."""
    entries: list[Entry] = []
    tools: list[Entry] = []
    for entry in folder.children() if folder.children else []:
        is_sheet = _is_our_sheet(entry) or (sheet and same_file(entry.path, sheet))
        if not (is_ignored(entry) or is_sheet):
            is_tool = not site_name(entry.name) and is_tool_folder(entry, may_be_a_students=True)
            if is_tool:
                tools.append(entry)
            else:
                entries.append(entry)
    return _Level(entries, tools)
