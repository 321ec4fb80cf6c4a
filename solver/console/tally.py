"""How far `grade` has come, so that a stopped run cannot pass for a finished one."""

from dataclasses import dataclass, field
from pathlib import Path

from solver.files import is_replaced
from solver.judge.grading.rows import Row
from solver.wording import plural


@dataclass
class Tally:
    rows: list[Row] = field(default_factory=list)
    count: int = 0  # Of the rows that are due, once we know.
    sheet: bytes | None = None
    is_saved: bool = False

    def how_far(self, noun: str, output: str | None) -> str:
        if self.count:
            words = f"Stopped after marking {len(self.rows):,} of {plural(self.count, noun)}"
        else:
            words = f"Stopped before marking any {noun}"
        if output and not self._has_written(output):
            words += "; no sheet was written"
        return f"{words}."

    def _has_written(self, output: str) -> bool:
        if self.is_saved:
            return True
        if self.sheet is None:
            return False
        # The stop came during the write, so only the file can tell.
        return is_replaced(output) and Path(output).read_bytes() == self.sheet
