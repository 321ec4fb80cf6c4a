"""What a main file needs from the files round it: only what an import or a name reaches."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from solver.judge.building.languages import suffix_of
from solver.judge.building.sources import Source

# Where projects keep what they import, in any folder above the file that asks.
_SEARCHED = ("", "include", "src", "lib")
# The definition of a type or a package, of a function, and of a variable at the margin.
_DEFINITIONS = (
    r"\b(?:class|struct|interface|enum|record|type|var|const|namespace|package)\s+[\w.]*\b{0}\b"
    r"|[\w*&>:~\]]\s*\b{0}\b[^\w\s;(]*\s*"
    r"\((?:[^;{{}}()]|\([^()]*\))*\)(?:\s*:[^;{{}}]*|[^;{{}}()]*)(?:\{{|=>)"
    r"|(?m:^(?!extern|\s)[^;(){{}}\n]*\b{0}\s*[\[=;,{{(])"
)


@dataclass(frozen=True)
class Parts:
    """The files of one program."""

    main: Source
    imported: tuple[Source, ...] = ()
    linked: tuple[Source, ...] = ()  # These are compiled as well as the main file.
    roots: frozenset[PurePosixPath] = frozenset()  # The folders that imports start from.

    @property
    def others(self) -> tuple[Source, ...]:
        return self.imported + self.linked

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.main, *self.others


class Project:
    """The files that a program may draw on. They are listed only if it comes to that."""

    def __init__(
        self, main: Source, listing: Callable[[], Iterable[Source]], *, is_one_persons: bool = False
    ) -> None:
        self.main, self.language, self.listing = main, main.language, listing
        self.is_one_persons = is_one_persons  # Rather than, say, all of Downloads.
        self.ruled_out: set[Source] = set()  # Files that seemed to define a name, and did not.

    def with_what_is_missing(self, parts: Parts, complaint: str) -> Parts:
        """The parts with what they import, or else with what defines the names in a complaint."""
        if (more := self.with_imports(parts, complaint)) != parts:
            return more
        for name in sorted(self.unresolved(complaint)):
            if source := self._definer(parts, more, name):
                more = replace(more, linked=(*more.linked, source))
        return self.with_imports(more, complaint)

    def unresolved(self, complaint: str) -> Counter[str]:
        found = re.finditer(self.language.unresolved, complaint)
        names = (match[match.lastindex or 0] for match in found)
        return Counter(name for name in names if name not in ("main", "WinMain"))

    def with_imports(self, parts: Parts, complaint: str | None = "") -> Parts:
        """The parts with the files that they import.

        The language's own library comes first: a file with the name of one of its modules is taken
        only if the complaint names that module. With None for a complaint, every file is taken.
        """
        unread = list(parts.sources)
        while unread:
            source = unread.pop()
            for path, module, in_library in self.language.imports(source.code):
                named = complaint is None or re.search(rf"[ ']{re.escape(module)}[':]", complaint)
                if (named or not in_library) and (found := self._imported(source, path)):
                    root, other = found
                    if other not in (source, *parts.others):
                        unread.append(other)
                        imported = *parts.imported, other
                        parts = replace(parts, imported=imported, roots=parts.roots | {root})
        return parts

    def outside_modules(self, parts: Parts) -> set[str]:
        """The modules that the parts import, and that none of the project's files serves."""
        wanted, served = set(), set()
        for source in parts.sources:
            for path, module, _ in self.language.imports(source.code):
                wanted.add(module)
                if (found := self._imported(source, path)) and found[1] in parts.others:
                    served.add(module)
        return wanted - served

    @cached_property
    def _by_place(self) -> dict[PurePosixPath, Source]:
        sources = list(self.listing())
        # A renamed file is found under its first name too. Of several, the last one sent wins.
        renamed = sorted(sources, key=lambda source: (len(source.name), source.name))
        found = [replace(s, place=s.first_place) for s in renamed if s.first_place] + sources
        return {source.place: source for source in found}

    @cached_property
    def _in_any_case(self) -> dict[str, Source]:
        return {str(place).lower(): source for place, source in self._by_place.items()}

    def _imported(self, asker: Source, path: str) -> tuple[PurePosixPath, Source] | None:
        roots = [folder / name for folder in asker.place.parents for name in _SEARCHED]
        for root in roots[:1] if path.startswith(".") else roots:
            place = PurePosixPath(posixpath.normpath(root / path))
            if place in self._by_place:
                return root, self._by_place[place]
            # Code from Windows may spell a name in another case than the file has.
            if (source := self._in_any_case.get(str(place).lower())) and source != asker:
                return root, replace(source, place=place)
        return None

    def _definer(self, before: Parts, now: Parts, full_name: str) -> Source | None:
        """The nearest file that defines a name, unless one that was just added does."""
        *_, name = words = re.findall(r"\w+", full_name)
        stems = {*words, *(source.place.stem for source in before.imported)}
        suffixes = self.language.suffixes + self.language.links
        used = {source.name for source in (*before.sources, *self.ruled_out)}
        candidates = [s for s in self._by_place.values() if suffix_of(s.place.name) in suffixes]

        def remoteness(source: Source) -> tuple[int, bool, int, int, str]:
            way = posixpath.relpath(f"/{source.place}", f"/{before.main.place.parent}")
            return way.count("../"), source.place.stem not in stems, way.count("/"), len(way), way

        for source in sorted((s for s in candidates if s.name not in used), key=remoteness):
            with suppress(OSError):
                # A file that can be started is another program, unless it is named for this.
                if (
                    all(word in source.bare for word in words)
                    and re.search(_DEFINITIONS.format(name), source.bare)
                    and (source.place.stem == name or not source.is_main)
                ):
                    return None if source in now.linked else source
        return None
