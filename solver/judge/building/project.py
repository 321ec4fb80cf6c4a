"""A main file, the files round it, and which of those its imports reach."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from solver.judge.building.imports import installed
from solver.judge.building.languages import PYTHON
from solver.judge.building.sources import Source

# Where projects keep what they import, in any folder above the file that asks.
_SEARCHED = ("", "include", "src", "lib")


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

    def linking(self, more: Iterable[Source]) -> Parts:
        return replace(self, linked=(*self.linked, *more))


class Project:
    """The files that a program may draw on. They are listed only if it comes to that."""

    def __init__(
        self, main: Source, listing: Callable[[], Iterable[Source]], *, is_one_persons: bool = False
    ) -> None:
        self.main = main
        self.language = main.language
        self.listing = listing
        self.is_one_persons = is_one_persons  # Rather than, say, all of Downloads.

    def first_parts(self) -> Parts:
        """The main file alone, unless an installed package would hide a module of its own."""
        parts = Parts(self.main)
        if self.language is not PYTHON:
            return parts
        whole = self.with_imports(parts)
        own = [name for name, is_own in self.modules(whole).items() if is_own]
        hidden = [name for name in own if name != "__main__" and find_spec(name)]
        if not hidden:
            return parts
        # Python prefers an installed package to a folder that has no __init__.py.
        folders = {f for source in whole.others for f in source.place.parents if f.name in hidden}
        lacking = {folder / "__init__.py" for folder in folders} - self.by_place.keys()
        empty = [Source(place, f"{place.parent.name}/", bytes) for place in sorted(lacking)]
        return replace(whole, imported=(*whole.imported, *empty))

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
                    if other not in (source, *parts.others) and not self._is_at_hand(module, other):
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
    def by_place(self) -> dict[PurePosixPath, Source]:
        sources = list(self.listing())
        # A renamed file is found under its first name too. Of several, the last one sent wins.
        renamed = sorted(sources, key=lambda source: (len(source.name), source.name))
        found = [replace(s, place=s.first_place) for s in renamed if s.first_place] + sources
        return {source.place: source for source in found}

    @cached_property
    def _in_any_case(self) -> dict[str, Source]:
        return {str(place).lower(): source for place, source in self.by_place.items()}

    def _is_at_hand(self, module: str, source: Source) -> bool:
        """Whether Python finds this very file by itself. A student's files are on no path."""
        if self.language is not PYTHON or self.is_one_persons:
            return False
        file = Path(os.path.realpath(source.name))
        return any(file.is_relative_to(os.path.realpath(place)) for place in installed(module))

    def _imported(self, asker: Source, path: str) -> tuple[PurePosixPath, Source] | None:
        roots = [folder / name for folder in asker.place.parents for name in _SEARCHED]
        for root in roots[:1] if path.startswith(".") else roots:
            place = PurePosixPath(posixpath.normpath(root / path))
            if place in self.by_place:
                return root, self.by_place[place]
            # Code from Windows may spell a name in another case than the file has.
            source = self._in_any_case.get(str(place).lower())
            if source and source != asker:
                return root, replace(source, place=place)
        return None
