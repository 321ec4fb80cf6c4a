"""The files that a source file asks for by name, in the languages that name files."""

import ast
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from solver.files import same_file
from solver.judge.running.kernel import LIST, READ, Right
from solver.signals import held

OUR_FOLDER = Path(__file__).parents[3]
# setuptools keeps the modules of some editable installs in a mapping, and not on the path.
_PRINT_PLACES = r"""import os, sys
places = [*sys.path, f"{sys.prefix}/pyvenv.cfg", f"{sys.base_prefix}/lib"]
for name in filter(lambda name: name.startswith("__editable___"), sys.modules):
    places += [path + end for path in sys.modules[name].MAPPING.values() for end in ("", ".py")]
os.write(1, os.fsencode("\n".join(places)))"""


class Import(NamedTuple):
    """One place where an imported file may be: beside the importer, if it starts with a dot."""

    path: str
    module: str = ""
    in_library: bool = False  # Whether the language's own library may serve it.


def of_c(code: str) -> Iterator[Import]:
    for bracket, name in re.findall(r'#[ \t]*include[ \t]*(["<])([^">\n]+)', code):
        yield Import(re.sub(r"\\+", "/", name), name, bracket == "<")


def of_javascript(code: str) -> Iterator[Import]:
    for name in re.findall(r"""\b(?:require|import|from)[\s(]*["'`](\.[^"'`\n]*)""", code):
        yield from (Import(name + ending) for ending in ("", ".js", "/index.js"))


def of_python(code: str) -> Iterator[Import]:
    for level, module in _python_modules(code):
        parts = module.split(".")
        top = "" if level else parts[0]
        start = "./" + "../" * (level - 1) if level else ""
        for count in range(1, len(parts) + 1):
            path = start + "/".join(parts[:count])
            for ending in (".py", "/__init__.py"):
                yield Import(path + ending, top, top in sys.stdlib_module_names)


def installed(module: str) -> list[str]:
    """The file or the folders where Python finds a top-level module, from any working folder."""
    if module in ("", "__main__"):
        return []
    entries = os.getenv("PYTHONPATH", "").split(os.pathsep)
    spec = PathFinder.find_spec(module, list(filter(os.path.isabs, entries)))
    # We may find more than a program does: by a relative entry, or beside our own script.
    ours_alone = list(map(os.path.abspath, [sys.path[0], *entries]))
    if not spec and not PathFinder.find_spec(module, ours_alone):
        spec = find_spec(module)
    return list(spec.submodule_search_locations or filter(None, [spec.origin])) if spec else []


def python_libraries() -> Iterator[Right]:
    """Where a program in our Python finds modules. Of a clone, it may read only ours."""
    # Our own path has more than a program's, such as the folder that a relative entry names.
    environment = dict(os.environ)
    places = environment.pop("PYTHONPATH", "").split(os.pathsep)
    with held():
        asked = subprocess.run(
            [sys.executable, "-c", _PRINT_PLACES], env=environment, input=b"", capture_output=True
        )
    places += os.fsdecode(asked.stdout).splitlines()
    places += [f"{OUR_FOLDER}/solver", f"{OUR_FOLDER}/cli.py"]
    for place in filter(os.path.isabs, places):
        is_clone = same_file(f"{place}/setup.cfg", OUR_FOLDER / "setup.cfg")
        yield place, LIST if is_clone else READ


def _python_modules(code: str) -> Iterator[tuple[int, str]]:
    """Each with its number of leading dots. What comes `from` a package may be a module too."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about the student's code, not ours.
            tree = ast.parse(code.encode(errors="replace").decode())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = f"{node.module}." if node.module else ""
            yield from ((node.level, package + alias.name) for alias in node.names)
    yield from ((0, name) for name in re.findall(r"""(?:__import__|import_module)\(.(\w+)""", code))
