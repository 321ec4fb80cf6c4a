"""Commands as text: quoted for a shell, and what to type when one cannot start."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

_COMPILERS = {
    ".c": "gcc -O2 -o solution",
    ".cc": "g++ -O2 -o solution",
    ".cpp": "g++ -O2 -o solution",
    ".cxx": "g++ -O2 -o solution",
    ".go": "go build -o solution",
    ".pas": "fpc -osolution",
    ".rs": "rustc -O -o solution",
}
_INTERPRETERS = {
    ".jar": "java -jar",
    ".java": "java",
    ".js": "node",
    ".php": "php",
    ".pl": "perl",
    ".py": "py" if sys.platform == "win32" else "python3",
    ".rb": "ruby",
    ".sh": "sh",
}


def start_failure(program: str, error: OSError) -> str:
    """Why a program would not start, and what to do about it."""
    unlisted = isinstance(error, FileNotFoundError) and not os.path.dirname(program)
    cause = "it is not a program on the PATH" if unlisted else error.strerror
    return f"cannot start '{program}': {cause}; {_advice(program)}"


def _advice(program: str) -> str:
    suffix, file = Path(program).suffix.lower(), join([program])
    if " " in program and not os.path.exists(program):
        return "there is no shell, so give the command's words without quotes round them all"
    if suffix in _COMPILERS:
        return f"compile it ({_COMPILERS[suffix]} {file}), then run: knight stress -- ./solution"
    if suffix in _INTERPRETERS:
        return f"run it as: knight stress -- {_INTERPRETERS[suffix]} {file}"
    if os.path.isfile(program) and not os.path.dirname(program):
        return f"for the file in this folder, run: knight stress -- {join([f'./{program}'])}"
    return "give a program that runs, as in: knight stress -- python3 solution.py"


def own_command() -> list[str]:
    """How the user starts us: `knight` need not be on the PATH."""
    script = sys.argv[0]
    if script.endswith(".py"):
        return [sys.executable, script]
    on_path = shutil.which("knight")
    return ["knight" if on_path and Path(on_path).parent == Path(script).parent else script]


def join(words: Iterable[str]) -> str:
    """The words as one printable line for PowerShell on Windows, and for bash or zsh elsewhere."""
    return " ".join(map(powershell_word if sys.platform == "win32" else posix_word, words))


def posix_word(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    plain = [b for b in range(0x20, 0x7F) if chr(b) not in "'\\!"]
    return "$'" + "".join(chr(b) if b in plain else f"\\x{b:02x}" for b in os.fsencode(word)) + "'"


def powershell_word(word: str) -> str:
    if re.fullmatch(r"[\w./\\:]+|-[\w-]*", word, re.ASCII):
        return word
    # PowerShell takes curly quotes for straight ones.
    quoted = re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word)
    parts = "".join(c if c.isprintable() else f"'+[char]{ord(c)}+'" for c in quoted)
    return f"'{parts}'" if word.isprintable() else f"('{parts}')"
