"""A row of marks for each source file, or for each student, several at once."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from solver.judge.building.languages import OTHER_SUFFIXES, suffix_of
from solver.judge.folders import lone_source, neighbours
from solver.judge.grading.grade import Mark, Marker, unmarked
from solver.judge.grading.handin import HandIn
from solver.judge.grading.students import Student
from solver.judge.grading.workers import in_parallel
from solver.wording import InputError, error_line, listed

_MOST_PROGRAMS = 3


@dataclass(frozen=True)
class Row:
    file: str | None  # The program that counted.
    mark: Mark
    student: Student | None = None
    skipped: Sequence[str] = ()  # Tools' folders.

    @property
    def who(self) -> str | None:
        return self.student.name if self.student else self.file


def mark_all(
    marker: Marker, work: Sequence[str | Student], jobs: int
) -> Generator[Row, None, None]:
    """The rows, as they are ready. Closing it ends the work that is under way."""
    killed = unmarked("the process that was marking it was killed")
    for item, row in in_parallel(partial(_row, marker), work, jobs):
        yield row or (Row(item, killed) if isinstance(item, str) else Row(None, killed, item))


def _row(marker: Marker, item: str | Student) -> Row:
    if isinstance(item, str):
        return Row(item, marker.mark(lone_source(item), partial(neighbours, item), alone=True))
    try:
        sent = HandIn(item)
    except (OSError, InputError) as error:
        return Row(None, unmarked(error_line(error)), item)
    return Row(*_best(marker, sent), item, sent.skipped)


def _best(marker: Marker, sent: HandIn) -> tuple[str | None, Mark]:
    programs = sent.programs()
    candidates = [source for source, reads_input in programs.items() if reads_input]
    # Beside work in another language, a script that reads nothing is not the answer.
    if not candidates and not any(suffix_of(name) in OTHER_SUFFIXES for name in sent.others):
        candidates = list(programs)
    marks = {}
    for source in candidates[:_MOST_PROGRAMS]:
        marks[source] = marker.mark(source, lambda: sent.sources)
        if marks[source].score == 100:
            break
    best = max(marks, key=lambda source: _rank(marks[source]), default=None)
    if sent.faults and (best is None or marks[best].score != 100):
        return None, unmarked(f"{sent.faults[0]}; ask for the source files again")
    if best is None:
        names = sent.others + [source.name for source in sent.sources]
        what = f"sent {listed(names)}, but no program that we can run" if names else "sent no files"
        return None, unmarked(what)
    others = [
        source.name + (" (not marked)" if source in marks and marks[source].score is None else "")
        for source in programs
        if source != best
    ]
    notes = [marks[best].reason, f"also sent {listed(others)}" if others else "", *sent.faults[:1]]
    reason = "; ".join(filter(None, notes)) or None
    return sent.labels[best], replace(marks[best], reason=reason)


def _rank(mark: Mark) -> int:
    return -1 if mark.score is None else mark.score
