"""A failure that may be this machine's doing earns no score, rather than 0."""

import json
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from programs import CONFINED, posix, source_with, write

from solver import read_board, solve
from solver.judge.building.neighbours import lone_source
from solver.judge.building.project import Project
from solver.judge.grading.grade import Grader
from solver.judge.running.run import Limits
from solver.problem.groups import grouped

pytestmark = pytest.mark.usefixtures("no_survey")
OUTSIDE = "import sys\nsys.stdin = open('../input.txt')\n"
ELSEWHERE = "open('/'.join(['lab3', 'input.txt']))"
# As a virus scanner does.
SCANNED = "import os\n[open(name).read() for name in os.listdir()]\n"


def graded(knight, name):
    code, out, _ = knight("grade", "--json", "--boards", "board.in", name)
    return code, json.loads(out)


def marked_here(name):
    """In this process, since a worker that is spawned would not see what a test patches."""
    groups = grouped({"sample": solve(read_board("board.in"))})
    return Grader(groups, Limits(60, 0), confined=CONFINED).grade(Project(lone_source(name), list))


@pytest.mark.parametrize(
    ("name", "source", "named"),
    [
        ("a.c", "#include <no_such.h>", "'no_such.h', which is missing here, or misspelt"),
        ("a.py", "input()\nimport no_such", "'no_such', which is missing"),
        ("a.js", "require('no-such')", "'no-such', which is missing"),
        ("a.java", "import no.such.Thing; class A {}", "'no.such.Thing', which is missing"),
        ("a.cs", "using NoSuch; class A { static void Main() {} }", "'NoSuch', which is missing"),
        ("a.pas", "uses NoSuch; begin end.", "'NoSuch', which is missing"),
        ("a.rs", "use no_such::input; fn main() {}", "'no_such', which is missing"),
        ("a.cpp", "void main() {}", "Visual C++"),
        ("a.c", 'int main() { int n; scanf_s("%d", &n); }', "Visual C++"),
        ("a.pas", "begin for var i := 1 to 2 do end.", "PascalABC.NET"),
        ("a.py", "print raw_input()", "Python 2"),
        ("a.py", OUTSIDE, "'../input.txt', which is outside"),
        ("a.py", "open('C:\\\\work\\\\no.in')", "'C:\\work\\no.in', which is outside"),
        ("a.py", "open('/input.txt').read()", "'/input.txt', which is outside"),
        ("a.py", ELSEWHERE, "'lab3/input.txt', which it cannot find"),
        ("a.py", SCANNED + ELSEWHERE, "'lab3/input.txt', which it cannot find"),
        ("a.py", "input()\nopen('/no/such/out.txt', 'w')", "gives us no output"),
    ],
)
def test_what_we_cannot_judge_is_not_marked(knight, name, source, named):
    if "scanf_s" in source and sys.platform == "win32":
        pytest.skip("MinGW has it")
    code, row = graded(knight, write(name, source))
    assert (code, row["score"], row["verdict"]) == (2, None, "not marked")
    assert named in row["reason"]


@pytest.mark.parametrize(
    ("name", "source", "error"),
    [
        ("a.py", "import sys; OLD = 'D:/in.txt'\nsys.stdn.read()", "no attribute 'stdn'"),
        ("a.py", "OLD = 'D:/out.txt', 'old.txt'; input()\n1 / 0", "ZeroDivisionError"),
        ("a.py", "OLD = 'D:/in.txt'; board = open('input.txt')\nboard.raed()", "attribute 'raed'"),
        ("a.py", "import sys\nsys.stdin = open('D:/in.txt')", "FileNotFoundError"),
        ("a.js", "const old = 'D:/in.txt';\nrequre('fs');", "requre is not defined"),
        ("a.c", 'char *old = "D:/in.txt"; volatile int *p;\nint main() { *p = 1; }', "signal 11"),
    ],
    ids=["before reading", "before writing", "given its file", "by the path", "JavaScript", "C"],
)
def test_a_path_hides_no_crash(knight, name, source, error):
    if name == "a.c" and sys.platform != "linux":
        pytest.skip("needs sanitizers")
    if "input.txt" in source and sys.platform == "win32":
        pytest.skip("Windows counts opening a file as reading it")
    _, row = graded(knight, write(name, source))
    assert row["score"] is None
    assert re.search(rf"names 'D:/.*it crashed .*{error}.*, at {name}:2\); if", row["reason"])


