"""The sandbox is named when something fails in it and there is a sign of it, and only then."""

import json
from pathlib import Path
from unittest.mock import patch

import pytest
import zoo
from boards import SAMPLE_TEXT
from classes import RIGHT, save
from hypothesis import given
from hypothesis import strategies as st
from programs import CONFINED, section, write

from solver.judge.building.blame import _might_open_outside
from solver.judge.diagnose.evidence import Cause

pytestmark = [
    pytest.mark.skipif(not CONFINED, reason="this system has no sandbox"),
    pytest.mark.usefixtures("no_survey"),
]
NAMED = "the sandbox may be the cause, but read the program before you use --no-sandbox"
# It runs a statement and prints the denial, whose path is not in its text.
DENIED = """import os, sys
try: open(os.path.join(os.sep, 'proc', str(os.getppid()), 'environ'))
except OSError as error: {}"""


@pytest.fixture
def is_named(knight, marked):
    """Whether a failing program's row names the sandbox. `stress` must agree, in both forms."""

    def is_named(source, *flags, name="a.py"):
        row = marked(source, *flags, name=name)
        assert row["score"] != 100
        stress = "stress", *flags, "--boards", "none.in", f"class/{name}"
        _, out, err = knight(*stress)
        texts = [row["reason" if row["score"] is None else "review"], out + err]
        texts += [json.loads(knight(*stress, "--json").out)["reason"]]
        [answer] = {NAMED in " ".join(text.split()) for text in texts}
        assert answer or "sandbox" not in f"{row['reason']}{row['review']}"
        return answer

    return is_named


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", DENIED.format("raise")),
        ("a.py", DENIED.format("print(error)")),
        ("a.py", DENIED.format("print(error, file=sys.stderr); print('@.\\n.@')")),
        ("a.py", DENIED.format("print(error); open('output.txt', 'w').write('@.\\n.@')")),
        ("a.py", "input()\nLOG = '/tmp/knight.log'"),
        ("a.py", "input()\nLOG = f'/tmp/{1}'"),
        ("a.py", "input()\nCOMMAND = 'sort >/var/log'"),
        ("a.py", "open('/home/input.txt')"),
        ("a.py", "import sys\nsys.path.append('/home/lib')\nimport course"),
        ("a.js", "require('/home/course.js')"),
        ("a.c", 'char *log_name = "/tmp/%d.log"; int main() { getchar(); }'),
        ("a.c", '#include "/home/course.h"'),
        ("a.py", "input()\nPLACES = '/content/drive', '/dev/null', '/tmp'"),
        ("a.py", "input()\nfrom multiprocessing import Pool"),
        ("a.py", "input()\nfrom concurrent.futures import ProcessPoolExecutor"),
        ("a.c", '#include <stdio.h>\nint main() { puts(tmpfile() ? "Impossible" : ""); }'),
        ("a.cpp", "#include <cstdio>\nint main() { char name[99]; std::tmpnam(name); }"),
        ("a.pas", "{$I /home/course.inc} begin end."),
        ("a.py", "input()\nLOG = '/tmp/no/such/log'"),
        ("a.py", "input()\nLOG = '/var/tmp/no/such/log'"),
        ("a.py", "input()\nLOG = '/usr/lib/my log.txt'"),
        ("a.py", "input()\nLOG = f'/home/{1}/log'"),
        ("a.py", "input()\nCOMMAND = '/no/such/tool /tmp/log'"),
        ("a.py", "input()\nFOLDER = '/home'"),
        ("a.py", "input()\nPLACE = '/home/no such/input.txt'"),
    ],
)
def test_either_sign_names_it(is_named, name, source):
    assert is_named(source, name=name)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "1 / 0"),
        ("a.py", "import numppy"),
        ("a.py", "open('../input.txt')"),
        ("a.py", "#!/usr/bin/env python3\n# Was: open('/tmp/log')\nopen('/dev/stdin')"),
        ("a.py", "'https://example.com/a/b, C:/a, ~/a, ./a, and/or, 1 /2'\nprint('/n', end='/')"),
        ("a.py", "def tmpfile(): pass\ntmpfile()"),
        ("a.py", "input()\nPLACE = '/content/drive/tmp'  # multiprocessing"),
        ("a.py", "print(input(), 'multiprocessing')"),
        ("a.py", "open('/no/such/input.txt')"),
        ("a.py", "open('/home/no-such/input.txt')"),
        ("a.py", "input()\nPLACES = '/home/no@such/', '/tmpx/log', '/log.txt', '/dev/shm/log'"),
        ("a.py", "input()\nCOMMAND = 'cat /home/no+such/log'"),
        ("a.py", "LOG = '/tmp/log'\nno good"),
        ("a.c", 'char *log_name = "/tmp/"; no good'),
        ("a.c", '#include "/no/such.h"'),
        ("a.cpp", '#pragma comment(linker, "/STACK:16777216")\nint main() {}'),
        ("a.c", "#include <no_such.h>"),
        ("a.c", 'int main() {\nputs("error: Permission denied")\nreturn EACCES; }'),
        ("a.cpp", '#include <fstream>\nint main() { std::ofstream tmpfile("a"); } // tmpnam(0)'),
    ],
)
def test_with_no_sign_it_is_not_named(is_named, name, source):
    assert not is_named(source, name=name)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "import sys\nsys.path.append('/home/no/such/lib')\nimport course"),
        ("a.js", "require('/home/no/such/course.js')"),
        ("a.c", '#include "/home/no/such.h"'),
        ("a.pas", "{$I /home/no/such.inc} begin end."),
    ],
)
def test_a_name_missing_from_an_absent_folder_still_gives_no_score(is_named, marked, name, source):
    row = marked(source, name=name)
    assert (row["score"], row["reason"].startswith("it needs")) == (None, True)
    assert not is_named(source, name=name)


