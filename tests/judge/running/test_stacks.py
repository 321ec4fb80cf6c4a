"""A crash shows the student's own file and line, with the real runtimes."""

import json
import sys

import pytest
from programs import posix, section, write

pytestmark = pytest.mark.usefixtures("no_survey")
# Each crashes on its line 2, mostly inside a library, when its line 3 calls that.
CRASHES = {
    "a.py": "import json\ndef f(): json.loads('')\nf()",
    "a.js": "function f() {\nrequire('fs').readSync(99, Buffer.alloc(1)) }\nf()",
    "a.mjs": "function f() {\nnull.x }\nf()",
    "a.java": 'class A { static void f() {\nnew java.util.Scanner("").nextInt(); }\n'
    "public static void main(String[] a) { f(); } }",
    "a.cs": 'class A { static void F() { for (int i = 0; i < 9; i++) try {\nint.Parse("");'
    " } finally { System.Console.Write(i); } }\nstatic void Main() { F(); } }",
    "a.pas": "var n: integer; procedure f; begin\nwriteln(1 div n) end;\nbegin f end.",
    "a.go": "package main; var a []int; func f() {\nprint(a[1]) }\nfunc main() { f() }",
    "a.rs": 'fn f() {\n"".parse::<i32>().unwrap(); }\nfn main() { f() }',
}


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_names_the_students_line(knight, name):
    file = write(f"my work/{name}", CRASHES[name])
    report = knight("stress", "--runs", 1, file).out
    assert report.splitlines()[0].endswith(f", at {file}:2")
    errors = report.partition("of its standard error:")[2].partition("\n\n")[0]
    assert file in errors or name in errors
    assert "node:internal" not in errors
    assert len(report.splitlines()) <= 45


@pytest.mark.parametrize("command", ["stress", "grade"])
def test_an_index_out_of_range_in_c_sharp_is_on_its_own_line(knight, command):
    start = "class A { static void Main() { var a = new int[3];"
    loop = "for (int i = 0; i < 3; i++) {\na[i] = 1;\na[i + 1] = 2;\na[i / 2] = 3; }"
    write("a.cs", start + loop + "\n} }")
    reason = json.loads(knight(command, "--json", "--boards", "board.in", "a.cs").out)["reason"]
    assert reason.endswith(", at a.cs:3")


@posix
@pytest.mark.parametrize("command", ["stress", "grade"])
def test_an_exception_in_c_plus_plus_is_placed_by_the_sanitizers(knight, command):
    write("a.cpp", "#include <string>\nint main() { return std::string().at(1); }")
    reason = json.loads(knight(command, "--json", "--boards", "board.in", "a.cpp").out)["reason"]
    assert reason.endswith(", at a.cpp:2")


def test_a_crash_in_another_of_the_students_files(knight):
    write("lib/B.java", "class B {\nstatic int f(int n) { return 1 / n; } }")
    write("A.java", "class A { public static void main(String[] a) { B.f(0); } }")
    assert knight("stress", "--runs", 1, "A.java").out.splitlines()[0].endswith("B.java:2")


def test_a_command_that_names_its_file(knight):
    report = knight("stress", "--runs", 1, "--", sys.executable, write("a.py", CRASHES["a.py"])).out
    assert report.splitlines()[0].endswith(", at a.py:2")
    assert "line 2, in f" in section(report, "Part of its standard error")
