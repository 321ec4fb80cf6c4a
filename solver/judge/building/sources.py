"""A source file, wherever it is kept, and the views of its text that we search."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from solver.files import decode
from solver.judge.building.languages import Language


@dataclass(frozen=True)
class Source:
    place: PurePosixPath  # Within its project.
    name: str  # As messages give it.
    load: Callable[[], bytes] = field(compare=False)

    @cached_property
    def data(self) -> bytes:
        return self.load()

    def copy(self, language: Language) -> bytes:
        """As we give it to a compiler."""
        if re.match(language.own_encoding.encode(), self.data):
            return self.data
        # Comments in an old code page lose their letters, which Java, Go and Rust would refuse.
        return decode(self.data).encode(errors="replace")

    def code(self, language: Language) -> str:
        """Without its comments."""
        return self._tokens(language).sub(lambda token: token[1] or " ", self._text)

    def bare(self, language: Language) -> str:
        """Without its comments and strings."""
        return self._tokens(language).sub(lambda token: '""' if token[1] else " ", self._text)

    def is_main(self, language: Language) -> bool:
        return re.search(language.main, self.bare(language)) is not None

    @cached_property
    def _text(self) -> str:
        # Any letter will do for one in an old code page: it only has to keep a name whole.
        return re.sub("[\udc80-\udcff]", "x", re.sub(r"\r\n?", "\n", decode(self.data)))

    @staticmethod
    def _tokens(language: Language) -> re.Pattern[str]:
        return re.compile(f"({language.string})|{language.comment}")