def test_a_program_with_a_path_that_ends_well_is_not_said_to_crash(knight):
    _, row = graded(knight, write("a.py", "OLD = 'D:/in.txt'"))
    assert row["score"] is None
    assert "outside its folder; make it use the standard streams" in row["reason"]


@pytest.mark.parametrize("reads", ["input()", "open('k.in').read()"])
def test_a_program_that_has_its_board_is_to_blame_for_missing_another_file(knight, reads):
    _, row = graded(knight, write("a.py", f"{reads}\n{ELSEWHERE}"))
    assert (row["score"], row["verdict"]) == (0, "crash")


def test_a_program_that_finds_its_board_at_the_second_try_is_marked(knight):
    first = f"import sys\ntry: {ELSEWHERE}\nexcept OSError as error: print(error, file=sys.stderr)"
    _, row = graded(knight, write("a.py", f"{first}\nopen('input.txt').read()\nprint('no')"))
    assert (row["score"], row["verdict"]) == (0, "bad format")


@pytest.mark.parametrize("source", ["import no_such", OUTSIDE])
def test_stress_gives_the_same_reason(knight, source):
    code, out, err = knight("stress", "--json", write("a.py", source))
    reason = graded(knight, "a.py")[1]["reason"]
    assert code == 2
    assert json.loads(out)["verdict"] == "not marked"
    assert reason in err


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", '// scanf_s\nvoid main() { puts("_tmain") }'),
        ("a.java", "class A { public static void main(String[] a) { Sytem.out.println(); } }"),
        ("a.cs", "class A { static void Main() { NoSuch x; } }"),
        ("a.py", "from collections import Deque"),
        ("a.py", "# Was: open('../input.txt')\nprint('Impossible')"),
        ("a.py", "import os\ninput()\nopen(os.getcwd() + '/output.txt', 'w')\n1 / 0"),
        ("a.py", "OLD = '../input.txt'\ninput()\nprint('Impossible')"),
        ("a.py", "import os\ninput()\nif not os.getenv('ONLINE_JUDGE'): open('../out.txt', 'w')"),
    ],
)
def test_a_programs_own_fault_still_gets_0(knight, name, source):
    code, row = graded(knight, write(name, source))
    assert (code, row["score"]) == (0, 0)


def test_c_sharp_that_mono_lacks_needs_dotnet(folder, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda tool: None if tool == "dotnet" else which(tool))
    mark = marked_here(write("a.cs", 'Console.WriteLine("Impossible");'))
    assert mark.score is None
    assert "newer than Mono's" in mark.reason


@posix
@pytest.mark.parametrize("script", ["echo 'error: no SDK'; exit 1", '[ "$1" = --check ] || exit 3'])
def test_a_broken_toolchain_is_not_the_students_fault(knight, folder, monkeypatch, script):
    Path("node").write_text(f"#!/bin/sh\n{script}\n")
    Path("node").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    code, row = graded(knight, write("a.js", "console.log(1)"))
    assert code == 2
    assert row["score"] is None
    assert "even an empty program" in row["reason"]


@pytest.mark.parametrize(("bug", "score"), [("plain", 100), ("always-impossible", None)])
def test_a_full_disk_earns_no_0(folder, monkeypatch, bug, score):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0, total=2**30))
    mark = marked_here(write("a.py", source_with(bug)))
    assert mark.score == score
    assert ("disk is full" in (mark.reason or "")) == (score is None)


def test_another_language_is_named_as_that(knight):
    code, _, err = knight("stress", write("Main.kt", "fun main() {}"))
    assert code == 2
    assert "is not one of ours" in err
