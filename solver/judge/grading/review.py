"""Why a person should look at a row. One with no review can be recorded unread."""

from collections.abc import Sequence

from solver.judge.grading.grade import Grade
from solver.problem.verdicts import VerdictKind
from solver.wording import listed

_MOST_NAMED = 10
_LONGEST_NAME = 400


def review(
    grade: Grade,
    file: str,
    *,
    left_out: Sequence[str] = (),
    rivals: Sequence[str] = (),
    unmarkable: Sequence[str] = (),
) -> str | None:
    """The lists name the student's other work.

    left_out    the source files that are no part of the program that counted
    rivals      those of them that are programs of their own, and read input
    unmarkable  work that is no source file of ours; beside a 100, only what may be another's
    """
    is_full = grade.score == 100
    plainly_runs = grade.verdict is VerdictKind.WRONG_ANSWER and grade.drew_a_path
    ending = "ran out of time" if grade.verdict is VerdictKind.TIME_OUT else "ended badly"
    ours = listed(grade.our_modules)
    cases = {
        f"{file} got no score": grade.score is None,
        f"neither did {named(left_out)}": left_out and grade.score is None,
        f"{file} got 0, but may work where it was written": grade.score == 0 and not plainly_runs,
        f"{file} is right but for its format": grade.cause == "format",
        f"{file} gave a right answer, and then {ending}": grade.only_ended_badly,
        f"we marked {file} without {named(left_out)}": left_out and grade.score not in (None, 100),
        f"we cannot mark {named(unmarkable)}": unmarkable,
        f"we chose {file} over {named(rivals)}": rivals and is_full,
        f"{file} imports our own {ours}, so the answers may be ours": ours,
        f"{file} {grade.suspicion}": grade.suspicion,
        f"{file} ran out of time, and the machine may have been busy": grade.may_have_been_starved,
    }
    return "; ".join(why for why, applies in cases.items() if applies) or None


def named(files: Sequence[str]) -> str:
    return listed(files, _MOST_NAMED, _LONGEST_NAME)
