"""The other files that a compiled program is built with, found by trying them."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection

from solver.judge.building.compile import Attempt
from solver.judge.building.languages import suffix_of
from solver.judge.building.project import Parts, Project
from solver.judge.building.sources import Source

# The definition of the name {0}. It says which file to try first; a wider build finds the rest.
_DEFINITIONS = r"""(?x)
    # A type or a package.
    \b(?:class|struct|interface|enum|record|type|var|const|namespace|package) \s+ [\w.]* \b{0}\b
    # A function: the end of its type, its name, its parameters, what follows them, and its body.
  | [\w*&>:~\]] \s*
    \b{0}\b [^\w\s;(]* \s*
    \( (?: [^;{{}}()] | \([^()]*\) )* \)
    (?: \s* : [^;{{}}]* | [^;{{}}()]* )
    (?: \{{ | => )
    # A variable at the margin.
  | (?m: ^(?!extern|\s) [^;(){{}}\n]* \b{0} \s* [\[=;,{{(] )
"""


class Linker:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.ruled_out: set[str] = set()  # Files that seemed to define a name, and did not.

    def completed(self, attempt: Attempt) -> Attempt:
        """With the files that the compiler asks for, and with more if the build then succeeds."""
        attempt = self._guided(attempt)
        is_project = attempt.parts.others or self.project.is_one_persons
        if (attempt.complaint is not None or is_project) and not self.project.language.stands_alone:
            for parts in self._wider_choices(attempt):
                wider = self._guided(Attempt(attempt.compiler, parts, attempt.scratch))
                if wider.complaint is None:
                    return wider
        return attempt

    def _guided(self, attempt: Attempt) -> Attempt:
        """Add what the files import, or else what defines the missing names, while that helps."""
        while attempt.complaint is not None:
            parts = self.project.with_imports(attempt.parts, attempt.complaint)
            added = self._definers(attempt) if parts == attempt.parts else []
            parts = self.project.with_imports(parts.linking(added), attempt.complaint)
            if parts == attempt.parts:
                break
            fuller = Attempt(attempt.compiler, parts, attempt.scratch)
            if added and _unresolved(attempt) <= _unresolved(fuller):
                self.ruled_out.update(source.name for source in added)
            else:
                attempt = fuller
        return attempt

    def _definers(self, attempt: Attempt) -> list[Source]:
        """For each missing name, the nearest file that seems to define it."""
        found = []
        for full_name in sorted(_unresolved(attempt)):
            *_, name = words = re.findall(r"\w+", full_name)
            stems = {*words, *(source.place.stem for source in attempt.parts.imported)}
            for source in self._nearest(attempt.parts, stems):
                # A file that can be started is another program, unless it is named for this.
                if (
                    source.name not in self.ruled_out
                    and all(word in source.bare for word in words)
                    and re.search(_DEFINITIONS.format(name), source.bare)
                    and (source.place.stem == name or not source.is_main)
                ):
                    found.append(source)
                    break
        return list(dict.fromkeys(found))

    def _wider_choices(self, attempt: Attempt) -> list[Parts]:
        """All of one person's files, as in an IDE, and then those that the code may mean."""
        parts = attempt.parts
        needs = _Needs(attempt)
        helpers = [s for s in self._unused(parts) if not s.is_main or needs.is_named_for_a_type(s)]
        meant = list(filter(needs.may_be_met_by, helpers))
        choices = [helpers, meant] if self.project.is_one_persons and helpers != meant else [meant]
        return [self.project.with_imports(parts.linking(more)) for more in choices if more]

    def _unused(self, parts: Parts) -> list[Source]:
        """Of several copies of a file, only the nearest is taken, and none if one is in use."""
        by_name: dict[str, Source] = {}
        for source in (*parts.sources, *self._nearest(parts)):
            by_name.setdefault((source.first_place or source.place).name, source)
        return [source for source in by_name.values() if source not in parts.sources]

    def _nearest(self, parts: Parts, stems: Collection[str] = ()) -> list[Source]:
        """The other files that could be compiled with these. A likely stem counts as near."""
        suffixes = self.project.language.suffixes + self.project.language.links
        used = {source.name for source in parts.sources}

        def remoteness(source: Source) -> tuple[int, bool, int, int, str]:
            way = posixpath.relpath(f"/{source.place}", f"/{parts.main.place.parent}")
            return way.count("../"), source.place.stem not in stems, way.count("/"), len(way), way

        others = [source for source in self.project.by_place.values() if source.name not in used]
        return sorted((s for s in others if suffix_of(s.place.name) in suffixes), key=remoteness)


class _Needs:
    """What an attempt's code may want from other files.

    The compiler does not ask for a class or a function if the library has one of that name.
    """

    def __init__(self, attempt: Attempt) -> None:
        sources = attempt.parts.sources
        used = {word for source in sources for word in source.words}
        self.undeclared = used - {name for source in sources for name in source.types}
        self.headers = {source.place.stem for source in attempt.parts.imported}
        self.missing = {name.split(":")[-1] for name in _unresolved(attempt)}

    def is_named_for_a_type(self, source: Source) -> bool:
        return source.place.stem in source.types & self.undeclared

    def may_be_met_by(self, source: Source) -> bool:
        declares_a_type = bool(source.types & self.undeclared)
        has_a_missing_name = bool(source.words & self.missing)
        goes_with_a_header = source.place.stem in self.headers
        return declares_a_type or has_a_missing_name or goes_with_a_header


def _unresolved(attempt: Attempt) -> Counter[str]:
    found = re.finditer(attempt.compiler.language.unresolved, attempt.complaint or "")
    names = (match[match.lastindex or 0] for match in found)
    return Counter(name for name in names if name not in ("main", "WinMain"))
