"""Finding out how a program is started, and whether it uses the standard streams or files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from solver.board import Board
from solver.judge.building.compile import Attempt
from solver.judge.building.languages import is_source
from solver.judge.running.program import Files, NotMarked, Program
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_board
from solver.wording import shorten

# So easy that most wrong programs get it right: one move, far from every edge.
PROBE = Board(["######", "######", "#@..##", "#..@##", "######", "######"])
# What stands before the name where a file is opened, in any of the languages.
_OPENS = r"(?i:open|fstream|file|assign|reader|writer|path|readall)[\w ]{0,40}\((?:\w+,)?\s*r?"
_INSIDE = r"(?:\w[\w. -]*[/\\])*\w[\w. -]{0,60}(?<![. ])"
_OUTSIDE = r"(?!/dev/)(?:\.\.|~|[A-Za-z]:|(?=/\w))[/\\][^\n<>|*?%]*\w"
_INPUT = r"(?i)in(put)?(\.\w+)?|.+\.(in|inp|dat)|.*in.*\.txt"
_OUTPUT = r"(?i)out(put)?(\.\w+)?|.+\.(out|ans|sol|res)|.*(out|res|ans).*\.txt"
_MOST_INPUTS, _MOST_OUTPUTS = 8, 4


def runnable(
    attempt: Attempt, limits: Limits, files: Files | None, *, check_names: bool = True
) -> Program:
    """The first way to run it that passes an easy board, or else the one that came nearest."""
    starts, names = list(attempt.programs(limits)), _Names(attempt)
    if len(starts) == 1 and (files or not (names.inputs or names.outputs or names.outside)):
        return replace(starts[0], files=files or starts[0].files)
    tried = []
    for start in starts:
        for program, trial in _trials(start, names, limits, files):
            if trial.passed:
                return program
            if re.search(attempt.compiler.language.not_an_entry, trial.run.errors):
                break
            tried.append((program, trial))
    if check_names and tried and not files:
        names.check_are_ours(tried)
    return max(tried, key=lambda pair: names.signs_of_input(*pair))[0] if tried else starts[0]


class _Names:
    """The strings in a program that may name files, the likeliest first."""

    def __init__(self, attempt: Attempt) -> None:
        language = attempt.compiler.language
        code = "\n".join(source.code for source in attempt.parts.sources)
        opened = _texts(re.findall(f"{_OPENS}({language.string})", code))
        strings = list(dict.fromkeys(opened + _texts(re.findall(language.string, code))))
        # Contest code often joins the task's name to ".in" and ".out".
        stems = [text for text in strings if re.fullmatch(r"\w\w+|[A-Z]", text)][:_MOST_INPUTS]
        endings = [text for text in strings if re.fullmatch(r"\.[A-Za-z]+", text)][:_MOST_INPUTS]
        names = [text for text in strings if re.fullmatch(_INSIDE, text)]
        names += map("".join, product(stems, endings))
        self.outputs = [name for name in names if re.fullmatch(_OUTPUT, name)]
        self.inputs = [
            name
            for name in names
            if re.fullmatch(_INPUT, name)
            or (name not in self.outputs and (name in opened or name.lower().endswith(".txt")))
        ]
        # A name is likelier to be in use if the code opens it, or assigns it to something.
        held = _texts(re.findall(rf"(?:=|#define\s+\w+)\s*({language.string})", code))
        self.inputs.sort(key=lambda name: (name not in opened, name not in held))
        self.outside = [text for text in strings if re.fullmatch(_OUTSIDE, text)]
        self.knows_of_judges = "ONLINE_JUDGE" in code

    def signs_of_input(self, program: Program, trial: Trial) -> tuple[bool, ...]:
        """Signs that a wrong program was at least given its input, the surest first."""
        run = trial.run
        return (
            b"@" in run.output,
            run.read_its_input,
            not self._missed(trial),
            bool(run.output.strip()),
            program.files.output is not None and (run.has_output_file or bool(program.files.input)),
        )

    def check_are_ours(self, tried: list[tuple[Program, Trial]]) -> None:
        """Raise NotMarked if it seems to keep its board or its answer where we do not look."""
        outputs = [trial.run.output for _, trial in tried]
        had_input = any(self._had_input(*pair) for pair in tried)
        if not had_input and not any(PROBE.rows[0].encode() in output for output in outputs):
            fault, names = "never reads its input", self.outside or self._missed(tried[-1][1])
        elif not any(map(bytes.strip, outputs)) and not self.knows_of_judges:
            fault = "gives us no output"
            names = [name for name in self.outside if re.search(r"(?i)out|ans|res", name[-20:])]
        else:
            return
        if names:
            where = "which is outside its folder" if self.outside else "which it cannot find"
            raise NotMarked(
                f"it {fault}, and names '{shorten(names[0], 80)}', {where}; "
                "make it use the standard streams, or a bare name such as input.txt"
            )

    def _had_input(self, program: Program, trial: Trial) -> bool:
        """A virus scanner may have read the file, so a crash for want of it counts for more."""
        name = program.files.input
        is_missed = name and any(path.endswith(name) for path in self._missed(trial))
        return trial.run.read_its_input and not (is_missed and trial.crashed)

    def _missed(self, trial: Trial) -> list[str]:
        """The inputs that it complains of, each with any folder that it looked in."""
        complaints = re.findall(r"(?i).*(?:no such file|not find|not.?found).*", trial.run.errors)
        paths = (rf"""[^\s'"(]*{re.escape(name)}""" for name in self.inputs)
        return [found[0] for path in paths if (found := re.search(path, "\n".join(complaints)))]


def _texts(literals: list[str]) -> list[str]:
    texts = [text.lstrip("@")[1:-1].replace("\\\\", "\\").removeprefix("./") for text in literals]
    return [text for text in texts if not is_source(text) and not re.fullmatch("[rwabt+]*", text)]


def _trials(
    start: Program, names: _Names, limits: Limits, files: Files | None
) -> Iterator[tuple[Program, Trial]]:
    """Each likely input, first with standard output and then with each likely output file."""

    def tried(files: Files) -> tuple[Program, Trial]:
        program = replace(start, files=files)
        return program, try_board(program, PROBE, limits)

    if files:
        yield tried(files)
        return
    for name in [None, *names.inputs[:_MOST_INPUTS]]:
        program, trial = tried(Files(name, None))
        yield program, trial
        outputs = sorted(trial.run.written, key=lambda name: name not in names.outputs)
        if not trial.run.overrun:
            outputs = outputs or [output for output in names.outputs[:1] if output != name]
        yield from (tried(Files(name, output)) for output in outputs[:_MOST_OUTPUTS])
