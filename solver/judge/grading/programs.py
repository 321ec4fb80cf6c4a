"""Which of a student's source files are programs, and which of those is likeliest the answer."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from solver.judge.building.languages import language_of
from solver.judge.building.project import Parts, Project
from solver.judge.building.sources import Source
from solver.solution import IMPOSSIBLE

_MOST_PROGRAMS = 3
# These signs can never be complete, so under 100 no review depends on them.
_READS = re.compile(
    r"""
      \b(?:input|gets|getchar|getline|fgets|scanf|scanf_s|fscanf|cin|fileinput|readline)\b
    | (?i: stdin | ifstream | fopen | freopen | (?:Reader|Scanner|\bread\w*) \s* \( )
    | System\.in\b
    | Console\.In\b
    | fmt\.F?[sS]can
    | \bopen \s* \( (?! [^\n]* ["'][wax][bt]?["'] )  # Unless its mode is for writing.
    """,
    re.VERBOSE,
)
# What a test or a generator does, which looks like reading.
_FEEDS = re.compile(
    r"""
      \b(?:f|fre)?open \s* \( [^()\n]* ["'][wax][bt]?["']    # It opens a file to write,
    | (?i:ofstream|write) \w* [\w ]* \( [^()\n]* ["']\)      # or writes one by its name,
    | \b(?:stdin|input) \s* =                                # or feeds a program,
    | ["'] (?:builtins\.input|sys\.stdin) ["']               # or mocks its input.
    """,
    re.VERBOSE,
)


class Candidate(NamedTuple):
    source: Source
    must_earn_points: bool  # It may be a mere module or script, whose 0 would mean nothing.


class Programs:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.known = [source for source in sources if language_of(source.place.name)]
        projects = [Project(main, lambda: sources, is_one_persons=True) for main in self.known]
        self.imports = {p.main: p.with_imports(Parts(p.main)).imported for p in projects}
        imported = {o.name for s in self.known for o in self.imports[s] if o.name != s.name}
        self.reading = {source.name for source in sources if _READS.search(source.code)}
        mains = [source for source in self.known if source.is_main]
        alone = [s for s in mains if s.name not in imported or "__main__" in s.code]
        # The files that can be started, the likeliest first.
        self.mains = sorted(alone or self.known, key=self._signs, reverse=True)
        # A file that is imported may still be the program, beside a scratch test.
        modules = [source for source in mains if source not in self.mains]
        self.modules = sorted(modules, key=self._signs, reverse=True)

    def candidates(self, *, beside_another_language: bool) -> list[Candidate]:
        """The files to mark, in order."""
        likely = list(filter(self._may_read, self.mains))
        # Beside work in another language, a script that reads nothing is not the answer.
        if not likely and not beside_another_language:
            likely = self.mains
        others = [main for main in self.mains if main not in likely and self._may_answer(main)]
        modules = [s for s in self.modules if self._may_read(s) or self._may_answer(s)]
        tried = (likely + others)[:_MOST_PROGRAMS] + modules[:_MOST_PROGRAMS]
        return [Candidate(source, must_earn_points=source not in likely) for source in tried]

    def rivals(self, chosen: Source, parts: Collection[str]) -> list[Source]:
        """The other programs that read input, in files that the chosen one does not share."""
        shared = {*parts, *(source.name for source in self.imports[chosen])}

        def reads_by_itself(main: Source) -> bool:
            own = [source for source in self._files(main) if source.name not in shared]
            return any(_READS.search(_FEEDS.sub("", source.code)) for source in own)

        others = (main for main in self.mains if main.name not in shared and self._may_read(main))
        return list(filter(reads_by_itself, others))

    def _may_read(self, main: Source) -> bool:
        return any(source.name in self.reading for source in self._files(main))

    def _may_answer(self, main: Source) -> bool:
        return any(IMPOSSIBLE in source.code for source in self._files(main))

    def _files(self, main: Source) -> list[Source]:
        # A compiled program's helpers are known only from a build, so any may be its own.
        helpers = [s for s in self.known if s.language is main.language and not s.is_main]
        return [main, *self.imports[main], *helpers]

    def _signs(self, main: Source) -> tuple[bool, bool, bool, int]:
        return (
            self._may_read(main),
            self._may_answer(main),
            main.place.stem.lower() in ("main", "program", "solution", "knight"),
            -len(main.place.parts),
        )
