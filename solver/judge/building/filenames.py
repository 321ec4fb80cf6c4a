"""Finding out how a program is started, and whether it uses the standard streams or files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from solver.board import Board
from solver.judge.building import blame
from solver.judge.building.compile import Attempt
from solver.judge.building.languages import is_source
from solver.judge.running.program import Files, Program
from solver.judge.running.run import Limits
from solver.judge.running.trial import Trial, try_board, with_line

# So easy that most wrong programs get it right: one move, far from every edge.
PROBE = Board(["######", "######", "#@..##", "#..@##", "######", "######"])
# What stands before the name where a file is opened, in any of the languages.
_OPENS = r"(?i:open|fstream|file|assign|reader|writer|path|readall)[\w ]{0,40}\((?:\w+,)?\s*r?"
_ASSIGNS = r"(?:=|#define\s+\w+)\s*"
# The name of a file within the program's folder, and a path that leads out of it.
_INSIDE = r"(?:\w[\w. -]*[/\\])*\w[\w. -]{0,60}(?<![. ])"
_OUTSIDE = r"(?!/dev/)(?:\.\.|~|[A-Za-z]:|(?=/\w))[/\\][^\n<>|*?%]*\w"
# A name that may be joined to the program's own folder: after nothing, or after a placeholder.
_AFTER_A_FOLDER = r"(?:.*\}|%[sv])?/([^/\\]+)"
# The usual names of an input and of an output.
_INPUT = r"(?i)in(put)?(\.\w+)?|.+\.(in|inp|dat)|.*in.*\.txt"
_OUTPUT = r"(?i)out(put)?(\.\w+)?|.+\.(out|ans|sol|res)|.*(out|res|ans).*\.txt"
_MOST_INPUTS = 8
_MOST_OUTPUTS = 4


def runnable(
    attempt: Attempt, limits: Limits, files: Files | None, *, check_names: bool = True
) -> Program:
    """The first way to run it that passes an easy board, or else the one that came nearest."""
    starts = list(attempt.programs(limits))
    names = _Names(attempt)
    if len(starts) == 1 and (files or not (names.inputs or names.outputs or names.outside)):
        return replace(starts[0], files=files or starts[0].files)
    tries = []
    for start in starts:
        for tried in _tries(start, names, limits, files):
            if tried.trial.passed:
                return tried.program
            if re.search(attempt.compiler.language.not_an_entry, tried.trial.run.errors):
                break
            tries.append(tried)
    if check_names and tries and not files:
        _check_files_are_ours(attempt, names, tries, limits)
    return max(tries, key=_signs).program if tries else starts[0]


class _Names:
    """The strings in a program that may name files, the likeliest first."""

    def __init__(self, attempt: Attempt) -> None:
        self._string = attempt.compiler.language.string
        self._code = "\n".join(source.code for source in attempt.parts.sources)
        opened = self._strings_after(_OPENS)
        strings = list(dict.fromkeys(opened + self._strings_after("")))
        names = _names_inside(_with_bare_names(strings))
        self.outputs = _outputs(names)
        self.inputs = _inputs(names, self.outputs, opened, assigned=self._strings_after(_ASSIGNS))
        self.outside = _paths_outside(strings)
        self.knows_of_judges = "ONLINE_JUDGE" in self._code

    def missed_in(self, trial: Trial) -> list[str]:
        """The inputs that it complains of, each with any folder that it looked in."""
        complaints = re.findall(r"(?i).*(?:no such file|not find|not.?found).*", trial.run.errors)
        paths = (rf"""[^\s'"(]*{re.escape(name)}""" for name in self.inputs)
        return [found[0] for path in paths if (found := re.search(path, "\n".join(complaints)))]

    def _strings_after(self, start: str) -> list[str]:
        """Their texts, less the names of source files and the modes of `open`."""
        texts = []
        for literal in re.findall(f"{start}({self._string})", self._code):
            text = literal.lstrip("@")[1:-1].replace("\\\\", "\\").removeprefix("./")
            if not is_source(text) and not re.fullmatch("[rwabt+]*", text):
                texts.append(text)
        return texts


def _with_bare_names(strings: list[str]) -> list[str]:
    bare = [match[1] for text in strings if (match := re.fullmatch(_AFTER_A_FOLDER, text))]
    return list(dict.fromkeys(strings + bare))


def _names_inside(strings: list[str]) -> list[str]:
    """Contest code often joins the task's name to ".in" and ".out", so we do that too."""
    whole = [text for text in strings if re.fullmatch(_INSIDE, text)]
    stems = [text for text in strings if re.fullmatch(r"\w\w+|[A-Z]", text)]
    endings = [text for text in strings if re.fullmatch(r"\.[A-Za-z]+", text)]
    joined = [stem + ending for stem in stems[:_MOST_INPUTS] for ending in endings[:_MOST_INPUTS]]
    return whole + joined


def _outputs(names: list[str]) -> list[str]:
    return [name for name in names if re.fullmatch(_OUTPUT, name)]


def _inputs(
    names: list[str], outputs: list[str], opened: list[str], assigned: list[str]
) -> list[str]:
    """A name is likelier to be in use if the code opens it, or assigns it to something."""
    inputs = []
    for name in names:
        is_a_file = name in opened or name.lower().endswith(".txt")
        if re.fullmatch(_INPUT, name) or (is_a_file and name not in outputs):
            inputs.append(name)
    return sorted(inputs, key=lambda name: (name not in opened, name not in assigned))


def _paths_outside(strings: list[str]) -> list[str]:
    return [text for text in strings if re.fullmatch(_OUTSIDE, text)]


class _Try(NamedTuple):
    """One way to run a program, and how it did on the easy board."""

    program: Program
    trial: Trial
    missed: list[str]  # The inputs that it could not find.

    @property
    def had_input(self) -> bool:
        """A virus scanner may have read the file, so a crash for want of it counts for more."""
        name = self.program.files.input
        is_missed = name and any(path.endswith(name) for path in self.missed)
        return self.trial.run.read_its_input and not (is_missed and self.trial.crashed)


def _tries(start: Program, names: _Names, limits: Limits, files: Files | None) -> Iterator[_Try]:
    """Each likely input, first with standard output and then with each likely output file."""

    def tried(files: Files) -> _Try:
        program = replace(start, files=files)
        trial = try_board(program, PROBE, limits)
        return _Try(program, trial, names.missed_in(trial))

    if files:
        yield tried(files)
        return
    for name in [None, *names.inputs[:_MOST_INPUTS]]:
        first = tried(Files(name, None))
        yield first
        outputs = sorted(first.trial.run.written, key=lambda name: name not in names.outputs)
        if not first.trial.run.overrun:
            outputs = outputs or [output for output in names.outputs[:1] if output != name]
        yield from (tried(Files(name, output)) for output in outputs[:_MOST_OUTPUTS])


class _Signs(NamedTuple):
    """Signs that a wrong program was at least given its input. They rank, the surest first."""

    prints_a_mark: bool
    read_its_input: bool
    misses_no_file: bool
    prints_something: bool
    suits_its_output_file: bool


def _signs(tried: _Try) -> _Signs:
    run = tried.trial.run
    reads, writes = tried.program.files
    return _Signs(
        prints_a_mark=b"@" in run.output,
        read_its_input=run.read_its_input,
        misses_no_file=not tried.missed,
        prints_something=bool(run.output.strip()),
        suits_its_output_file=writes is not None and (run.has_output_file or bool(reads)),
    )


def _check_files_are_ours(
    attempt: Attempt, names: _Names, tries: list[_Try], limits: Limits
) -> None:
    """Raise NotMarked if it seems to keep its board or its answer where we do not look."""
    said = "\n".join(tried.trial.run.said for tried in tries)
    if attempt.compiler.confined and blame.DENIAL.search(said):
        return  # It gets a judge's mark, and a review.
    made_inside = {f"/{name}" for tried in tries for name in tried.trial.run.written}
    outside = [path for path in names.outside if path not in made_inside]
    outputs = [tried.trial.run.output for tried in tries]
    shows_the_board = any(PROBE.rows[0].encode() in output for output in outputs)
    if not shows_the_board and not any(tried.had_input for tried in tries):
        fault = "never reads its input"
        suspects = outside or tries[-1].missed
    elif not any(map(bytes.strip, outputs)) and not names.knows_of_judges:
        fault = "gives us no output"
        suspects = [name for name in outside if re.search(r"(?i)out|ans|res", name[-20:])]
    else:
        return
    if suspects:
        blame.check_nothing_is_missing(attempt, said)  # The path may be that of its modules.
        crash = _crash(attempt, max(tries, key=_signs), limits)
        raise blame.file_elsewhere(attempt, fault, suspects[0], crash, is_outside=bool(outside))


def _crash(attempt: Attempt, tried: _Try, limits: Limits) -> str:
    """Its error and its line, or nothing if it did not crash."""
    if not tried.trial.crashed:
        return ""
    program = attempt.with_sanitizers(tried.program, PROBE, limits)
    return with_line(program, tried.trial, limits).reason