names = st.text("ab1_.@+-", min_size=1)
below = st.lists(names).map("/".join)


@given(names, below)
def test_only_the_first_folder_or_the_home_must_exist(name, rest):
    here = {Path(folder) for folder in ("/var", "/dev", "/home", f"/home/a{name}")}
    with patch("os.path.isdir", lambda folder: Path(folder) in here):
        for start in ("/var", "/var/home/b", f"/home/a{name}"):
            assert _might_open_outside(f"{start}/{rest}")
        for start in ("/dev", f"/vary{name}", f"/home/b{name}"):
            assert not _might_open_outside(f"{start}/{rest}")


@pytest.mark.parametrize(
    "work",
    [
        "os.makedirs('/var/log/no/such/folder')",
        "subprocess.run('/usr/bin/ls ../..', shell=True, check=True, capture_output=True)",
    ],
)
def test_a_right_program_that_hides_a_denial_gets_a_review(knight, work):
    hider = f"import os, subprocess\ntry: {work}\nexcept Exception: input(); print('Impossible')"
    write("a.py", f"{hider}\nelse: exec({RIGHT!r})")
    row = json.loads(knight("grade", "--json", "--boards", "board.in", "a.py").out)
    assert (row["score"], "a.py names '/" in row["review"]) == (0, True)


def test_outside_it_no_sign_names_it(is_named):
    assert not is_named("input()\nexit('/tmp/log: Permission denied')", "--no-sandbox")


def test_outside_it_a_printed_denial_does_not_excuse_a_file_elsewhere(marked):
    source = "print('Permission denied')\nopen('/no/such/input.txt')"
    assert marked(source)["score"] == 0
    row = marked(source, "--no-sandbox")
    assert (row["score"], row["reason"].startswith("it never reads its input")) == (None, True)


@pytest.mark.parametrize("cause", sorted({cause for _, cause in zoo.WRONG.values() if cause}))
def test_five_causes_outweigh_the_text_and_only_in_stress(knight, marked, monkeypatch, cause):
    def is_named_by_stress(source):
        assert NAMED in marked(source)["review"]
        report = knight("stress", "--json", "--boards", "none.in", "class/a.py").out
        return NAMED in json.loads(report)["reason"]

    monkeypatch.setattr("solver.judge.stress.diagnose", lambda *_: Cause(cause, ""))
    monkeypatch.setattr("solver.judge.grading.grade.diagnose", lambda *_: Cause(cause, ""))
    outweighs = cause in ("missing-move", "ignores-cuts", "cannot-jump", "not-shortest", "format")
    assert is_named_by_stress("input()\nLOG = '/tmp/knight.log'") != outweighs
    assert is_named_by_stress(DENIED.format("print(error)"))


def test_a_sign_needs_no_review_if_nothing_failed(marked):
    row = marked(DENIED.format("print(error, '/tmp/log', file=sys.stderr); print('Impossible')"))
    assert (row["score"], row["review"]) == (100, None)


