"""A row of marks for each source file, or for each student, several at once."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from solver.judge.building.languages import is_in_any_language
from solver.judge.building.neighbours import lone_source, neighbours
from solver.judge.building.project import Project
from solver.judge.building.sources import Source
from solver.judge.grading.grade import Grade, Grader, unmarked
from solver.judge.grading.handin import HandIn
from solver.judge.grading.programs import Programs
from solver.judge.grading.review import review
from solver.judge.grading.students import Student
from solver.judge.grading.workers import in_parallel
from solver.wording import listed

_MOST_PROGRAMS = 3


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
    files = listed([*item.titles.values(), *item.others] or item.entries)
    return Row(None, grade, review(grade, files), item.student, item.skipped)


def _students_row(grader: Grader, sent: HandIn) -> Row:
    programs, grades = Programs(sent.sources), dict[Source, Grade]()

    def score(main: Source) -> int:
        if main not in grades:
            grades[main] = grader.grade(Project(main, lambda: sent.sources, is_one_persons=True))
        return -1 if (points := grades[main].score) is None else points

    readers = candidates = list(filter(programs.may_read, programs.mains))
    # Beside work in another language, a script that reads nothing is not the answer.
    if not readers and not any(map(is_in_any_language, sent.others)):
        candidates = programs.mains
    best = None
    for main in candidates[:_MOST_PROGRAMS] + programs.modules[:_MOST_PROGRAMS]:
        if main in candidates or score(main) > 0:  # A mere module earns 0, which means nothing.
            best = max(best or main, main, key=score)
        if best and score(best) == 100:
            break
    if sent.faults and not (best and score(best) == 100):
        return _unmarked_row(sent, f"{sent.faults[0]}; ask for the source files again")
    if best is None:
        names = sent.others + [source.name for source in sent.sources]
        what = f"sent {listed(names)}, but no program that we can run" if names else "sent no files"
        return _unmarked_row(sent, what)
    grade, has_no_score = grades[best], [s for s in grades if grades[s].score is None]
    also = [s.name + " (not marked)" * (s in has_no_score) for s in programs.mains if s != best]
    notes = [grade.reason, f"also sent {listed(also)}" if also else "", *sent.faults[:1]]
    grade = replace(grade, reason="; ".join(filter(None, notes)) or None)

    own = {best.name, *grade.files, *(source.name for source in programs.imports[best])}
    rivals = [
        sent.titles[main.name] + " (not marked)" * (main not in grades or main in has_no_score)
        for main in readers
        if main.name not in own and programs.is_rival(main, best, own, score)
    ]
    why = review(grade, sent.titles[best.name], rivals, sent.others)
    return Row(sent.paths[best.name], grade, why, sent.student, sent.skipped)
