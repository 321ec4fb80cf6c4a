"""Data flows one way, and only the command line knows that there is one."""

import ast
import re
import subprocess
import sys

import pytest
from boards import ROOT

# Each part imports only from those after it, and two in one entry not from each other.
ORDER = [
    "console",
    "judge",
    "problem formats",
    "generate",
    "solution",
    "paths",
    "regions",
    "graph",
    "grid",
    "parse",
    "paste",
    "board",
    "files folders",
    "signals chance",
    "wording",
]
RANK = {part: rank for rank, parts in enumerate(ORDER) for part in parts.split()}
PACKAGE = ROOT / "solver"
FILES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})
each_file = pytest.mark.parametrize("file", FILES, ids=lambda f: f.relative_to(PACKAGE).as_posix())


def imports(node):
    """The full names that a module imports, but for the picture inside `_repr_svg_`."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif getattr(node, "name", "") != "_repr_svg_":
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


@each_file
def test_a_module_keeps_to_its_place(file):
    part, text = file.relative_to(PACKAGE).parts[0].removesuffix(".py"), file.read_text("utf-8")
    stands_alone = file.parent.name == "programs"
    for name in imports(ast.parse(text)):
        top, _, rest = name.partition(".")
        if top == "solver" and not stands_alone:
            other = rest.partition(".")[0]
            assert other == part or RANK[other] > RANK[part], name
        else:
            assert top in sys.stdlib_module_names or (top == "networkx" and not stands_alone), name
    if part != "console" and not stands_alone:
        assert not re.search(r"sys\.(argv|std(in|out|err))|\bprint\(", text)
        # The table of languages has other programs' flags.
        assert file.name == "languages.py" or not re.search(r"[ \"']--[a-z]", text)


def test_solving_imports_only_what_it_needs():
    code = "import sys, cli, solver.console.solve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    heavy = (
        "solver.formats",
        "solver.judge.running.run",
        "solver.problem.check",
        "multiprocessing",
    )
    assert "solver.solution" in loaded
    assert [name for name in heavy if name in loaded] == []
