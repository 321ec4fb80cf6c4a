"""A main file gets what it reaches from the files beside it, and nothing else."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from classes import inside, save
from programs import FLAG, KNIGHT, write

from solver.judge.building.neighbours import lone_source, neighbours
from solver.judge.building.project import Project

pytestmark = pytest.mark.usefixtures("no_survey")
TRAP = "this is not even a program"
# The main file first, then those that it needs, then one that it must leave alone.
PROJECTS = {
    "python": {
        "main.py": "import heapq\nfrom solution import answer\nprint(answer())",
        "solution.py": "def answer():\n    from words import no\n    return no.WORD",
        "words/no.py": "from . import parts\nWORD = parts.A + 'possible'",
        "words/parts.py": "A = 'Im'",
        "heapq.py": TRAP,
    },
    "python that hides a library": {
        "main.py": "from queue import WORD\nprint(WORD)",
        "queue.py": "WORD = 'Impossible'",
        "other.py": TRAP,
    },
    "python that hides a library, and a crash that does not say so": {
        "main.py": "import queue, words\nqueue.Queue().push(words.NO)",
        "words.py": "NO = 'Impossible'",
        "queue.py": "class Queue:\n    push = print",
        "other.py": TRAP,
    },
    "python that has our package's name": {
        "main.py": "from solver import solve\nprint(solve(2))",
        "solver.py": "def solve(size): return 'Impossible'",
        "other.py": TRAP,
    },
    "python that our module would serve": {
        "main.py": "import cli\nprint(getattr(cli, 'WORD', 'ours'))",
        "cli.py": "WORD = 'Impossible'",
        "other.py": TRAP,
    },
    "python whose folder has an installed package's name": {
        "main.py": "from networkx.mine import WORD\nprint(WORD)",
        "networkx/mine.py": "WORD = 'Impossible'",
        "other.py": TRAP,
    },
    "javascript": {
        "main.js": "console.log(require('./lib/word'))",
        "lib/word.js": "module.exports = 'Impossible'",
        "word.js": TRAP,
    },
    "javascript, where ./ means beside the file": {
        "main.js": "try { require('./debug') } catch {}\nconsole.log(require('./word'))",
        "word.js": "module.exports = 'Impossible'",
        "lib/debug.js": TRAP,
    },
    "c": {
        "src/main.c": '#include "Say.h"\nint main() { say(); }',
        "include/say.h": "void say(void);",
        "src/say.c": "#include <stdio.h>\nextern char word[];\nvoid say(void) { puts(word); }",
        "src/data.c": 'char word[] = "Impossible";',
        "src/old.c": "void say(void) {}\nint main() {}",
    },
    "c++": {
        "main.cpp": '#include "a.h"\nint main() { A(1).say(); }',
        "a.h": "struct A { int n; A(int); void say() const; };",
        "b.cpp": '#include <cstdio>\n#include "a.h"\nA::A(int m) : n(m) {}\n'
        'void A::say() const { puts("Impossible"); }',
        "c.cpp": TRAP,
    },
    "c++ with one name in two classes": {
        "main.cpp": '#include "k.h"\nint main() { A().say(); B().say(); }',
        "k.h": "#include <cstdio>\nstruct A { int say(); }; struct B { int say(); };",
        "first.cpp": '#include "k.h"\nint A::say() { return printf("Im"); }',
        "second.cpp": '#include "k.h"\nint B::say() { return printf("possible"); }',
        "c.cpp": '#include "k.h"\nvoid f() { if (A().say()) { B(); } }',
    },
    "c++ with a definition inside a namespace": {
        "main.cpp": "#include <cstdio>\nnamespace w { extern char no[]; }\n"
        "int main() { puts(w::no); }",
        "text.cpp": 'namespace w {\n    char no[] = "Impossible";\n}',
        "c.cpp": TRAP,
    },
    "c with a function that the library has too": {
        "main.c": '#include "io.h"\nint main() { sync(); }',
        "io.h": "void sync(void);",
        "io.c": 'int puts(const char *);\nvoid sync(void) { puts("Impossible"); }',
        "other.c": TRAP,
    },
    "java with a class that the library has too": {
        "Main.java": "import java.util.*; class Main {"
        " public static void main(String[] a) { System.out.println(new Queue().word); } }",
        "Queue.java": 'class Queue { String word = "Impossible"; }',
        "old/Queue.java": "class Queue {}",
    },
    "c# with a class that the library has too": {
        "P.cs": "using System.IO;\n"
        "class P { static void Main() { System.Console.Write(Path.No); } }",
        "Types.cs": 'class Path { public const string No = "Impossible"; }',
        "Unused.cs": TRAP,
    },
    "java": {
        "app/Main.java": "package app; import words.Word; public class Main {"
        " public static void main(String[] a) { System.out.println(Word.NO + Extra.END); } }",
        "words/Word.java": 'package words; public class Word { public static String NO = "Im"; }',
        "app/Others.java": 'package app; class Extra { static String END = "possible"; }',
        "app/Unused.java": TRAP,
    },
    "c#": {
        "Program.cs": "class P { static void Main() { System.Console.WriteLine(Word.No); } }",
        "Models/Word.cs": 'class Word { public static string No = "Impossible"; }',
        "Unused.cs": TRAP,
    },
}


def saved(project):
    return [str(Path(write(f"work/{name}", text))) for name, text in project.items()]


@pytest.mark.parametrize("name", PROJECTS)
def test_a_program_is_built_with_what_it_reaches(knight, name):
    main, *needed, unneeded = saved(PROJECTS[name])
    before = sorted(Path().rglob("*"))
    code, out, err = knight("stress", "--runs", 1, main)
    assert code == 0, out + err
    assert "a judge takes one file" in err
    assert [file for file in [*needed, unneeded] if file.lower() in err.lower()] == needed
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize("name", ["python", "python that our module would serve", "c"])
def test_without_the_flag_a_file_that_needs_another_is_not_marked(knight, name):
    code, out, _ = knight("grade", "--json", saved(PROJECTS[name])[0])
    assert code == 2
    assert json.loads(out)["score"] is None
    assert "--students" in out


@pytest.mark.parametrize(
    "project",
    [
        {  # Only the whole folder builds: nothing in the text of words.c has the missing name.
            "main.c": "#include <stdio.h>\nextern char no_way[];\nint main() { puts(no_way); }",
            "words.c": '#define NO(x) char no_##x[]\nNO(way) = "Impossible";',
            "draft.c": "int main() {}",
        },
        {  # It builds without its own class too, and then prints something else.
            "Main.java": "import java.util.*; class Main {"
            " public static void main(String[] a) { System.out.println(new Stack()); } }",
            "Stack.java": 'class Stack { public String toString() { return "Impossible"; } }',
        },
        {  # It builds with the library's sync too.
            "main.c": "void sync(void);\nint main() { sync(); }",
            "output.c": 'int puts(const char *);\nvoid sync(void) { puts("Impossible"); }',
        },
    ],
    ids=["c", "java", "c's library"],
)
def test_a_students_folder_is_built_as_in_an_ide(knight, project):
    saved(inside("a", project))
    write("none.in", "2 @. .@")
    row = json.loads(knight("grade", "--students", "--json", "--boards", "none.in", "work").out)
    assert (row["score"], row["review"]) == (100, None)


@pytest.mark.parametrize(("own", "score"), [({"a/solver.py": ""}, 0), ({}, None)])
def test_a_name_that_a_students_own_solver_lacks_is_their_fault(knight, own, score):
    saved({"a/main.py": "from solver import bfs\ninput()", **own})
    assert json.loads(knight("grade", "--students", "--json", "work").out)["score"] == score


def test_the_nearest_file_that_defines_a_name_is_linked(knight):
    say = 'int puts(const char *);\nvoid say(void) {{ puts("{}"); }}'.format
    project = {"a.c": "void say(void);\nint main() { say(); }", "near.c": say("Impossible")}
    main, *_ = saved(project | {"a/far.c": say("old"), "z/far.c": say("old")})
    assert knight("stress", "--runs", 1, main).code == 0


@pytest.mark.parametrize(("names", "is_found"), [(4999, True), (5000, False)])
def test_no_folder_is_opened_after_5000_names(folder, names, is_found):
    main, inner = saved({"a.py": "", "inner/b.py": ""})
    for number in range(names - 2):
        Path("work", str(number)).touch()
    assert (inner in [source.name for source in neighbours(main)]) == is_found


@pytest.mark.parametrize(("also", "is_found"), [("CMakeLists.txt", True), ("notes.txt", False)])
def test_a_folder_that_cmake_ran_in_may_still_be_the_students(folder, also, is_found):
    files = ["a.py", "inner/b.py", "inner/CMakeCache.txt", f"inner/{also}"]
    main, inner, *_ = saved(dict.fromkeys(files, ""))
    assert (inner in [source.name for source in neighbours(main)]) == is_found


def test_a_file_that_does_without_its_neighbour_stands_alone(knight):
    source = "try: import debug\nexcept ImportError: print('Impossible')"
    main, _ = saved({"a.py": source, "debug.py": ""})
    code, _, err = knight("stress", "--runs", 1, main)
    assert code == 0
    assert "beside" not in err


def test_a_name_that_another_program_has_is_still_undeclared(knight):
    program = "void solve() {}\nint main() {}"
    main, _ = saved({"a.c": "void solve(); int main() { solve(); }", "b.c": program})
    row = json.loads(knight("grade", "--json", main).out)
    assert row["score"] == 0
    assert "solve" in row["reason"]


def test_in_other_languages_a_file_stands_alone(knight):
    project = {"a.go": "package main\nfunc main() { say() }", "b.go": "package main\nfunc say() {}"}
    code, _, err = knight("stress", saved(project)[0])
    assert code == 2
    assert "in Go we build one file" in err


def test_messages_have_the_users_own_names(knight):
    main, helper = saved({"a.py": "import b", "b.py": "\n1 / 0"})
    assert f'File "{helper}", line 2' in knight("stress", main).out
    main, helper = saved({"a.c": '#include "b.h"', "b.h": "\nno good"})
    assert f"{helper}:2:" in knight("stress", main).err


COURSE = {
    "lib/course.py": "from tools import words\nNO = words.NO",
    "lib/tools/words.py": "NO = 'Impossible'",
}


def mark_beside_the_course(path, ending=""):
    """In a new process, since our own Python reads its path only as it starts."""
    save(COURSE | {"uses.py": f"import course\nprint(course.NO)\n{ending}", "none.in": "2 @. .@"})
    command = [*KNIGHT, "grade", *FLAG, "--json", "--boards", "none.in", "uses.py"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True)
    return json.loads(done.stdout)


@pytest.mark.parametrize(("ending", "score"), [("", 100), ("1 / 0", 0)])
def test_a_module_that_python_finds_in_that_very_place_is_not_lacking(folder, ending, score):
    assert mark_beside_the_course(str(folder / "lib"), ending)["score"] == score


def test_nor_is_a_module_that_is_installed_from_that_place(folder, monkeypatch):
    save(COURSE | {"uses.py": "import course"})
    monkeypatch.setattr(sys, "path", [*sys.path, str(folder / "lib")])  # As `pip install -e` does.
    project = Project(lone_source("uses.py"), partial(neighbours, "uses.py"))
    assert project.with_imports(project.first_parts()).others == ()


def test_a_students_own_copy_of_the_teachers_module_counts(knight, folder, monkeypatch):
    own = {"uses.py": "import course\nprint(course.NO)", "lib/course.py": "NO = 'Impossible'"}
    save(inside("work/a", own) | {"lib/course.py": "", "none.in": "2 @. .@"})
    monkeypatch.setenv("PYTHONPATH", str(folder / "lib"))
    row = json.loads(knight("grade", "--students", "--json", "--boards", "none.in", "work").out)
    assert row["score"] == 100


@pytest.mark.parametrize("path", ["lib", "{}/elsewhere"])
def test_it_is_lacking_if_the_path_is_relative_or_has_another_of_that_name(folder, path):
    save({"elsewhere/course.py": "NO = 'Impossible'"})
    row = mark_beside_the_course(path.format(folder))
    assert row["score"] is None
    assert f"it needs {Path('lib/course.py')}" in row["reason"]


@pytest.mark.parametrize(
    ("library", "own", "score", "is_used"),
    [
        ("2 3", "", 100, False),
        ("2", "2 3", 100, True),
        ("", "3", 50, True),
        ("2", "3", 50, False),
        ("", "", 0, False),
    ],
)
def test_a_librarys_namesake_is_used_if_it_mends_a_crash_and_spoils_nothing(
    knight, library, own, score, is_used
):
    main = (
        f"import queue\nsizes = getattr(queue, 'SIZES', {library!r})\n"
        "assert input() in sizes\nprint('Impossible')"
    )
    save({"work/a/main.py": main, "work/a/queue.py": f"SIZES = {own!r}"})
    save({"tests/2.in": "2 @. .@", "tests/3.in": "3 @.. .@. ..."})
    words = ["grade", "--json", "--boards", "tests"]
    assert json.loads(knight(*words, "--students", "work").out)["score"] == score
    alone = json.loads(knight(*words, "work/a/main.py").out)
    assert alone["score"] == (None if is_used else score)
