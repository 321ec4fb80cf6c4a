"""Names on the command line: what they stand for, and which are mistakes."""

import os
import sys
from collections.abc import Iterable

from solver.wording import InputError

_PICTURES = ".avif .bmp .emf .eps .gif .ico .jpeg .jpg .pdf .png .ps .tif .tiff .webp .wmf"
_GRAPHS = ".dot .gephi .gexf .gml .gv .json .net"
_OTHERS = ".bz2 .docx .gz .htm .html .ods .pptx .svgz .xls .xlsx .xz .zip"
_REMEDIES = {
    ".svg": "then convert it, as in 'rsvg-convert -f png -o board.png board.svg' or with Inkscape",
    ".graphml": "then convert it with networkx or Gephi",
    ".csv": "which any spreadsheet opens",
}


def expanded(word: str) -> list[str]:
    """The files that a word stands for. Windows' shells leave patterns and ~ to the program."""
    if sys.platform != "win32" or os.path.exists(word):
        return [word]
    import glob

    name = os.path.expandvars(os.path.expanduser(word))
    return sorted(glob.glob(name, recursive=True)) or [name]


def one_file(word: str) -> str:
    first, *others = expanded(word)
    if others:
        raise InputError(f"'{word}' stands for {len(others) + 1} files, expected one")
    return first


def not_the_separator(word: str) -> str:
    if word == "--":
        raise InputError("found --, expected a file name before it")
    return word


def bare_name(word: str) -> str:
    if not_the_separator(word) in ("", ".", "..") or word != os.path.basename(word):
        raise InputError(f"found '{word}', expected a file name with no folder")
    return word


def check_not_misspelt(word: str, commands: Iterable[str]) -> None:
    if word.isalpha() and not os.path.exists(word):
        from difflib import get_close_matches

        for guess in get_close_matches(word.lower(), list(commands), 1, cutoff=0.7):
            raise InputError(f"no command or file '{word}'; did you mean 'knight {guess}'?")


def check_suffix(output: str, *suffixes: str) -> None:
    """Refuse a name that ends like another format. Any other name is the user's choice."""
    found = os.path.splitext(output)[1].lower()
    usual = suffixes[0]
    known = f"{_PICTURES} {_GRAPHS} {_OTHERS}".split()
    if found not in suffixes and found in [*_REMEDIES, *known]:
        raise InputError(f"{output}: cannot write {found}; write {usual}, {_REMEDIES[usual]}")
