"""The cause of a program's failures, inferred from its behaviour alone.

Each rule asks for evidence that only its own cause would give. Silence is better than a guess.
"""

from solver.judge.diagnose import answers, boards, bounds, rivals
from solver.judge.diagnose.evidence import ENOUGH, Cause, Evidence
from solver.judge.running.trial import Trial
from solver.judge.survey import Survey
from solver.problem.verdicts import Outcome

# The most particular first.
_RULES = [
    answers.misformatted,
    rivals.rival,
    answers.not_shortest,
    answers.marking,
    boards.impossible,
    boards.long_paths,
    bounds.edges,
    rivals.rival_in_reach,
    boards.large,
]


def diagnose(survey: Survey, failure: Trial) -> Cause | None:
    if failure.outcome is Outcome.UNDEFINED_BEHAVIOUR:
        return bounds.sanitized_index(failure)
    evidence = Evidence(survey)
    if len(evidence.small) < ENOUGH:
        return None
    return next((cause for rule in _RULES if (cause := rule(evidence))), None)
