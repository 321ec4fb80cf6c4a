"""Commands as text: quoted for a shell, and what to type when one cannot start."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from solver.board import Board
from solver.judge.building.languages import LANGUAGES, language_of, suffix_of

_INTERPRETERS = {".jar": "java -jar", ".php": "php", ".pl": "perl", ".rb": "ruby", ".sh": "sh"}
_PYTHONS = ("python3", "python", "py")


def start_failure(program: str, error: OSError) -> str:
    """Why a program would not start, and what to do about it."""
    cause = (error.strerror or "").replace("%1", "it")  # Windows leaves the name to be filled in.
    if isinstance(error, FileNotFoundError) and not os.path.dirname(program):
        cause = (
            "there is no such file" if language_of(program) else "it is not a program on the PATH"
        )
    return f"cannot start '{program}': {cause}; {_advice(program)}"


def other_language(file: str) -> str:
    ours = ", ".join(language.name for language in LANGUAGES)
    suffix = suffix_of(file)
    command = f"{_INTERPRETERS[suffix]} {quoted(file)}" if suffix in _INTERPRETERS else "COMMAND..."
    return (
        f"the language of {suffix} files is not one of ours ({ours}); "
        f"give the command that runs it: knight stress -- {command}"
    )


def _advice(program: str) -> str:
    suffix = Path(program).suffix.lower()
    file = quoted(program)
    if " " in program and not os.path.exists(program):
        return "there is no shell, so give the command's words without quotes round them all"
    is_script = sys.platform != "win32" and os.access(program, os.X_OK)
    if language_of(program) and os.path.isfile(program) and not is_script:
        return f"to have it built, give it with no arguments: knight stress {file}"
    if suffix in _INTERPRETERS:
        return f"run it as: knight stress -- {_INTERPRETERS[suffix]} {file}"
    if os.path.isfile(program) and not os.path.dirname(program):
        return f"for the file in this folder, run: knight stress -- {quoted(f'./{program}')}"
    if program in _PYTHONS:
        return "give just the source file, as in: knight stress solution.py"
    return "give a source file, as in 'knight stress solution.cpp', or a program that runs"


def own_command() -> list[str]:
    """How the user starts us: `knight` need not be on the PATH."""
    script = sys.argv[0]
    if script.endswith(".py"):
        return [sys.executable, script]
    on_path = shutil.which("knight")
    return ["knight" if on_path and Path(on_path).parent == Path(script).parent else script]


def one_line(board: Board) -> str:
    """As `echo` can give it to a command of ours."""
    return " ".join(str(board).split())


def on_board(words: list[str], board: Board, file: str | None, after: Iterable[str] = ()) -> str:
    """A command of ours that reads the board from its file, or else from a pipe."""
    feed = "" if file else join(["echo", one_line(board)]) + " | "
    return feed + join([*own_command(), *words, file or "-", *after])


def join(words: Iterable[str]) -> str:
    """The words as one printable line for PowerShell on Windows, and for bash or zsh elsewhere."""
    return powershell_line(words) if sys.platform == "win32" else " ".join(map(posix_word, words))


def quoted(word: str) -> str:
    return powershell_word(word) if sys.platform == "win32" else posix_word(word)


def powershell_line(words: Iterable[str]) -> str:
    line = " ".join(map(powershell_word, words))
    # Without the call operator, a quoted program is only a string.
    return f"& {line}" if line.startswith(("'", "(")) else line


def posix_word(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    plain = [b for b in range(0x20, 0x7F) if chr(b) not in "'\\!"]
    return "$'" + "".join(chr(b) if b in plain else f"\\x{b:02x}" for b in os.fsencode(word)) + "'"


def powershell_word(word: str) -> str:
    if re.fullmatch(r"[\w./\\:]+|-[\w-]*", word, re.ASCII):
        return word
    # PowerShell takes curly quotes for straight ones.
    doubled = re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word)
    parts = "".join(c if c.isprintable() else f"'+[char]{ord(c)}+'" for c in doubled)
    return f"'{parts}'" if word.isprintable() else f"('{parts}')"
