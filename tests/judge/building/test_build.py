"""`knight stress SOURCE`, with the real compilers. A test is skipped if its compiler is absent."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from boards import ROOT
from programs import posix, section, source_with

from solver.judge.building.languages import LANGUAGES, language_of

SOLUTIONS = ROOT / "tests/solutions"
C = (SOLUTIONS / "right.c").read_text()


def write(name, text, encoding="utf-8"):
    language = language_of(name)
    if not any(map(shutil.which, language.tools)):
        pytest.skip(f"needs {language.install}")
    Path(name).write_bytes(text.encode(encoding))
    return name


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
    code, out, err = knight("stress", "--runs", 8, "--", name)
    assert (code, out[:15]) == (0, "Passed 8 boards"), out + err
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


def test_a_later_dialect_is_tried(knight):
    source = f"#if __cplusplus <= 201703L\n#error old\n#endif\n{C}"
    code, _, err = knight("stress", "--runs", 1, write("a.cpp", source))
    if sys.platform == "win32" and code:
        pytest.skip("this compiler predates C++20")
    assert (code, "-std=gnu++2a" in err) == (0, True)


@posix
def test_an_executable_script_is_a_command(knight):
    Path("a.py").write_text("#!/bin/sh\necho Impossible\n")
    assert knight("stress", "--runs", 2, "./a.py").code == 2
    Path("a.py").chmod(0o755)
    code, _, err = knight("stress", "--runs", 2, "./a.py")
    assert (code, err) == (0, "")


@pytest.mark.parametrize(
    ("prelude", "told"),
    [
        ("i, o = open('H.in'), open('H.out', 'w')", "reads H.in and writes H.out"),
        ("T = 'task'\ni, o = open(T + '.in'), open(T + '.out', 'w')", "reads task.in and writes"),
        ("i, o = open('./INPUT.TXT'), sys.stdout", "reads INPUT.TXT and writes standard output"),
        ("i, o = sys.stdin, open('output.txt', 'w')", "reads standard input and writes output.txt"),
        ("i, o = sys.stdin, sys.stdout  # 'input.txt', 'output.txt'", "uses the standard streams"),
    ],
)
@pytest.mark.parametrize(("bug", "code"), [("plain", 0), ("lower-case", 1)])
def test_its_files_are_found(knight, monkeypatch, prelude, told, bug, code):
    monkeypatch.setattr("solver.judge.survey.Survey.complete", lambda *_: None)
    write("a.py", f"import sys\n{prelude}\nsys.stdin, sys.stdout = i, o\n{source_with(bug)}")
    result = knight("stress", "--runs", 3, "a.py")
    assert (result.code, told in result.err, "--files" in result.out) == (code, True, False)
    assert sorted(os.listdir()) == ["a.py", "board.in"]


def test_the_files_of_a_program_that_always_crashes_are_found(knight):
    write("a.py", "open('input.txt').read()\n1 / 0\nopen('output.txt', 'w')")
    _, out, err = knight("stress", "--max-size", 3, "a.py")
    assert "reads input.txt and writes output.txt" in err
    assert 'File "a.py", line 2' in section(out, "The end of its standard error")


@pytest.mark.parametrize(
    ("slip", "kind", "cause"),
    [
        ("volatile int x = parent[n - 3];", "index -1 out of bounds", "bounds"),
        ("volatile char *p = malloc(4); p[n + 2] = 0;", "heap-buffer-overflow", "bounds"),
        ("volatile int x = 2147483647; x += n;", "signed integer overflow", None),
        ("volatile void *leak = malloc(4); leak = 0;", None, None),
    ],
)
def test_the_sanitizers_catch_what_a_right_answer_hides(knight, slip, kind, cause):
    anchor = "    queue[tail++] = parent"
    source = "#include <stdlib.h>\n" + C.replace(anchor, f"    {slip}\n{anchor}")
    line = source.splitlines().index(f"    {slip}") + 1
    _, out, err = knight("stress", "--json", "--runs", 3, "--max-size", 3, write("a.c", source))
    if "no sanitizers" in err:
        pytest.skip("the compiler has no sanitizers")
    result = json.loads(out)
    assert (result["verdict"], result["cause"]) == ("undefined behaviour" if kind else "ok", cause)
    assert not kind or (result["reason"].startswith(kind), result["reason"].split()[-1]) == (
        True,
        f"a.c:{line}",
    )
