"""`knight stress SOURCE`, with the real compilers. A test is skipped if its compiler is absent."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from boards import ROOT
from programs import CONFINED, KNIGHT, posix, section, source_with, write

from solver.judge.building import supplied
from solver.judge.building.build import built
from solver.judge.building.filenames import PROBE
from solver.judge.building.java import entry_points
from solver.judge.building.languages import LANGUAGES, language_of
from solver.judge.building.neighbours import lone_source
from solver.judge.building.project import Project
from solver.judge.diagnose.survey import Survey
from solver.judge.running.run import Limits
from solver.judge.running.trial import try_board, with_line

COMPLETE = Survey.complete
SOLUTIONS = ROOT / "tests/solutions"
C = (SOLUTIONS / "right.c").read_text()


pytestmark = pytest.mark.usefixtures("no_survey")


def right_source(suffix):
    if suffix == ".py":
        return source_with("plain")
    if suffix == ".cpp":
        return f'#include "stdafx.h"\n#include "pch.h"\n#include <vector>\n{C}'
    return (SOLUTIONS / f"right{suffix}").read_text()


each_language = pytest.mark.parametrize("suffix", [lang.suffixes[0] for lang in LANGUAGES])


@each_language
def test_a_right_source_passes_and_the_folder_stays_as_it_was(knight, suffix):
    # The name and the code page are what compilers choke on.
    comment = {".py": "#"}.get(suffix, "//")
    name = write(f"-my 1st_test{suffix}", f"{comment} Кінь\n{right_source(suffix)}", "cp1251")
    code, out, err = knight("stress", "--runs", 4, "--", name)
    assert (code, out[:15]) == (0, "Passed 4 boards"), out + err
    assert err.startswith(f"Built as {language_of(name).name} with ")
    assert err.endswith("it uses the standard streams.\n")
    assert sorted(os.listdir()) == [name, "board.in"]


@each_language
def test_a_build_failure_shows_the_compilers_message(knight, suffix):
    code, out, err = knight("stress", "--json", write(f"mine{suffix}", "\n\nno ) good \x1b"))
    assert (code, json.loads(out)["verdict"]) == (2, "build failed")
    assert err.startswith("knight: the build failed:\n")
    assert f"mine{suffix}" in err
    assert "\x1b" not in err


def test_a_missing_compiler_says_what_to_install(knight, monkeypatch):
    Path("a.pas").touch()
    monkeypatch.setenv("PATH", "")
    told = "knight: Pascal needs fpc, which is not on the PATH; install Free Pascal\n"
    assert knight("stress", "a.pas") == (2, "", told)


def test_a_source_saved_as_utf_16(knight):
    assert knight("stress", "--runs", 2, write("a.py", right_source(".py"), "utf-16")).code == 0


@pytest.mark.parametrize(
    ("name", "test", "flag"),
    [
        ("a.cpp", "__cplusplus > 201703L", "-std=gnu++2a"),
        ("a.cpp", "__cplusplus > 202002L", "-std=gnu++2b"),
        ("a.cpp", "__cplusplus == 201103L", "-std=gnu++11"),
        ("a.cpp", "__cplusplus == 201402L", "-std=gnu++14"),
        ("a.c", "!defined __STDC_VERSION__", "-std=gnu89"),
    ],
)
def test_newer_and_older_standards_are_tried(knight, name, test, flag):
    source = f"#if !({test})\n#error no\n#endif\n#include <stdio.h>\n"
    source += 'int main() { puts("Impossible"); return 0; }'
    code, _, err = knight("stress", "--runs", 1, write(name, source))
    if sys.platform == "win32" and code:
        pytest.skip("this compiler predates that standard")
    assert code == 0
    assert flag in err


@posix
@pytest.mark.parametrize(
    ("compiler", "used"), [("./mine -DMINE", "mine"), ("false", "gcc"), ("'", "gcc")]
)
def test_cc_is_honoured_if_it_works(knight, monkeypatch, compiler, used):
    Path("mine").write_text('#!/bin/sh\nexec gcc "$@"')
    Path("mine").chmod(0o755)
    monkeypatch.setenv("CC", compiler)
    # In the sandbox, a wrapper cannot reach a compiler outside the system's folders.
    code, _, err = knight("grade", "--no-sandbox", "--boards", "board.in", write("a.c", C))
    assert (code, err) == (0, "")
    assert f"with {used} " in knight("stress", "--no-sandbox", "--runs", 1, "a.c").err


def test_the_header_that_only_gcc_has_is_supplied(tmp_path):
    (tmp_path / "all.h").write_text(supplied.HEADERS[".include/bits/stdc++.h"])
    source = write(
        tmp_path / "a.cpp", '#include "all.h"\nstd::queue<std::string> q; int m = INT_MAX;'
    )
    assert (
        subprocess.run(
            [shutil.which("g++") or "clang++", "-std=c++11", "-fsyntax-only", source]
        ).returncode
        == 0
    )


def test_a_python_file_that_declares_its_encoding_is_run_as_it_is(knight):
    source = "# coding: cp1251\nкінь, слон = 'Impossible', 0\nprint(кінь)"  # noqa: RUF001
    assert knight("stress", "--runs", 1, write("a.py", source, "cp1251")).code == 0


def test_javascript_may_be_a_module(knight):
    assert (
        knight("stress", "--runs", 1, write("a.js", "import 'fs'; console.log('Impossible')")).code
        == 0
    )


def test_the_java_class_that_answers_is_started_with_a_heap_that_fits(knight):
    source = """
        class A { public class B {} void main() { new Thread("main") {}; } }
        class Check { public static void main(String[] a) { System.out.println("self test"); } }
        class Z { static int[] kept; static class Inner { public static void main(String[] a) {
            for (int i = 0; i < 400; i++) kept = new int[1 << 18];
            if (new java.util.Scanner(System.in).nextInt() == 2) kept = new int[1 << 28];
            System.out.println("######\\n######\\n#@..##\\n#..@##\\n######\\n######");
        } } }"""
    write("a.java", source)
    Path("easy.in").write_text(str(PROBE))
    assert knight("stress", "--memory", 128, "--boards", "easy.in", "a.java").code == 0
    assert knight("stress", "--memory", 128, "a.java").out.startswith("Too much memory: it used up")


KNIGHT_CLASS = "class Knight { public static void Main(String[] words) {} }"


@pytest.mark.parametrize(
    ("file", "source", "name"),
    [
        ("a.java", f"class Cell {{}} public {KNIGHT_CLASS}", "Knight"),
        ("a.java", f"package lab.one; class Cell {{}} public {KNIGHT_CLASS}", "lab.one.Knight"),
        ("a.java", f"package lab; {KNIGHT_CLASS}", "lab.Knight"),
        ("a.java", KNIGHT_CLASS, "Knight"),
        ("Way.java", "class Cell { MIAN } class Way { static void mian() {} }", "Way"),
        ("a.java", "class Cell { MIAN } class Main {}", "Main"),
        ("a.java", "class Cell {} class Way { MIAN }", "Way"),
        ("a.java", "class Main {} public class Way {}", "Way"),
        ("a.java", "class Way { static class Cell { MIAN } }", "Way"),
    ],
)
def test_the_class_that_should_have_main_is_named(knight, file, source, name):
    write(file, source.replace("MIAN", "public static void mian(String[] words) {}"))
    result = json.loads(knight("stress", "--json", "--runs=1", "--max-size=2", file).out)
    assert f"Main method not found in class {name}," in result["reason"]


def test_a_java_file_with_no_class_is_told_so(knight):
    row = json.loads(knight("grade", "--json", write("a.java", "import java.util.*;")).out)
    assert (row["score"], row["reason"].split(", so")[0]) == (0, "a.java: error: it has no class")


def test_only_the_files_own_classes_are_started_the_likeliest_first(folder):
    main = "public static void main(String[] words) {}".join
    own = main(["class A { Other o; static class B {", "}", "} class Z {", "} class Main {", "}"])
    files = write("a.java", own), write("Other.java", main(["class Other {", "}"]))
    subprocess.run(["javac", *files], check=True)
    assert entry_points(folder, "a.java", "a") == ["Main", "A", "Z", "A$B"]


@posix
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def spin():\n    while True: pass\nspin()"),
        ("a.c", "void spin(void) {\n for (volatile int i = 0;;) i = 1; }\nint main() { spin(); }"),
    ],
)
def test_a_hang_says_where_it_was(name, source, folder):
    file = write(name, source)
    with built(Project(lone_source(file), list), Limits(0.05, 0), confined=CONFINED) as build:
        program = build.with_sanitizers()
        hang = try_board(program, PROBE, build.limits)
        # However slowly it starts, it is in the loop in the end.
        reasons = (with_line(program, hang, Limits(2**n / 4, 0)).reason for n in range(7))
        assert f"still running after 0.05 s, at {name}:2" in reasons


@posix
def test_a_hang_that_follows_a_bad_index_says_where_that_was(folder):
    file = write("a.c", "int a[2], n = 2;\nint main() { a[n] = 1;\nfor (;;); }")
    with built(Project(lone_source(file), list), Limits(0.05, 0), confined=CONFINED) as build:
        program = build.with_sanitizers()
        reason = with_line(program, try_board(program, PROBE, build.limits), Limits(60, 0)).reason
    as_clang_spells_it = reason.replace("int [2]", "int[2]")
    assert as_clang_spells_it.endswith("sooner: index 2 out of bounds for type 'int[2]', at a.c:2")


@pytest.mark.parametrize(
    ("system", "name", "flag"),
    [("darwin", "a.c", "-Wl,-stack_size,0x10000000"), ("win32", "a.cpp", "-Wl,--stack,268435456")],
)
def test_other_systems_get_a_deep_stack_from_the_linker(folder, monkeypatch, system, name, flag):
    project = Project(lone_source(write(name, "int main() {}")), list)
    with built(project, Limits(5, 0), confined=CONFINED) as build:
        monkeypatch.setattr("solver.judge.building.compile.sys", SimpleNamespace(platform=system))
        assert flag in build.attempt.words(build.attempt.compiler.toolchain.build, program="p")


@posix
def test_node_is_promised_no_more_stack_than_it_has(folder):
    write("a.js", "const f = () => f() + 1; try { f() } catch { console.log('Impossible') }")
    limited = ["sh", "-c", 'ulimit -s 8192; exec "$@"', "sh"]
    assert subprocess.run([*limited, *KNIGHT, "stress", "--runs=1", "a.js"]).returncode == 0


@posix
def test_an_executable_script_is_a_command(knight):
    Path("a.py").write_text("#!/bin/sh\necho Impossible\n")
    assert knight("stress", "--runs", 2, "--", "./a.py").code == 2
    Path("a.py").chmod(0o755)
    code, _, err = knight("stress", "--runs", 2, "--", "./a.py")
    assert (code, err) == (0, "")


@pytest.mark.parametrize(
    ("prelude", "told"),
    [
        ("i, o = open('H.in'), open('H.out', 'w')", "reads H.in and writes H.out"),
        ("T = 'task'\ni, o = open(T + '.in'), open(T + '.out', 'w')", "reads task.in and writes"),
        ("i, o = open('./INPUT.TXT'), sys.stdout", "reads INPUT.TXT and writes standard output"),
        ("i, o = sys.stdin, open('output.txt', 'w')", "reads standard input and writes output.txt"),
        ("i, o = open('board'), open('answer', 'w')", "reads board and writes answer"),
        ("i, o = open('data/in.txt'), sys.stdout", "reads data/in.txt"),
        (
            f"OLD = {[f'{n}.in' for n in range(20)]}\nA = 'k.in'\ni, o = open(A), sys.stdout",
            "reads k.in",
        ),
        ("i, o = open(sys.path[0] + '/' + 'in.txt'), sys.stdout", "reads in.txt"),
        ("i, o = sys.stdin, sys.stdout  # 'input.txt', 'output.txt'", "uses the standard streams"),
    ],
)
@pytest.mark.parametrize(("bug", "code"), [("plain", 0), ("lower-case", 1)])
def test_its_files_are_found(knight, prelude, told, bug, code):
    write("a.py", f"import sys\n{prelude}\nsys.stdin, sys.stdout = i, o\n{source_with(bug)}")
    result = knight("stress", "--runs", 3, "a.py")
    assert result.code == code
    assert told in result.err
    assert "--files" not in result.out
    assert sorted(os.listdir()) == ["a.py", "board.in"]


@pytest.mark.parametrize(
    "path",
    [
        'os.getcwd() + "/NAME"',
        'f"{os.getcwd()}/NAME"',
        'f"{os.path.dirname(__file__)}/NAME"',
        '"{}/NAME".format(os.getcwd())',
        '"%s/NAME" % os.getcwd()',
    ],
)
@pytest.mark.parametrize(
    ("reads", "writes"), [("input.txt", None), (None, "output.txt"), ("k.in", "k.out")]
)
def test_a_name_may_be_joined_to_the_programs_own_folder(knight, path, reads, writes):
    lines = ["import os, sys"]
    if reads:
        lines.append(f"sys.stdin = open({path.replace('NAME', reads)})")
    if writes:
        lines.append(f"sys.stdout = open({path.replace('NAME', writes)}, 'w')")
    write("a.py", "\n".join([*lines, source_with("plain")]))
    code, _, err = knight("stress", "--runs", 3, "a.py")
    assert code == 0
    assert f"reads {reads or 'standard input'} and writes {writes or 'standard output'}" in err


@pytest.mark.parametrize("path", ["`${__dirname}/input.txt`", "__dirname + '/input.txt'"])
def test_javascript_may_join_a_name_to_its_own_folder(knight, path):
    write("a.js", right_source(".js").replace("readFileSync(0", f"readFileSync({path}"))
    assert json.loads(knight("grade", "--json", "--boards", "board.in", "a.js").out)["score"] == 100


def test_the_files_of_a_program_that_always_crashes_are_found(knight):
    write("a.py", "open('input.txt').read()\n1 / 0\nopen('output.txt', 'w')")
    _, out, err = knight("stress", "--max-size", 3, "a.py")
    assert "reads input.txt and writes output.txt" in err
    assert 'File "a.py", line 2' in section(out, "The end of its standard error")


def test_a_program_gets_the_file_that_it_misses_even_if_it_reads_the_streams_too(knight):
    write("a.py", "import sys\nsys.stdin.read()\nopen('input.txt').read()\n1 / 0")
    _, out, err = knight("stress", "--json", "--runs", 1, "a.py")
    assert "reads input.txt" in err
    assert "ZeroDivisionError" in json.loads(out)["reason"]


@pytest.mark.parametrize(
    ("slip", "kind", "cause"),
    [
        ("volatile int x = parent[n - 3];", "index -1 out of bounds", "bounds"),
        ("volatile char *p = malloc(4); p[n + 2] = 0;", "heap-buffer-overflow", "bounds"),
        ("volatile int x = 2147483647; x += n;", "signed integer overflow", None),
        ("volatile void *leak = malloc(4); leak = 0;", None, None),
    ],
)
def test_the_sanitizers_catch_what_a_right_answer_hides(knight, monkeypatch, slip, kind, cause):
    monkeypatch.setattr(Survey, "complete", COMPLETE)
    anchor = "    queue[tail++] = parent"
    source = "#include <stdlib.h>\n" + C.replace(anchor, f"    {slip}\n{anchor}")
    line = source.splitlines().index(f"    {slip}") + 1
    _, out, err = knight("stress", "--json", "--runs", 3, "--max-size", 3, write("a.c", source))
    if "no sanitizers" in err:
        pytest.skip("the compiler has no sanitizers")
    result = json.loads(out)
    assert (result["verdict"], result["cause"]) == ("undefined behaviour" if kind else "ok", cause)
    if kind:
        assert result["reason"].startswith(kind)
        assert result["reason"].endswith(f" a.c:{line}")


@pytest.mark.parametrize(
    ("slip", "kind"),
    [
        ("vector<int> a(3); x = a[-1];", "an index out of range"),
        ("vector<int> a(3); a.reserve(9); x = a[3];", "an index out of range"),
        ('string a = "ab"; x = a[5];', "an index out of range"),
        ("queue<int> a; a.pop();", "use of an empty container"),
        ("queue<int> a; x = a.front();", "use of an empty container"),
        ("optional<int> a; x = *a;", "the library's check 'this->_M_is_engaged()' failed"),
    ],
)
def test_a_bad_use_of_a_container_is_reported_with_its_line(knight, slip, kind):
    source = "".join(f"#include <{name}>\n" for name in ("cstdio", "optional", "queue", "string"))
    source += "using namespace std; volatile int x;\nint main() {\n"
    source += f'{slip}\nputs("Impossible"); }}'
    if sys.platform != "linux":
        pytest.skip("needs libstdc++ with sanitizers")
    _, out, err = knight("stress", "--json", "--runs=1", "--max-size=2", write("a.cpp", source))
    if "no sanitizers" in err:
        pytest.skip("the compiler has no sanitizers")
    result = json.loads(out)
    assert (result["verdict"], result["reason"]) == ("undefined behaviour", f"{kind}, at a.cpp:7")


def test_a_programs_own_assertion_is_a_crash(knight):
    source = "#include <cassert>\nint main(int n, char **) { assert(n < 0); }"
    out = knight("stress", "--json", "--runs=1", "--max-size=2", write("a.cpp", source)).out
    assert json.loads(out)["verdict"] == "crash"


@pytest.mark.parametrize("ending", ['puts("Impossible");', "for (;;);"], ids=["ends", "hangs"])
def test_the_line_that_a_sanitizer_names_is_the_next_step(knight, monkeypatch, ending):
    monkeypatch.setattr(Survey, "complete", COMPLETE)
    monkeypatch.setattr(Survey, "until_stuck", Limits(60, 0))
    source = f"#include <stdio.h>\nint x = 2147483647;\nint main() {{ x += 1;\n{ending} }}"
    limit = 0.05 if "for" in ending else 60
    _, out, err = knight("stress", "--max-size", 2, "--timeout", limit, write("a.c", source))
    if "no sanitizers" in err:
        pytest.skip("the compiler has no sanitizers")
    assert section(out, "Next step").startswith("Mend a.c:3, ")
    assert "No cause is certain" not in out
