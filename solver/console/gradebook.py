"""Rows of marks as a table, as a sheet, or as JSON."""

import json
from collections.abc import Iterable, Sequence

from solver.console.report import LARGEST_SHOWN
from solver.console.tables import sheet, table
from solver.judge.grading.grade import Grade
from solver.judge.grading.rows import Row
from solver.problem.groups import Group
from solver.wording import plural, shorten


def order(row: Row) -> tuple[str, int, str]:
    student = row.student
    if student is None:
        return row.file or "", 0, ""
    return student.name.casefold(), student.id or 0, student.course + student.entries[0]


def as_table(rows: Sequence[Row], by_student: bool) -> str:
    first, last = ("student", "likely cause, or reason") if by_student else ("file", "likely cause")
    lines: list[Sequence[object]] = [(first, "score", "groups passed", "verdict", last)]
    for row in rows:
        grade = row.grade
        why = grade.cause or (shorten(grade.reason or "", 80) if by_student else "")
        score = "-" if grade.score is None else grade.score
        lines.append((row.who, score, _groups_passed(grade), grade.verdict.value, why))
    return table(lines, "<><<<") + (_summary(rows) if by_student else "")


def as_sheet(rows: Sequence[Row], groups: Sequence[Group], by_student: bool) -> bytes:
    names = [group.name for group in groups]
    heading = ["file", "score", *names, "verdict", "cause", "reason", "board"]
    lines: list[Sequence[object]] = [["student", "id", *heading] if by_student else heading]
    for row in rows:
        grade = row.grade
        who = [row.student.name, row.student.id] if row.student else []
        passed = [int(grade.groups[name]) if grade.groups else None for name in names]
        is_small = grade.board and grade.board.size <= LARGEST_SHOWN
        board = " ".join(str(grade.board).split()) if is_small else None
        verdict = [grade.verdict.value, grade.cause, grade.reason, board]
        lines.append([*who, row.file, grade.score, *passed, *verdict])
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
    }


def _groups_passed(grade: Grade) -> str:
    passed = [name for name, passed in grade.groups.items() if passed]
    named = " ".join(passed) or "-"
    return named if len(named) <= 40 else f"{len(passed)} of {len(grade.groups)}"


def _summary(rows: Sequence[Row]) -> str:
    scores = [row.grade.score for row in rows]
    none, zero = scores.count(None), scores.count(0)
    return (
        f"\nTo look at by hand: {none + zero} of {plural(len(rows), 'student')} "
        f"({none} with no score, and {zero} with 0).\n"
    )
