"""A row of marks for each source file, or for each student, several at once."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from solver.judge.building.neighbours import lone_source, neighbours
from solver.judge.building.project import Project
from solver.judge.building.sources import Source
from solver.judge.grading.grade import Grade, Grader, unmarked
from solver.judge.grading.handin import HandIn
from solver.judge.grading.programs import Candidate, Programs
from solver.judge.grading.review import named, review
from solver.judge.grading.students import Student
from solver.judge.grading.workers import in_parallel
from solver.wording import listed


@dataclass(frozen=True)
class Row:
    file: str | None  # The program that counted.
    grade: Grade
    review: str | None
    student: Student | None = None
    skipped: Sequence[str] = ()  # Tools' folders.

    @property
    def who(self) -> str | None:
        return self.student.name if self.student else self.file


def grade_all(
    grader: Grader, work: Iterable[str | HandIn], jobs: int
) -> Generator[Row, None, None]:
    """The rows, as they are ready. Closing it ends the work that is under way."""
    for item, row in in_parallel(partial(_row, grader), work, jobs):
        yield row or _unmarked_row(item, "the process that was marking it was killed")


def _row(grader: Grader, item: str | HandIn) -> Row:
    if isinstance(item, HandIn):
        return _students_row(grader, item)
    grade = grader.grade(Project(lone_source(item), partial(neighbours, item)))
    return Row(item, grade, review(grade, item))


def _unmarked_row(item: str | HandIn, reason: str) -> Row:
    grade = unmarked(reason)
    if isinstance(item, str):
        return Row(item, grade, review(grade, item))
    work_first = dict.fromkeys([*item.titles.values(), *item.other_work, *item.others])
    files = named(list(work_first) or item.entries)
    return Row(None, grade, review(grade, files), item.student, item.skipped)


def _students_row(grader: Grader, sent: HandIn) -> Row:
    programs = Programs(sent.sources)
    candidates = programs.candidates(beside_another_language=sent.has_another_language)
    grades = _grade_in_turn(grader, sent, [candidate.source for candidate in candidates])
    best = _best(candidates, grades)
    if sent.faults and not (best and grades[best].score == 100):
        reason, is_ours = sent.faults[0]
        if not is_ours:
            reason += "; ask for the source files again"
        return _unmarked_row(sent, reason)
    if best is None:
        names = sent.others + [source.name for source in sent.sources]
        what = f"sent {listed(names)}, but no program that we can run" if names else "sent no files"
        return _unmarked_row(sent, what)
    return _marked_row(sent, programs, grades, best)


def _grade_in_turn(grader: Grader, sent: HandIn, mains: Iterable[Source]) -> dict[Source, Grade]:
    """Build and run each, until one earns 100."""
    grades = {}
    for main in mains:
        grades[main] = grader.grade(Project(main, lambda: sent.sources, is_one_persons=True))
        if grades[main].score == 100:
            break
    return grades


def _best(candidates: Iterable[Candidate], grades: Mapping[Source, Grade]) -> Source | None:
    """In a tie, the first. Any score beats none."""
    must_earn_points = {candidate.source for candidate in candidates if candidate.must_earn_points}
    points = {
        main: -1 if grade.score is None else grade.score
        for main, grade in grades.items()
        if grade.score or main not in must_earn_points
    }
    return max(points, key=points.__getitem__, default=None)


def _marked_row(
    sent: HandIn, programs: Programs, grades: Mapping[Source, Grade], best: Source
) -> Row:
    grade = grades[best]
    scored = {main for main in grades if grades[main].score is not None}

    def title(source: Source) -> str:
        is_unmarked = source in programs.mains and source not in scored
        return _noted(sent.titles[source.name], is_unmarked)

    parts = {best.name, *grade.files}
    left_out = [file for file in sent.sources if file.name not in parts and file.code.strip()]
    upload = Path(sent.titles[best.name]).parts[0]
    apart = [str(path) for path in sent.unmarkable_on_canvas if path.parts[0] != upload]
    why = review(
        grade,
        sent.titles[best.name],
        left_out=list(map(title, left_out)),
        rivals=list(map(title, programs.rivals(best, parts))),
        unmarkable=apart if grade.score == 100 else sent.other_work,
    )
    also = [
        _noted(main.name, is_unmarked=main in grades and main not in scored)
        for main in programs.mains
        if main.name not in parts
    ]
    notes = [grade.reason, f"also sent {listed(also)}" if also else ""]
    notes += [fault.reason for fault in sent.faults[:1]]
    grade = replace(grade, reason="; ".join(filter(None, notes)) or None)
    return Row(sent.paths[best.name], grade, why, sent.student, sent.skipped)


def _noted(file: str, is_unmarked: bool) -> str:
    return f"{file} (not marked)" if is_unmarked else file
