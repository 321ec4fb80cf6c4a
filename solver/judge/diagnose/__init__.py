"""The cause of a program's failures, inferred from its behaviour alone.

Each rule supposes one mistake, and asks for evidence that only that mistake would give. Silence is
better than a guess.
"""

from solver.judge.diagnose import answers, boards, bounds, rivals
from solver.judge.diagnose.evidence import ENOUGH, Cause, Evidence
from solver.judge.diagnose.readings import shows_a_grid
from solver.judge.diagnose.survey import Survey
from solver.judge.running.trial import Trial
from solver.problem.cases import SAMPLE
from solver.problem.verdicts import VerdictKind

# The most particular first.
_RULES = [
    answers.misformatted,
    rivals.rival,
    answers.not_shortest,
    answers.marking,
    boards.impossible,
    boards.long_paths,
    bounds.edges,
    boards.large,
]


def diagnose(survey: Survey, failure: Trial) -> Cause | None:
    if not _ever_shows_a_grid(survey):
        return None  # It may never have had its input.
    if failure.verdict is VerdictKind.UNDEFINED_BEHAVIOUR:
        return bounds.sanitized_index(failure)
    evidence = Evidence(survey)
    if len(evidence.small) < ENOUGH or not evidence.failed:
        return None
    for rule in _RULES:
        if cause := rule(evidence):
            return cause
    return None


def _ever_shows_a_grid(survey: Survey) -> bool:
    """A program may always crash at an edge, so we also try a board with a frame of cuts."""
    if any(map(shows_a_grid, survey.findings)):
        return True
    trial = survey.experiment(bounds.framed(SAMPLE)) if survey.findings else None
    return trial is not None and shows_a_grid(trial)
