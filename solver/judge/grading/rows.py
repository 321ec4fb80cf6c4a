"""A row of marks for each source file, or for each student, several at once."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from solver.folders import lone_source, neighbours
from solver.judge.building.languages import OTHER_SUFFIXES, suffix_of
from solver.judge.grading.grade import Grade, Grader, unmarked
from solver.judge.grading.handin import HandIn
from solver.judge.grading.students import Student
from solver.judge.grading.workers import in_parallel
from solver.wording import InputError, error_line, listed

_MOST_PROGRAMS = 3


@dataclass(frozen=True)
class Row:
    file: str | None  # The program that counted.
    grade: Grade
    student: Student | None = None
    skipped: Sequence[str] = ()  # Tools' folders.

    @property
    def who(self) -> str | None:
        return self.student.name if self.student else self.file


def grade_all(
    grader: Grader, work: Sequence[str | Student], jobs: int
) -> Generator[Row, None, None]:
    """The rows, as they are ready. Closing it ends the work that is under way."""
    killed = unmarked("the process that was marking it was killed")
    for item, row in in_parallel(partial(_row, grader), work, jobs):
        yield row or (Row(item, killed) if isinstance(item, str) else Row(None, killed, item))


def _row(grader: Grader, item: str | Student) -> Row:
    if isinstance(item, str):
        return Row(item, grader.grade(lone_source(item), partial(neighbours, item), alone=True))
    try:
        sent = HandIn(item)
    except (OSError, InputError) as error:
        return Row(None, unmarked(error_line(error)), item)
    return Row(*_best(grader, sent), item, sent.skipped)


def _best(grader: Grader, sent: HandIn) -> tuple[str | None, Grade]:
    programs = sent.programs()
    candidates = [source for source, reads_input in programs.items() if reads_input]
    # Beside work in another language, a script that reads nothing is not the answer.
    if not candidates and not any(suffix_of(name) in OTHER_SUFFIXES for name in sent.others):
        candidates = list(programs)
    grades = {}
    for source in candidates[:_MOST_PROGRAMS]:
        grades[source] = grader.grade(source, lambda: sent.sources)
        if grades[source].score == 100:
            break
    best = max(grades, key=lambda source: _rank(grades[source]), default=None)
    if sent.faults and (best is None or grades[best].score != 100):
        return None, unmarked(f"{sent.faults[0]}; ask for the source files again")
    if best is None:
        names = sent.others + [source.name for source in sent.sources]
        what = f"sent {listed(names)}, but no program that we can run" if names else "sent no files"
        return None, unmarked(what)
    others = [
        source.name + (" (not marked)" if source in grades and grades[source].score is None else "")
        for source in programs
        if source != best
    ]
    notes = [grades[best].reason, f"also sent {listed(others)}" if others else "", *sent.faults[:1]]
    reason = "; ".join(filter(None, notes)) or None
    return sent.labels[best], replace(grades[best], reason=reason)


def _rank(grade: Grade) -> int:
    return -1 if grade.score is None else grade.score
