"""`knight grade`: from its arguments to the work that is to be marked, and on to the marks."""

import errno
import os
from bisect import insort
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from solver.board import Board
from solver.console import gradebook, streams
from solver.console.names import check_suffix, protect_inputs
from solver.files import files_below, is_hidden
from solver.folders import is_tools_path
from solver.judge.building.languages import HEADER_SUFFIXES, language_of, suffix_of
from solver.judge.grading.grade import Grader, usual_groups
from solver.judge.grading.rows import Row, grade_all
from solver.judge.grading.students import Student, site_name, students_of
from solver.judge.grading.workers import cores
from solver.judge.running.run import Limits
from solver.problem.groups import Group
from solver.wording import InputError, printable

_HINT = "for one row for each student, with their projects and zips, add --students"


@dataclass(frozen=True)
class Request:
    files: list[str]
    students: bool
    boards: str | None
    timeout: float
    memory: int
    jobs: int | None
    output: str | None
    as_json: bool


def run_grade(request: Request, bar: streams.Progress) -> bool:
    """Whether every submission could be marked."""
    boards = {} if request.boards is None else streams.load_all(request.boards)
    groups = usual_groups() if request.boards is None else _own_groups(request.boards, boards)
    files = [] if request.students else _source_files(request.files)
    work = _students(request.files, request.output) if request.students else files
    if request.output:
        _check_output(request.output, [*boards, *request.files, *files])
    grader, rows = Grader(groups, Limits(request.timeout, request.memory)), list[Row]()
    try:
        with (
            closing(grade_all(grader, work, request.jobs or cores())) as ready,
            streams.progress(bar, ready, len(work), "Submissions") as counted,
        ):
            for row in counted:
                insort(rows, _with_remedy(row), key=gradebook.order)
        if request.output:
            streams.save(request.output, gradebook.as_sheet(rows, groups, request.students))
    finally:  # Even Ctrl-C gets the rows so far.
        if request.output != "-":
            table = gradebook.as_table(rows, request.students)
            streams.write_result(gradebook.as_json(rows) if request.as_json else table)
    for row in rows:
        _tell_of_tools(row.skipped)
    unmarked = [row for row in rows if row.grade.score is None]
    for row in unmarked:
        streams.complain(printable(f"{row.who}: not marked: {row.grade.reason}"))
    return not unmarked


def _own_groups(folder: str, boards: dict[str, Board]) -> list[Group]:
    """Each subfolder is a group, and so is each loose board. All are worth the same."""
    groups: dict[str, Group] = {}
    for file, board in boards.items():
        name, *_ = Path(file).relative_to(folder).parts or [Path(file).name]
        groups.setdefault(name, Group(name, 1, {})).boards[file] = board
    return list(groups.values())


def _students(courses: Iterable[str], sheet: str | None) -> list[Student]:
    students = []
    for course in {os.path.abspath(name): name for name in courses}.values():
        found, skipped = students_of(course, sheet)
        students += found
        _tell_of_tools(skipped)
    if not students:
        raise InputError("found no students to mark")
    return students


def _source_files(names: Iterable[str]) -> list[str]:
    sources: dict[str, str] = {}
    looks_like_a_class = False
    for name in names:
        os.stat(name)
        for file in files_below(name, is_tools_path):
            is_tool_folder = os.path.isdir(file) and not is_hidden(file)
            # A broken link is a submission that cannot be marked. A hidden file is a system's.
            is_special = os.path.exists(file) and not os.path.isfile(file)
            if is_tool_folder:
                _tell_of_tools([file])
            elif language_of(file) and not is_special and (file == name or not is_hidden(file)):
                sources.setdefault(os.path.abspath(file), file)
            else:
                streams.tell(f"Skipped {printable(file)}: not a source file")
            looks_like_a_class |= (
                is_tool_folder
                or suffix_of(file) in (".zip", *HEADER_SUFFIXES)
                or any(map(site_name, Path(file).parts))
            )
    if not sources:
        raise InputError("found no source files to mark" + f"; {_HINT}" * looks_like_a_class)
    if looks_like_a_class:
        streams.tell(f"Each source file gets a row; {_HINT}.")
    return list(sources.values())


def _tell_of_tools(folders: Sequence[str]) -> None:
    for folder in folders:
        streams.tell(f"Skipped {printable(folder)}: a tool's folder")


def _with_remedy(row: Row) -> Row:
    if not row.grade.needs_project:
        return row
    reason = f"{row.grade.reason}; to mark projects, add --students"
    return replace(row, grade=replace(row.grade, reason=reason))


def _check_output(output: str, inputs: Iterable[str]) -> None:
    """Before the marking, which takes minutes."""
    check_suffix(output, ".csv")
    protect_inputs(output, inputs)
    if language_of(output) and os.path.exists(output):
        raise InputError(f"{output}: this is a source file; choose another name for the output")
    if os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        number = errno.EISDIR if os.path.isdir(output) else errno.ENOENT
        raise OSError(number, os.strerror(number), output)
