"""Finding out whether a program uses the standard streams or files, and which."""

import re
from dataclasses import replace
from itertools import product

from solver.board import Board
from solver.judge.running.program import STREAMS, Files, Program
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_board

# So easy that most wrong programs get it right: one move, far from every edge.
PROBE = Board(["######", "######", "#@..##", "#..@##", "######", "######"])
_LITERAL = re.compile(r"""["'](?:\./)?([\w.-]{1,40})["']""")
_INPUT = r"(?i)in(put)?(\.\w+)?|.+\.(in|inp|dat)|.*in.*\.txt"
_OUTPUT = r"(?i)out(put)?(\.\w+)?|.+\.(out|ans|sol|res)|.*out.*\.txt"
_MOST_NAMES = 3


def find_files(program: Program, source: str, limits: Limits) -> Files:
    """The streams if they work, and otherwise whichever of the source's names work best."""
    candidates = _candidates(source)
    if not candidates:
        return STREAMS
    merits = {}
    for files in [STREAMS, *candidates]:
        trial = try_board(replace(program, files=files), PROBE, limits)
        if trial.passed:
            return files
        merits[files] = _merit(trial, files, candidates)
    return max(merits, key=merits.__getitem__)


def _candidates(source: str) -> list[Files]:
    """Pairs of names, then a name with a stream."""
    literals = list(dict.fromkeys(_LITERAL.findall(source)))
    # Contest code often joins the task's name to ".in" and ".out".
    stems = [word for word in literals if re.fullmatch(r"\w\w+|[A-Z]", word)][:_MOST_NAMES]
    suffixes = [word for word in literals if re.fullmatch(r"\.\w+", word)]
    names = [word for word in literals if word[0] != "."] + [a + b for a in stems for b in suffixes]
    inputs = [name for name in names if re.fullmatch(_INPUT, name)]
    outputs = [name for name in names if re.fullmatch(_OUTPUT, name)]
    others = [n for n in names if n.lower().endswith(".txt") and n not in inputs + outputs]
    reads, writes = ((found + others)[:_MOST_NAMES] for found in (inputs, outputs))
    pairs = [Files(*pair) for pair in product([*reads, None], [*writes, None])]
    return sorted((p for p in pairs if p.input != p.output), key=lambda pair: None in pair)


def _merit(trial: Trial, files: Files, candidates: list[Files]) -> tuple[bool, ...]:
    """Signs that a wrong program was at least given its input, the surest first."""
    output = trial.run.output
    missed = any(other.input and other.input in trial.run.errors for other in candidates)
    return (
        b"@" in (output or b""),
        not (missed and files.input is None),
        bool(output and output.strip()),
        files.output is not None and output is not None,
    )
