"""Why a person should look at a row. One with no review can be recorded unread."""

import os
from collections.abc import Sequence

from solver.judge.building.languages import is_in_any_language, is_source, suffix_of
from solver.judge.grading.grade import Grade
from solver.judge.grading.students import is_archive
from solver.wording import listed

_MOST_NAMED = 10


def review(
    grade: Grade, file: str, rivals: Sequence[str] = (), others: Sequence[str] = ()
) -> str | None:
    """`rivals` are the student's other programs, and `others` the files that are no source."""
    unopened = listed(list(filter(_may_be_work, others)), _MOST_NAMED)
    ours = listed(grade.our_modules)
    cases = {
        f"{file} got no score": grade.score is None,
        f"{file} got 0, but may work where it was written": grade.score == 0,
        f"{file} is right but for its format": grade.cause == "format",
        f"we chose {file} over {listed(rivals, _MOST_NAMED)}": rivals,
        f"we cannot mark {unopened}": unopened and grade.score not in (None, 100),
        f"{file} imports our own {ours}, so the answers may be ours": ours,
    }
    return "; ".join(why for why, applies in cases.items() if applies) or None


def _may_be_work(name: str) -> bool:
    # Such as main.py.txt, but not a compiler's main.c.o.
    is_renamed = is_source(os.path.splitext(name)[0]) and suffix_of(name) not in (".o", ".obj")
    return is_archive(name) or is_in_any_language(name) or is_renamed
