"""A program is run as its student ran it, whatever the teacher's shell and compilers are."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from programs import write

pytestmark = pytest.mark.usefixtures("no_survey")
IN_AN_OLD_CODE_PAGE = {
    "a.py": "ч, э = 'ч', 'э'\nif ч != э: print(NO)",
    "a.js": "let ч = 'ч', э = 'э'; if (ч != э) console.log(NO)",
    "a.java": "class A { public static void main(String[] a) { char ч = 'ч', э = 'э';"
    " if (ч != э) System.out.println(NO); } }",
    "a.cs": "class A { static void Main() { char ч = 'ч', э = 'э';"
    " if (ч != э) System.Console.WriteLine(NO); } }",
    "a.cpp": '#include <cstdio>\nchar ч[3] = "чэ", э[3] = "эч"; wchar_t w[] = L"чэ";\n'
    "int main() { if (*ч == 'ч' && *ч != *э) puts(NO); }",
    "a.pas": "var ч, э: char; begin ч := 'ч'; э := 'э';"
    " if (ч <> э) and (length('чэ') = 2) then writeln('Impossible') end.",
    "a.go": 'package main\nimport "fmt"\n'
    "func main() { var ч, э byte = 'ч', 'э'; if ч != э { fmt.Println(NO) } }",
}
FOR_AN_OLDER_GCC = [
    {"a.c": "say() { puts(NO); }\nmain() { for (int i = 0; i < abs(1); i++) say(); }"},
    {"a.c": "int f() { return; }\nint main() { int *p = 1; for (int i = 0; !i++;) puts(NO); }"},
    {
        "a.c": '#include "b.h"\nint main() { say(); }',
        "b.h": "int shared; void say(void);",
        "b.c": '#include "b.h"\nvoid say(void) { puts(NO); }',
    },
    {"a.cpp": "#include <cstdio>\nstd::uint8_t n;\nint main() { puts(NO); }"},
]


@pytest.fixture
def check_passes(knight):
    def check(project, encoding="utf-8"):
        texts = {name: text.replace("NO", '"Impossible"') for name, text in project.items()}
        main, *_ = [write(name, text, encoding) for name, text in texts.items()]
        code, out, err = knight("stress", "--runs", 1, main)
        assert code == 0, out + err

    return check


@pytest.mark.parametrize("name", IN_AN_OLD_CODE_PAGE)
def test_names_and_strings_in_an_old_code_page_stay_different(check_passes, name):
    check_passes({name: IN_AN_OLD_CODE_PAGE[name]}, "cp1251")


def test_utf_8_is_left_as_it_is(check_passes):
    check_passes({"a.py": "if ord('ч') == 0x447: print(NO)"})


def test_python_orders_a_set_in_the_same_way_on_every_run(check_passes):
    seeded = os.environ | {"PYTHONHASHSEED": "0"}
    number = subprocess.check_output([sys.executable, "-c", "print(hash('knight'))"], env=seeded)
    check_passes({"a.py": f"if hash('knight') == {int(number)}: print(NO)"})


@pytest.mark.parametrize(
    ("system", "locale"), [("linux", "C.UTF-8"), ("darwin", "en_US.UTF-8"), ("win32", None)]
)
def test_the_locale_is_fixed_or_on_windows_absent(check_passes, monkeypatch, system, locale):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr("solver.judge.running.environment.sys", SimpleNamespace(platform=system))
    check_passes({"a.py": f"import os\nif os.getenv('LC_ALL') == {locale!r}: print(NO)"})


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.cpp", "struct P { int a, b; };\nint main() { size_t i = 0; P p{0, i}; puts(NO); }"),
        ("a.c", "int f() { return; }\nint main() { for (int i = 0; !i++;) puts(NO); }"),
    ],
)
def test_clang_builds_what_gcc_only_warns_of(knight, monkeypatch, name, source):
    variable, tool = ("CC", "clang") if name == "a.c" else ("CXX", "clang++")
    if not shutil.which(tool):
        pytest.skip("needs clang")
    monkeypatch.setenv(variable, tool)
    write(name, "#include <stdio.h>\n" + source.replace("NO", '"Impossible"'))
    code, _, err = knight("stress", "--runs", 1, name)
    assert code == 0
    assert f"with {tool} " in err


@pytest.mark.parametrize(
    ("body", "edition"),
    [("let gen = 1; if gen > 0", 2021), ("if let Some(n) = Some(1) && n > 0", 2024)],
)
def test_rusts_editions_are_tried_in_turn(knight, body, edition):
    write("a.rs", f'fn main() {{ {body} {{ println!("Impossible"); }} }}')
    code, _, err = knight("stress", "--runs", 1, "a.rs")
    if "a newer Rust" in err:
        pytest.skip("this compiler predates chains of let")
    assert code == 0
    assert f"--edition={edition};" in err


@pytest.mark.parametrize("project", FOR_AN_OLDER_GCC)
def test_what_an_older_gcc_builds_is_built(check_passes, project):
    check_passes(project)


def test_c_sharp_may_name_a_culture(check_passes):
    body = 'new System.Globalization.CultureInfo("en-US"); System.Console.Write(NO);'
    check_passes({"a.cs": f"class A {{ static void Main() {{ {body} }} }}"})


def test_java_finds_a_library_on_the_classpath(check_passes, monkeypatch):
    library = write("lib/W.java", 'public class W { public static String no = "Impossible"; }')
    subprocess.run(["javac", library], check=True)
    Path(library).unlink()
    monkeypatch.setenv("CLASSPATH", os.path.abspath("lib"))
    body = "System.out.println(W.no);"
    check_passes({"a.java": f"class A {{ public static void main(String[] a) {{ {body} }} }}"})


def test_a_source_file_has_fixed_settings_and_a_command_has_the_shells(knight, monkeypatch):
    settings = ["TERM", "LANG", "LC_NUMERIC", "PYTHONOPTIMIZE", "PYTHONSAFEPATH", "NODE_OPTIONS"]
    settings += ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "DOTNET_TieredPGO", "FORCE_COLOR"]
    places = ["PYTHONPATH", "CLASSPATH", "NODE_PATH", "CPATH", "DOTNET_ROOT", "JAVA_HOME", "CC"]
    for name in settings + places:
        monkeypatch.setenv(name, "1")
    write("a.py", f"import os\nexit(' '.join(filter(os.getenv, {settings + places})))")
    assert f"  {' '.join(places)}\n" in knight("stress", "--no-sandbox", "--runs=1", "a.py").out
    everything = " ".join(settings + places)[:200]
    assert everything in knight("stress", "--runs", 1, "--", sys.executable, "a.py").out


@pytest.mark.parametrize(("size", "mode", "code"), [(2, "fpc", 0), (4, "delphi", 0), (3, "fpc", 1)])
def test_pascal_gets_the_first_mode_that_does_best(knight, size, mode, code):
    write("a.pas", f"begin if sizeof(integer) = {size} then writeln('Impossible') end.")
    result = knight("stress", "--runs", 2, "a.pas")
    assert f"-M{mode};" in result.err
    assert result.code == code