def test_every_failure_that_cost_points_is_looked_at(knight):
    save({"tests/a.in": SAMPLE_TEXT, "tests/b.in": "3 @#. ... .#@", "tests/c.in": "2 @. .@"})
    write("a.py", DENIED.format("print(error if input() == '3' else 'Impossible')"))
    row = json.loads(knight("grade", "--json", "--boards", "tests", "a.py").out)
    assert (row["score"], row["verdict"], row["board"]) == (33, "wrong answer", SAMPLE_TEXT)
    assert row["review"] == f"a.py reported a denial, so {NAMED}"


def test_a_path_in_another_of_its_files_is_a_sign_but_no_proof(knight):
    save({"class/ann/a.py": "import b\ninput()", "class/ann/b.py": "LOG = '/tmp/a.log'"})
    row = json.loads(knight("grade", "--students", "--json", "--boards", "board.in", "class").out)
    assert row["review"].endswith(f"; a.py names '/tmp/a.log', so {NAMED}")


def test_a_denial_keeps_a_judges_mark_and_is_never_replayed_outside(knight, marked, folder):
    row = marked(f"open({str(folder / 'output.log')!r}, 'w')\ninput()\nprint('Impossible')")
    assert (row["score"], NAMED in row["review"]) == (0, True)
    report = knight("stress", "--runs=1", "class/a.py").out
    assert "--no-sandbox" not in section(report, "Replay")
    assert section(report, "Next step").startswith("Rule out the sandbox")
    assert not Path("output.log").exists()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", '#include <stdio.h>\nint main() { if (!fopen("LOG", "w")) perror(""); return 1; }'),
        (
            "a.java",
            "class A { public static void main(String[] a) throws Exception {"
            ' java.nio.file.Files.createFile(java.nio.file.Path.of("LOG")); } }',
        ),
        ("a.pas", "var f: text; begin assign(f, 'LOG'); rewrite(f) end."),
        ("a.pas", "uses sysutils; var f: text; begin assign(f, 'LOG'); rewrite(f) end."),
        ("a.cs", 'class A { static void Main() { System.IO.File.Create("LOG"); } }'),
        (
            "a.cs",
            'class A { static void Main() { try { System.IO.File.Create("LOG"); }'
            " catch (System.Exception e) { System.Console.Write(e.Message); } } }",
        ),
        ("a.go", 'package main\nimport "os"\nfunc main() { _, e := os.Create("LOG"); panic(e) }'),
        ("a.rs", 'fn main() { std::fs::File::create("LOG").unwrap(); }'),
        ("a.js", "require('fs').writeFileSync('LOG', '')"),
    ],
)
def test_a_denial_is_known_in_every_language(marked, folder, name, source):
    row = marked(source.replace("LOG", str(folder / "log")), name=name)
    assert (row["score"], Path("log").exists()) == (0, False)
    assert "reported a denial" in row["review"]


def test_a_module_outside_is_not_taken_for_an_input(marked, folder):
    save({"home/course.py": "NO = 'Impossible'"})
    source = f"import sys\nsys.path.append({str(folder / 'home')!r})\nimport course\n"
    source += "input()\nprint(course.NO)"
    row = marked(source)
    assert (row["score"], row["reason"].startswith("it needs 'course'")) == (None, True)
    assert marked(source, "--no-sandbox")["score"] == 100


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", '#include "HOME/course.h"\nint main() { puts(NO); }'),
        ("a.c", "#include <course.h>\nint main() { puts(NO); }"),
        ("a.c", '#include <fenv.h>\nint main() { puts("Impossible"); }'),
        ("a.rs", 'fn main() { print!("{}", include_str!("HOME/no.rs")); }'),
    ],
    ids=["absolute", "by $CC", "by $CC, where another compiler would do", "Rust"],
)
def test_a_build_that_is_denied_a_file_gives_no_score(marked, folder, monkeypatch, name, source):
    save({"home/course.h": '#define NO "Impossible"', "home/fenv.h": ""})
    save({"home/no.rs": "Impossible"})
    monkeypatch.setenv("CC", f"gcc -I{folder}/home")
    source = source.replace("HOME", str(folder / "home"))
    row = marked(source, name=name)
    assert (row["score"], NAMED in row["reason"]) == (None, True)
    assert row["reason"].startswith("the build was denied a file")
    assert marked(source, "--no-sandbox", name=name)["score"] == 100
