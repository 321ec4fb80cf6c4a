"""The files that the sheet of marks must not replace, as they may be students' work."""

import os
from collections.abc import Iterable
from pathlib import Path

from solver.folders import on_disk
from solver.judge.building.languages import is_in_any_language, suffix_of
from solver.judge.grading.students import Entries, Student, is_our_sheet, site_name
from solver.wording import InputError


def folders_of(
    courses: Iterable[str], sources: Iterable[str], students: dict[Student, Entries]
) -> list[Path]:
    """Each student's. Where only sources are marked, it is a subfolder that holds one."""
    tops = set(map(Path, courses))
    above = {folder for file in sources for folder in Path(file).parents}
    folders = [folder for folder in above - tops if folder.parent in tops]
    return folders + [Path(entry.path) for entries in students.values() for entry, _ in entries]


def protect_work(output: str, courses: Iterable[str], own_folders: Iterable[Path]) -> None:
    """Refuse to replace a file that a student may have sent, unless it is our sheet."""
    if output == "-" or not os.path.isfile(output):
        return
    old, real = on_disk(output, follow_links=True), os.path.realpath(output)
    is_in_class = _lies_in(output, courses)
    is_a_students = _lies_in(output, own_folders) or (is_in_class and site_name(old.name))
    # A .csv file beside the students is the teacher's own.
    may_be_sent = is_a_students or (is_in_class and old.size and suffix_of(real) != ".csv")
    if is_in_any_language(real) or (may_be_sent and not is_our_sheet(old)):
        raise InputError(f"{output}: this may be a student's work; choose another output")


def _lies_in(file: str, folders: Iterable[str | Path]) -> bool:
    """Either the file, or the link that leads to it."""
    places = Path(file).resolve(), Path(file).parent.resolve()
    return any(place.is_relative_to(os.path.realpath(f)) for f in folders for place in places)
