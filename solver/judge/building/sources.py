"""A source file, wherever it is kept, and the views of its text that we search."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from solver.files import decode
from solver.judge.building.languages import C, Language, language_of


@dataclass(frozen=True)
class Source:
    place: PurePosixPath  # Within its project.
    name: str  # As messages give it.
    load: Callable[[], bytes] = field(compare=False)
    first_place: PurePosixPath | None = None  # Where it was before a course site renamed it.

    @cached_property
    def data(self) -> bytes:
        return self.load()

    @cached_property
    def language(self) -> Language:
        """A header is read as C."""
        return language_of(self.place.name) or C

    @property
    def copy(self) -> bytes:
        """As we give it to a compiler."""
        if re.match(self.language.own_encoding.encode(), self.data):
            return self.data
        # Comments in an old code page lose their letters, which Java, Go and Rust would refuse.
        return decode(self.data).encode(errors="replace")

    @cached_property
    def code(self) -> str:
        """Without its comments."""
        # Any letter will do for one in an old code page: it only has to keep a name whole.
        text = re.sub("[\udc80-\udcff]", "x", re.sub(r"\r\n?", "\n", decode(self.data)))
        string_or_comment = f"({self.language.string})|{self.language.comment}"
        return re.sub(string_or_comment, lambda token: token[1] or " ", text)

    @cached_property
    def bare(self) -> str:
        """Without its comments and strings."""
        return re.sub(self.language.string, '""', self.code)

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.bare))

    @cached_property
    def types(self) -> set[str]:
        """The names of the types that it declares."""
        return set(re.findall(r"\b(?:class|struct|interface|enum|record)\s+(\w+)", self.bare))

    @cached_property
    def is_main(self) -> bool:
        return re.search(self.language.main, self.bare) is not None
