"""What a survey shows, in plain figures, for a failure that has no cause."""

from solver.files import decode
from solver.judge.diagnose.survey import Survey
from solver.judge.running.trial import Trial
from solver.problem.verdicts import VerdictKind
from solver.solution import IMPOSSIBLE
from solver.wording import plural, shorten

_FAILURES = {
    VerdictKind.WRONG_ANSWER: "a wrong answer",
    VerdictKind.BAD_FORMAT: "in a bad format",
    VerdictKind.CRASH: "a crash",
    VerdictKind.TIME_OUT: "a time-out",
}


def facts(survey: Survey) -> str:
    trials = survey.findings
    if not trials:
        return ""
    with_path = [trial.passed for trial in trials if trial.solution.moves]
    without = [trial.passed for trial in trials if not trial.solution.moves]
    return (
        f"It passes {sum(with_path)} of {plural(len(with_path), 'board')} with a path, and "
        f"{sum(without)} of {len(without)} without one. {_habit(trials)}"
    ).strip()


def _habit(trials: list[Trial]) -> str:
    """What it does every time, if anything."""
    outputs = [decode(trial.run.output).split() for trial in trials]
    if len(trials) < 2:
        return ""
    if all(output == outputs[0] for output in outputs):
        words = f'"{shorten(" ".join(outputs[0]))}"' if outputs[0] else "nothing"
        return f"It prints {words} on every board."
    if all(tuple(output) == t.board.rows for output, t in zip(outputs, trials, strict=True)):
        return "It prints every board unchanged."
    failed = [trial for trial in trials if not trial.passed]
    if len(failed) < 2:
        return ""
    if all(trial.run.output.strip() == IMPOSSIBLE.encode() for trial in failed):
        return 'Whenever it is wrong, it prints "Impossible".'
    if all(trial.printed_right for trial in failed):
        return "Whenever it fails, what it prints is right, and only its ending is wrong."
    verdicts = {trial.verdict for trial in failed}
    kind = _FAILURES.get(failed[0].verdict) if len(verdicts) == 1 else None
    return f"Every failure is {kind}." if kind else ""
