"""Rules for a program that fails on one kind of board and on no other."""

from solver.judge.diagnose.evidence import Cause, Evidence
from solver.problem.verdicts import VerdictKind
from solver.wording import plural


def impossible(evidence: Evidence) -> Cause | None:
    small = any(t.solution.moves for t in evidence.failed) and evidence.small_failed
    scope, noun = (evidence.small, "small boards") if small else (evidence.trials, "boards")
    failed = [trial for trial in scope if not trial.passed]
    if len(failed) < 2 or any(trial.solution.moves for trial in failed):
        return None
    # Every 2 x 2 board is impossible, but a program may fail on one for its size.
    if all(trial.board.size == 2 for trial in failed):
        return None
    impossible = [trial for trial in scope if trial.solution.moves is None]
    kinds = {
        "where there is no path": impossible,
        "where the start can move but the goal cannot be reached": [
            trial for trial in impossible if len(trial.solution.distances) > 1
        ],
        "where the start has no move": [t for t in impossible if len(t.solution.distances) == 1],
    }
    exact = [f"all {len(failed)} {noun} {where}" for where in kinds if kinds[where] == failed]
    some = f"{len(failed)} of the {len(impossible)} {noun} where there is no path"
    which = exact[0] if exact else some
    advice = "Check what it does when its search runs out of cells, and what it prints then"
    if all(trial.crashed and trial.printed_right for trial in failed):
        advice = 'It prints "Impossible" rightly, so check what it does next: it must exit with 0'
    return Cause("impossible-boards", f"It fails on {which}, and on no others. {advice}.")


def long_paths(evidence: Evidence) -> Cause | None:
    longest_passed = max((t.solution.moves or 0 for t in evidence.trials if t.passed), default=0)
    shortest_failed = min(trial.solution.moves or 0 for trial in evidence.failed)
    # Failing from two or three moves up is failing nearly always, which says nothing of length.
    if not evidence.survey.is_complete or not 3 <= longest_passed < shortest_failed:
        return None
    return Cause(
        "long-paths",
        f"Of the boards tried, it fails on all whose path has {shortest_failed:,} moves or more, "
        f"and on no others (it manages {longest_passed:,}). Look for a limit on a path's length, "
        "such as deep recursion, a small counter or array, or a number that stands for infinity.",
    )


def large(evidence: Evidence) -> Cause | None:
    """Only for a program that runs out of something. A wrong output may have any cause."""
    verdicts = {trial.verdict for trial in evidence.failed}
    if evidence.small_failed:
        return None
    if verdicts <= {VerdictKind.TIME_OUT, VerdictKind.MEMORY}:
        fault = "runs out of time or memory"
        advice = "Look for work that grows with the board, such as a cell that is searched again"
    elif VerdictKind.CRASH in verdicts:
        fault = "crashes or goes wrong"
        advice = "Look at what depends on the size: how it is read, arrays, and any recursion"
    else:
        return None
    larger = plural(len(evidence.trials) - len(evidence.small), "larger one")
    return Cause(
        "large-boards",
        f"It passes all {len(evidence.small)} small boards, but {fault} on "
        f"{len(evidence.failed)} of the {larger} tried. {advice}.",
    )
