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
        has_own_encoding = re.match(self.language.own_encoding.encode(), self.data)
        return self.data if has_own_encoding else self.text.encode()

    @cached_property
    def text(self) -> str:
        """Each byte that is not UTF-8 gets a stand-in of its own, so that names stay different."""
        text = decode(self.data)
        in_string = self.language.byte_in_string
        if not in_string:
            return _respelt(text, _letter)
        # Such a string must keep its length, and the compiler may want names in ASCII.
        text = self._token.sub(lambda t: _respelt(t[0], in_string.format) if t[1] else t[0], text)
        return _respelt(text, "_x{:x}".format)

    @cached_property
    def code(self) -> str:
        """Without its comments."""
        return self._token.sub(lambda token: token[1] or " ", re.sub(r"\r\n?", "\n", self.text))

    @cached_property
    def bare(self) -> str:
        """Without its comments and strings."""
        return re.sub(self.language.string, '""', self.code)

    @property
    def quoted(self) -> str:
        """Its strings, a line each, and Pascal's directives, which look like comments."""
        return "\n".join(t[0] for t in self._token.finditer(self.text) if t[1] or t[0][:2] == "{$")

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

    @property
    def _token(self) -> re.Pattern[str]:
        return re.compile(f"({self.language.string})|{self.language.comment}")


def _respelt(text: str, stand_in: Callable[[int], str]) -> str:
    """A whole word is replaced, since a part of it may happen to be valid UTF-8."""

    def respelt(word: re.Match[str]) -> str:
        data = word[0].encode(errors="surrogateescape")
        return word[0] if data.decode(errors="replace") == word[0] else "".join(map(stand_in, data))

    return re.sub(r"[^\0-\x7f]+", respelt, text)


def _letter(byte: int) -> str:
    """U+0400 to U+047F are 128 letters in a row, and every compiler takes them in names."""
    return chr(0x400 + byte % 0x80)
