"""`knight grade`: from its arguments to a table, JSON or a sheet of marks."""

import errno
import json
import os
from bisect import insort
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from solver.board import Board
from solver.console import streams
from solver.console.names import check_suffix, protect_inputs
from solver.console.tables import Rows, sheet, table
from solver.files import files_below, is_hidden
from solver.judge.building.languages import language_of
from solver.judge.grade import Mark, Submission, mark_all, usual_groups
from solver.judge.running.run import Limits
from solver.judge.workers import cores
from solver.problem.groups import Group
from solver.wording import InputError, printable


@dataclass(frozen=True)
class Request:
    files: list[str]
    boards: str | None
    timeout: float
    memory: int
    jobs: int | None
    output: str | None
    as_json: bool


def run_grade(request: Request, bar: streams.Bar) -> bool:
    """Whether every submission could be marked."""
    boards = {} if request.boards is None else streams.load_all(request.boards)
    groups = usual_groups() if request.boards is None else _own_groups(request.boards, boards)
    submissions = _submissions(request.files)
    if request.output:
        _check_output(request.output, [*boards, *(file for file, _ in submissions)])
    limits = Limits(request.timeout, request.memory)
    marks: list[Mark] = []
    try:
        with (
            closing(mark_all(submissions, groups, limits, request.jobs or cores())) as ready,
            streams.progress(bar, ready, len(submissions), "Submissions") as counted,
        ):
            for mark in counted:
                insort(marks, mark, key=lambda mark: mark.file)
        if request.output:
            streams.save(request.output, sheet(_sheet_rows(marks, groups)))
    finally:  # Even Ctrl-C gets the rows so far.
        if request.output != "-":
            streams.write_result(_json_lines(marks) if request.as_json else _table(marks))
    unmarked = [mark for mark in marks if mark.score is None]
    for mark in unmarked:
        streams.complain(printable(f"{mark.file}: not marked: {mark.reason}"))
    return not unmarked


def _own_groups(folder: str, boards: dict[str, Board]) -> list[Group]:
    """Each subfolder is a group, and so is each loose board. All are worth the same."""
    groups: dict[str, Group] = {}
    for file, board in boards.items():
        name, *_ = Path(file).relative_to(folder).parts or [Path(file).name]
        groups.setdefault(name, Group(name, 1, {})).boards[file] = board
    return list(groups.values())


def _submissions(names: Iterable[str]) -> list[Submission]:
    submissions: dict[str, Submission] = {}
    for name in names:
        os.stat(name)
        for file in files_below(name):
            language = language_of(file)
            # A broken link is a submission that cannot be marked. A hidden file is a system's.
            is_special = os.path.exists(file) and not os.path.isfile(file)
            if language and not is_special and (file == name or not is_hidden(file)):
                submissions.setdefault(os.path.abspath(file), Submission(file, language))
            else:
                streams.tell(f"Skipped {printable(file)}: not a source file")
    if not submissions:
        raise InputError("found no source files to mark")
    return list(submissions.values())


def _check_output(output: str, inputs: Iterable[str]) -> None:
    """Before the marking, which takes minutes."""
    check_suffix(output, ".csv")
    protect_inputs(output, inputs)
    if os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        number = errno.EISDIR if os.path.isdir(output) else errno.ENOENT
        raise OSError(number, os.strerror(number), output)


def _table(marks: Sequence[Mark]) -> str:
    rows: list[Sequence[object]] = [("file", "score", "groups passed", "verdict", "likely cause")]
    for mark in marks:
        passed = [name for name, passed in mark.groups.items() if passed]
        named = " ".join(passed) or "-"
        groups = named if len(named) <= 40 else f"{len(passed)} of {len(mark.groups)}"
        score = "-" if mark.score is None else mark.score
        rows.append((mark.file, score, groups, mark.outcome.value, mark.cause or ""))
    return table(rows, "<><<<")


def _sheet_rows(marks: Sequence[Mark], groups: Sequence[Group]) -> Rows:
    names = [group.name for group in groups]
    rows: list[Sequence[object]] = [["file", "score", *names, "verdict", "cause", "reason"]]
    for mark in marks:
        passed = [int(mark.groups[name]) if mark.groups else None for name in names]
        rows.append([mark.file, mark.score, *passed, mark.outcome.value, mark.cause, mark.reason])
    return rows


def _json_lines(marks: Iterable[Mark]) -> str:
    records = (
        {
            "file": mark.file,
            "score": mark.score,
            "verdict": mark.outcome.value,
            "reason": mark.reason,
            "cause": mark.cause,
            "groups": mark.groups,
        }
        for mark in marks
    )
    return "".join(json.dumps(record) + "\n" for record in records)
