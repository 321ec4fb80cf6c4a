"""`knight grade`: from its arguments to the work that is to be marked, and on to the marks."""

import errno
import os
import tempfile
from bisect import insort
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from solver.board import Board
from solver.console import gradebook, streams
from solver.console.names import check_suffix
from solver.console.overwriting import Kind, check_output, keep_if_different
from solver.console.tally import Tally
from solver.files import check_writable
from solver.folders import files_below
from solver.judge.building.compile import check_out_of_reach
from solver.judge.building.languages import HEADER_SUFFIXES, language_of, suffix_of
from solver.judge.building.neighbours import is_tool_folder
from solver.judge.grading.grade import Grader, usual_groups
from solver.judge.grading.handin import HandIn
from solver.judge.grading.rows import Row, grade_all
from solver.judge.grading.students import Entries, Student, site_name, students_of
from solver.judge.grading.workers import cores
from solver.judge.running.kernel import lacking
from solver.judge.running.run import Limits
from solver.problem.groups import Group
from solver.signals import held
from solver.wording import InputError, printable

_OF_A_TOOL = "a tool's folder"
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
    no_sandbox: bool


@dataclass(frozen=True)
class _Work:
    items: Iterable[str | HandIn]  # One for each row.
    count: int
    paths: list[str]  # Where they lie.


def run_grade(request: Request, bar: streams.Progress) -> bool:
    """Whether every submission could be marked."""
    tally = Tally()
    try:
        return _grade(request, bar, tally)
    except KeyboardInterrupt:
        streams.tell(tally.how_far("student" if request.students else "file", request.output))
        raise


def _grade(request: Request, bar: streams.Progress, tally: Tally) -> bool:
    if not request.no_sandbox and (lack := lacking()):
        raise InputError(
            f"the sandbox needs {lack}, so nothing was run; use a Linux that has it, such as "
            "WSL 2 after 'wsl --update' or Ubuntu 24.04 in a virtual machine, "
            "or add --no-sandbox to run the programs with your own rights"
        )
    with held():  # Python tries the folder with a file of its own.
        scratch_disk = tempfile.gettempdir()
    boards = {} if request.boards is None else streams.load_all(request.boards)
    groups = usual_groups() if request.boards is None else _own_groups(request.boards, boards)
    limits = Limits(request.timeout, request.memory)
    grader = Grader(groups, limits, "" if request.students else _HINT, not request.no_sandbox)
    with ExitStack() as stack:
        work = _each_student(request, stack) if request.students else _each_file(request)
        if request.output:
            _check_sheet(request.output, [*boards, *request.files, *work.paths])
        if grader.confined:
            check_out_of_reach([*request.files, *work.paths, scratch_disk])
        _mark(grader, work, request, bar, tally)
    for row in tally.rows:
        for folder in row.skipped:
            streams.skipped(folder, _OF_A_TOOL)
    unmarked = [row for row in tally.rows if row.grade.score is None]
    for row in unmarked:
        streams.complain(printable(f"{row.who}: not marked: {row.grade.reason}"))
    return not unmarked


def _each_file(request: Request) -> _Work:
    files = _source_files(request.files)
    return _Work(files, len(files), files)


def _each_student(request: Request, stack: ExitStack) -> _Work:
    students = _students(request.files, request.output, stack)
    uploads = [entry.path for entries in students.values() for entry, _ in entries]
    return _Work(starmap(HandIn, students.items()), len(students), uploads)


def _mark(
    grader: Grader, work: _Work, request: Request, bar: streams.Progress, tally: Tally
) -> None:
    """Mark the work, save the sheet, and print the rows."""
    tally.count = work.count
    try:
        with (
            closing(grade_all(grader, work.items, request.jobs or cores())) as ready,
            bar(ready, work.count, "Submissions") as counted,
        ):
            for row in counted:
                insort(tally.rows, row, key=gradebook.order)
        if request.output:
            tally.sheet = gradebook.as_sheet(tally.rows, grader.groups, request.students)
            _save_sheet(request.output, tally.sheet)
            tally.is_saved = True
    except BaseException:  # Even Ctrl-C gets the rows so far, unless it ended their reader too.
        with suppress(OSError):
            _print_rows(tally.rows, request)
        raise
    _print_rows(tally.rows, request)


def _print_rows(rows: list[Row], request: Request) -> None:
    if request.as_json:
        streams.write_result(gradebook.as_json(rows))
    elif request.output != "-":
        streams.write_result(gradebook.as_table(rows, request.students))


def _own_groups(folder: str, boards: dict[str, Board]) -> list[Group]:
    """Each subfolder is a group, and so is each loose board. All are worth the same."""
    groups: dict[str, Group] = {}
    for file, board in boards.items():
        name, *_ = Path(file).relative_to(folder).parts or [Path(file).name]
        groups.setdefault(name, Group(name, 1, {})).boards[file] = board
    return list(groups.values())


def _students(
    courses: Iterable[str], sheet: str | None, stack: ExitStack
) -> dict[Student, Entries]:
    students: dict[Student, Entries] = {}
    for course in {os.path.abspath(name): name for name in courses}.values():
        found, skipped = students_of(course, sheet, stack)
        students |= found
        for entry in skipped:
            streams.skipped(entry.path, _OF_A_TOOL if entry.children else "not a student's")
    if not students:
        raise InputError("found no students to mark")
    if any(entry.among_odd_names for entries in students.values() for entry, _ in entries):
        streams.tell(
            "The zip has names that are neither ASCII nor UTF-8, so they may look wrong; "
            "unpack it on the machine that made it, and mark that folder."
        )
    return students


def _source_files(names: Iterable[str]) -> list[str]:
    sources: dict[str, str] = {}
    looks_like_a_class = False
    for name in names:
        for entry in files_below(name, is_tool_folder):
            file = entry.path
            is_tool = bool(entry.children) and not entry.is_hidden
            # A broken link is a submission that cannot be marked. A hidden file is a system's.
            is_special = not entry.open and os.path.exists(file)
            if language_of(file) and not is_special and (file == name or not entry.is_hidden):
                sources.setdefault(os.path.abspath(file), file)
            else:
                streams.skipped(file, _OF_A_TOOL if is_tool else "not a source file")
            looks_like_a_class |= (
                is_tool
                or suffix_of(file) in (".zip", *HEADER_SUFFIXES)
                or any(map(site_name, Path(file).parts))
            )
    if not sources:
        hint = f"; {_HINT}" if looks_like_a_class else ""
        raise InputError(f"found no source files to mark{hint}")
    if looks_like_a_class:
        streams.tell(f"Each source file gets a row; {_HINT}.")
    return list(sources.values())


def _check_sheet(output: str, inputs: Iterable[str]) -> None:
    """Before the marking, which takes minutes."""
    check_suffix(output, ".csv")
    check_output(output, Kind.SHEET, inputs)
    if os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        number = errno.EISDIR if os.path.isdir(output) else errno.ENOENT
        raise OSError(number, os.strerror(number), output)
    if output != "-":
        check_writable(output)


def _save_sheet(output: str, sheet: bytes) -> None:
    kept = keep_if_different(output, sheet)  # A teacher may have corrected marks in it.
    try:
        streams.save(output, sheet)
    except OSError:
        if kept:  # The earlier sheet is still in its place.
            os.remove(kept)
        raise
    if kept:
        streams.tell(printable(f"The earlier {output} differs, so it is kept as {kept}."))
