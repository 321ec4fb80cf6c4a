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
JUDGE_ORDER = ["stress grading", "shrink diagnose building", "running"]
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


def is_below(part, other, order):
    ranks = {name: rank for rank, names in enumerate(order) for name in names.split()}
    return ranks[part] > ranks[other]


@each_file
def test_a_module_keeps_to_its_place(file):
    part, inner, *_ = *file.relative_to(PACKAGE).with_suffix("").parts, None
    text, stands_alone = file.read_text("utf-8"), file.parent.name == "programs"
    for name in imports(ast.parse(text)):
        top, _, rest = name.partition(".")
        if top == "solver" and not stands_alone:
            other, others_inner, *_ = *rest.split("."), None
            assert other == part or is_below(other, part, ORDER), name
            if other == part == "judge":
                assert others_inner == inner or is_below(others_inner, inner, JUDGE_ORDER), name
        else:
            assert top in sys.stdlib_module_names or (top == "networkx" and not stands_alone), name
    if part != "console" and not stands_alone:
        assert not re.search(r"sys\.(argv|std(in|out|err))|\bprint\(", text)
        # The table of languages has other programs' flags, and a review names the sandbox's.
        assert file.name in ("languages.py", "sandbox.py") or not re.search(r"[ \"']--[a-z]", text)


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
