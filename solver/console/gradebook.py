"""Rows of marks as a table, as a sheet, or as JSON."""

import json
import textwrap
from collections.abc import Iterable, Sequence

from solver.console.report import LARGEST_SHOWN
from solver.console.shell import one_line
from solver.console.tables import sheet, table
from solver.judge.grading.grade import Grade
from solver.judge.grading.rows import Row
from solver.problem.groups import Group
from solver.wording import plural, printable, shorten

_WIDTH = 100


def order(row: Row) -> tuple[str, int, str]:
    student = row.student
    if student is None:
        return row.file or "", 0, ""
    return student.name.casefold(), student.id or 0, student.path


def as_table(rows: Sequence[Row], by_student: bool) -> str:
    """A review goes below its row, and so does a reason that the row has no room for."""
    first, last = ("student", "likely cause, or reason") if by_student else ("file", "likely cause")
    columns: list[Sequence[object]] = [(first, "score", "groups passed", "verdict", "|")]
    for row in rows:
        score = "-" if row.grade.score is None else row.grade.score
        columns.append((row.who, score, _groups_passed(row.grade), row.grade.verdict.value, "|"))
    heading, *starts = (line[:-1] for line in table(columns, "<><<<").splitlines())
    lines = [heading + last]
    for start, row in zip(starts, rows, strict=True):
        why = row.grade.cause or (shorten(row.grade.reason or "", 160) if by_student else "")
        fits = row.grade.cause or len(heading + why) <= _WIDTH
        if fits:
            lines.append((start + why).rstrip())
        else:
            lines += [start.rstrip(), *_indented(why)]
        if row.review:
            lines += _indented(f"review: {printable(row.review)}")
    count = sum(bool(row.review) for row in rows)
    if count or by_student:
        lines += ["", f"To review: {count} of {plural(len(rows), first)}."]
    return "\n".join([*lines, ""])


def as_sheet(rows: Sequence[Row], groups: Sequence[Group], by_student: bool) -> bytes:
    names = [group.name for group in groups]
    review = "review"
    while review in names:  # A teacher's own group keeps its heading.
        review += "_"
    heading = ["file", "score", *names, "verdict", "cause", "reason", "board", review]
    lines: list[Sequence[object]] = [["student", "id", *heading] if by_student else heading]
    for row in rows:
        grade = row.grade
        who = [row.student.name, row.student.id] if row.student else []
        passed = [int(grade.groups[name]) if grade.groups else None for name in names]
        board = one_line(grade.board) if grade.board and grade.board.size <= LARGEST_SHOWN else None
        verdict = [grade.verdict.value, grade.cause, grade.reason, board]
        lines.append([*who, row.file, grade.score, *passed, *verdict, row.review])
    return sheet(lines)


def as_json(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(_record(row)) + "\n" for row in rows)


def _record(row: Row) -> dict[str, object]:
    grade = row.grade
    who = {"student": row.student.name, "id": row.student.id} if row.student else {}
    return {
        **who,
        "file": row.file,
        "score": grade.score,
        "verdict": grade.verdict.value,
        "reason": grade.reason,
        "cause": grade.cause,
        "groups": grade.groups,
        "board": str(grade.board) if grade.board else None,
        "review": row.review,
    }


def _groups_passed(grade: Grade) -> str:
    passed = [name for name, passed in grade.groups.items() if passed]
    named = " ".join(passed) or "-"
    return named if len(named) <= 28 else f"{len(passed)} of {len(grade.groups)}"


def _indented(text: str) -> list[str]:
    lines = textwrap.wrap(text, _WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    return [f"  {line}" for line in lines]
