"""The user's own file and line, among all that a runtime says of a crash or a hang."""

import os
import re
from collections.abc import Sequence

from solver.judge.running.program import Program
from solver.wording import printable

# A line of a stack, as Java, C#, Node, Python and Pascal write it.
_FRAME = re.compile(r'\s+(?:at |File "|\$[0-9A-F]{8})')


def own_line(program: Program, errors: str) -> str:
    """The innermost of the user's own lines, as "file:line", or else nothing."""
    return printable(next(iter(_own_frames(program, errors.splitlines()).values()), ""))


def place(program: Program, errors: str) -> str:
    """The same, as the end of a sentence."""
    line = own_line(program, errors)
    return f", at {line}" if line else ""


def telling_lines(program: Program, errors: str, count: int) -> tuple[list[str], bool]:
    """A few lines that show the user's own frame if there is one, and whether they are the last."""
    lines = errors.expandtabs().strip("\n").splitlines()
    if own := _own_frames(program, lines):
        lines = [s for n, s in enumerate(lines) if n in own or (s.strip() and not _FRAME.match(s))]
    last = max(len(lines) - count, 0)
    # The line before a frame often names the exception.
    start = min(max(next(iter(_own_frames(program, lines)), len(lines)) - 1, 0), last)
    return lines[start : start + count], start == last


def _own_frames(program: Program, lines: Sequence[str]) -> dict[int, str]:
    """Each as "file:line", by its index among the lines, with the innermost first."""
    files = [word for word in program.command[1:] if os.path.isfile(word)]
    names = program.origin.names if program.origin else {os.path.abspath(f): f for f in files}
    aliases = {
        alias: name for path, name in names.items() for alias in (os.path.basename(path), path)
    }
    aliases |= {name: name for name in names.values()}
    file = "|".join(map(re.escape, aliases)) or "(?!)"
    frame = re.compile(rf"""(?:^|[\s"(]|file://)({file})(?::|:line |", line )(\d+)""")
    frames = {}
    for index, line in enumerate(lines):
        # Pascal gives the number first.
        if match := frame.search(re.sub(r"line (\d+) of (.*)", r"\2:\1", line)):
            frames[index] = f"{aliases[match[1]]}:{match[2]}"
    is_inside_out = any("most recent call last" in line for line in lines)
    return dict(sorted(frames.items(), reverse=is_inside_out))
