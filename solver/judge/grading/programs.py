"""Which of a student's source files are programs, and which of those is likeliest the answer."""

import re
from collections.abc import Callable, Collection, Sequence

from solver.judge.building.languages import language_of
from solver.judge.building.project import Parts, Project
from solver.judge.building.sources import Source
from solver.solution import IMPOSSIBLE

_READS = re.compile(
    r"\b(?:input|gets|getchar|getline|fgets|scanf|scanf_s|fscanf|cin|fileinput|readline)\b"
    r"|(?i:stdin|ifstream|fopen|freopen|(?:Reader|Scanner|\bread\w*)\s*\()"
    r"""|System\.in\b|Console\.In\b|fmt\.F?[sS]can|\bopen\s*\((?![^\n]*["'][wax][bt]?["'])"""
)
# What a test or a generator does, which looks like reading: it writes a file, or feeds a program.
_FEEDS = re.compile(
    r"""\b(?:f|fre)?open\s*\([^()\n]*["'][wax][bt]?["']|(?i:ofstream|write)\w*[\w ]*\([^()\n]*"""
    r"""["']\)|\b(?:stdin|input)\s*=|["'](?:builtins\.input|sys\.stdin)["']"""
)


class Programs:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.known = [source for source in sources if language_of(source.place.name)]
        self.imports = {
            source: Project(source, lambda: sources, is_one_persons=True)
            .with_imports(Parts(source))
            .imported
            for source in self.known
        }
        imported = {o.name for s in self.known for o in self.imports[s] if o.name != s.name}
        self.reading = {source.name for source in sources if _READS.search(source.code)}
        mains = [source for source in self.known if source.is_main]
        alone = [s for s in mains if s.name not in imported or "__main__" in s.code]
        # The files that can be started, the likeliest first.
        self.mains = sorted(alone or self.known, key=self._signs, reverse=True)
        # A file that is imported may still be the program, beside a scratch test.
        self.modules = [s for s in mains if s not in self.mains and self.may_read(s)]
        self.modules.sort(key=self._signs, reverse=True)

    def may_read(self, main: Source) -> bool:
        return any(source.name in self.reading for source in self._files(main))

    def is_rival(
        self, main: Source, chosen: Source, shared: Collection[str], score: Callable[[Source], int]
    ) -> bool:
        """Whether a file is a program of its own, beside the chosen one whose files are shared."""
        own = [source for source in self._files(main) if source.name not in shared]
        if any(_READS.search(_FEEDS.sub("", source.code)) for source in own):
            return True
        # It reads only through shared files. A second draft then answers, and a test does not.
        return all(source.name != chosen.name for source in self.imports[main]) and score(main) > 0

    def _files(self, main: Source) -> list[Source]:
        # A compiled program's helpers are known only from a build, so any may be its own.
        helpers = [s for s in self.known if s.language is main.language and not s.is_main]
        return [main, *self.imports[main], *helpers]

    def _signs(self, main: Source) -> tuple[bool, bool, bool, int]:
        return (
            self.may_read(main),
            any(IMPOSSIBLE in source.code for source in self._files(main)),
            main.place.stem.lower() in ("main", "program", "solution", "knight"),
            -len(main.place.parts),
        )
