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
    reasons = []
    if grade.score is None:
        reasons.append(f"{file} got no score")
        if left_out:
            reasons.append(f"neither did {named(left_out)}")
    plainly_runs = grade.verdict is VerdictKind.WRONG_ANSWER and grade.drew_a_path
    if grade.score == 0 and not plainly_runs:
        reasons.append(f"{file} got 0, but may work where it was written")
    if grade.cause == "format":
        reasons.append(f"{file} breaks the format, and may have other faults too")
    if grade.only_ended_badly:
        ending = "ran out of time" if grade.verdict is VerdictKind.TIME_OUT else "ended badly"
        reasons.append(f"{file} gave a right answer, and then {ending}")
    if left_out and grade.score not in (None, 100):
        reasons.append(f"we marked {file} without {named(left_out)}")
    if unmarkable:
        reasons.append(f"we cannot mark {named(unmarkable)}")
    if rivals and grade.score == 100:
        reasons.append(f"we chose {file} over {named(rivals)}")
    if grade.our_modules:
        ours = listed(grade.our_modules)
        reasons.append(f"{file} imports our own {ours}, so the answers may be ours")
    if grade.suspicion:
        reasons.append(f"{file} {grade.suspicion}")
    if grade.may_have_been_starved:
        reasons.append(f"{file} ran out of time, and the machine may have been busy")
    return "; ".join(reasons) or None


def named(files: Sequence[str]) -> str:
    return listed(files, _MOST_NAMED, _LONGEST_NAME)
