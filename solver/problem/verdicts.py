"""The verdicts on an answer or a program."""

from enum import Enum
from typing import NamedTuple


class VerdictKind(Enum):
    """The values are those of the JSON key `verdict`."""

    OK = "ok"
    WRONG_ANSWER = "wrong answer"
    BAD_FORMAT = "bad format"
    CRASH = "crash"
    TIME_OUT = "time-out"
    FLOOD = "flood"
    MEMORY = "memory"
    UNDEFINED_BEHAVIOUR = "undefined behaviour"
    BUILD_FAILED = "build failed"
    NOT_MARKED = "not marked"


class FullVerdict(NamedTuple):
    """The public `Verdict` is this, with the kind reduced to right or wrong."""

    kind: VerdictKind
    reason: str
