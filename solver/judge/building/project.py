"""What a main file needs from the files round it: only what an import or a name reaches."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import PurePosixPath

from solver.judge.building.languages import PYTHON, suffix_of
from solver.judge.building.sources import Source

# Where projects keep what they import, in any folder above the file that asks.
_SEARCHED = ("", "include", "src", "lib")
# The definition of a type or a package, of a function, and of a variable at the margin. This only
# says which file to try first. What it misses, `wider_choices` finds.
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

    def linking(self, *more: Source) -> Parts:
        return replace(self, linked=(*self.linked, *more))


class Project:
    """The files that a program may draw on. They are listed only if it comes to that."""

    def __init__(
        self, main: Source, listing: Callable[[], Iterable[Source]], *, is_one_persons: bool = False
    ) -> None:
        self.main, self.language, self.listing = main, main.language, listing
        self.is_one_persons = is_one_persons  # Rather than, say, all of Downloads.
        self.ruled_out: set[str] = set()  # Files that seemed to define a name, and did not.

    def first_parts(self) -> Parts:
        """The main file alone, unless an installed package would hide a module of its own."""
        parts = Parts(self.main)
        whole = self.with_imports(parts) if self.language is PYTHON else parts
        own = [name for name, is_own in self.modules(whole).items() if is_own]
        if not (hidden := [name for name in own if name != "__main__" and find_spec(name)]):
            return parts
        # Python prefers an installed package to a folder that has no __init__.py.
        folders = {f for source in whole.others for f in source.place.parents if f.name in hidden}
        lacking = {folder / "__init__.py" for folder in folders} - self._by_place.keys()
        empty = [Source(place, f"{place.parent.name}/", bytes) for place in sorted(lacking)]
        return replace(whole, imported=(*whole.imported, *empty))

    def with_what_is_missing(self, parts: Parts, complaint: str) -> Parts:
        """The parts with what they import, or else with what defines the names in a complaint."""
        if (more := self.with_imports(parts, complaint)) != parts:
            return more
        for name in sorted(self.unresolved(complaint)):
            if source := self._definer(parts, more, name):
                more = more.linking(source)
        return self.with_imports(more, complaint)

    def wider_choices(self, parts: Parts, complaint: str | None) -> list[Parts]:
        """More files to try: all, as an IDE would, and then those that the code may mean."""
        # The compiler does not ask for a class or a function if the library has one of that name.
        stems = {source.place.stem for source in parts.imported}
        types = {word for source in parts.sources for word in source.words}
        types -= {name for source in parts.sources for name in source.types}
        names = {name.split(":")[-1] for name in self.unresolved(complaint or "")}
        by_name: dict[str, Source] = {}  # Of several copies of a file, only the nearest is taken.
        for source in (*parts.sources, *self._nearest(parts)):
            by_name.setdefault((source.first_place or source.place).name, source)
        unused = [source for source in by_name.values() if source not in parts.sources]
        helpers = [s for s in unused if not s.is_main or s.place.stem in types & s.types]
        meant = [s for s in helpers if s.types & types or s.words & names or s.place.stem in stems]
        choices = [helpers, meant] if self.is_one_persons and helpers != meant else [meant]
        return [self.with_imports(parts.linking(*more)) for more in choices if more]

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

    def modules(self, parts: Parts) -> dict[str, bool]:
        """Each module that the parts import, with whether it is one of the parts."""
        is_own: dict[str, bool] = {}
        for source in parts.sources:
            for path, module, _ in self.language.imports(source.code):
                if module and not is_own.get(module):
                    found = self._imported(source, path) if parts.others else None
                    is_own[module] = found is not None and found[1] in parts.others
        return is_own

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
        for source in self._nearest(before, stems):
            # A file that can be started is another program, unless it is named for this.
            if (
                source.name not in self.ruled_out
                and all(word in source.bare for word in words)
                and re.search(_DEFINITIONS.format(name), source.bare)
                and (source.place.stem == name or not source.is_main)
            ):
                return None if source in now.linked else source
        return None

    def _nearest(self, parts: Parts, stems: Collection[str] = ()) -> list[Source]:
        """The other files that could be compiled with these. A likely stem counts as near."""
        suffixes = self.language.suffixes + self.language.links
        used = {source.name for source in parts.sources}

        def remoteness(source: Source) -> tuple[int, bool, int, int, str]:
            way = posixpath.relpath(f"/{source.place}", f"/{parts.main.place.parent}")
            return way.count("../"), source.place.stem not in stems, way.count("/"), len(way), way

        others = [source for source in self._by_place.values() if source.name not in used]
        return sorted((s for s in others if suffix_of(s.place.name) in suffixes), key=remoteness)
