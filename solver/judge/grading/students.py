"""The students of a class, as a course site's download or a teacher's own folder has them."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath

from solver.files import is_hidden, same_file
from solver.folders import Entry, is_tool_folder, on_disk, unzipped
from solver.judge.building.languages import is_source
from solver.wording import InputError

# Each gives the student, the site's number for them, and what they called the file.
_MOODLE = re.compile(r"(.+?)_(\d{1,18})_assignsubmission_[a-z]+(?:_(.*))?", re.DOTALL)
_CANVAS = re.compile(r"([^_A-Z]*)(?:_LATE)?_(\d{1,18})_(?:\d+_|(?=(?:text|link)\.html$))(.+)")
_SYSTEMS_FILES = re.compile(r"(?i)thumbs\.db|desktop\.ini|~\$.*")
_OUR_SHEET = re.compile(
    rb'(?:\xef\xbb\xbf)?(?:"?student"?[,;]"?id"?[,;])?"?file"?[,;]"?score"?[,;]'
)


@dataclass(frozen=True)
class Student:
    name: str
    id: int | None
    course: str  # The class's folder or zip.
    entries: tuple[str, ...]  # Their names in it.


def students_of(course: str, sheet: str | None) -> tuple[list[Student], list[str]]:
    """The students, and the tools' folders that lie among them."""
    entries: dict[tuple[str, int | None, str], list[str]] = defaultdict(list)
    skipped = []
    with opened(course) as listed:
        for entry in listed:
            if is_ignored(entry.name) or _is_sheet(entry, sheet):
                continue
            if match := site_name(entry.name):
                entries[match[1] or match[2], int(match[2]), ""].append(entry.name)
            elif _is_tools(entry):
                skipped.append(entry.label)
            else:
                name = entry.name if entry.children else PurePosixPath(entry.name).stem
                entries[name, None, entry.name].append(entry.name)
    students = [Student(name, id, course, tuple(names)) for (name, id, _), names in entries.items()]
    return students, skipped


@contextmanager
def opened(course: str) -> Iterator[list[Entry]]:
    """What lies directly in a class."""
    top = on_disk(course, follow=True)
    with ExitStack() as stack:
        if top.is_zip:
            try:
                top = _unwrapped(unzipped(stack.enter_context(zipfile.ZipFile(course)), top))
            except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
                raise InputError(f"{course}: cannot open it ({error}); download it again") from None
        if top.children is None:
            raise InputError(f"{course}: expected a class, which is a folder or a .zip")
        yield top.children()


def site_name(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)


def own_name(entry: Entry) -> str:
    """What the student called it. A folder that the site or the teacher made has no such name."""
    match = site_name(entry.name)
    return "" if entry.children else (match and match[3]) or entry.name


def is_ignored(name: str) -> bool:
    return is_hidden(name) or _SYSTEMS_FILES.fullmatch(name) is not None


def _unwrapped(top: Entry) -> Entry:
    inside = top.children() if top.children else []
    shown = [entry for entry in inside if not is_ignored(entry.name) and not _is_tools(entry)]
    is_wrapper = len(shown) == 1 and shown[0].children and not site_name(shown[0].name)
    return shown[0] if is_wrapper else top


def _is_tools(entry: Entry) -> bool:
    """A student may have run a tool in their own folder, which then holds their sources too."""
    if entry.children is None:
        return False
    try:
        inside = [child.name for child in entry.children()]
    except OSError:
        return False
    return is_tool_folder(entry.name, () if any(map(is_source, inside)) else inside)


def _is_sheet(entry: Entry, sheet: str | None) -> bool:
    if sheet and same_file(entry.label, sheet):
        return True
    if not (entry.open and entry.name.lower().endswith(".csv")):
        return False
    try:
        with entry.open() as stream:
            return _OUR_SHEET.match(stream.read(100)) is not None
    except Exception:  # Whatever is wrong with it, its own row will say.
        return False
