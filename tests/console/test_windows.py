"""Faults that show only on Windows. `.ci/windows` runs those that need the real thing."""

import os
import subprocess
import time
from pathlib import Path

import pytest
from boards import SAMPLE_ANSWER, SAMPLE_TEXT, SPLIT
from programs import KNIGHT, PYTHON, section, source_with, windows

import cli
from solver.console.shell import powershell_line, powershell_word, start_failure
from solver.judge.running.trial import _ending


def real_knight(*args):
    """click expands arguments only where it reads them from sys.argv itself."""
    command = [*KNIGHT, *args]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout


def test_the_users_own_output_file_is_safe_in_any_case(knight):
    files = "import sys\nsys.stdin, sys.stdout = open(sys.argv[1]), open(sys.argv[2], 'w')\n"
    Path("f.py").write_text(files + source_with("plain"))
    for name in ("input.txt", "output.txt"):
        Path(name).write_text(SAMPLE_TEXT)
    command = [*PYTHON, "f.py", "input.txt", "output.txt"]
    knight(
        "stress", "--runs=2", "--max-size=2", "--files", "INPUT.TXT", "OUTPUT.TXT", "--", *command
    )
    assert Path("output.txt").read_text() == SAMPLE_TEXT


@pytest.mark.usefixtures("folder")
def test_a_programs_words_are_not_expanded():
    program = [*PYTHON, "-c", "import sys; print(*sys.argv[1:])", "*", "~", "%OS%"]
    report = real_knight("stress", "--max-size=2", "--", *program)
    assert section(report, "The program's output") == "* ~ %OS%\n"


@pytest.mark.usefixtures("folder")
def test_a_files_own_name_wins_over_a_pattern():
    Path("b[1].in").write_text(SAMPLE_TEXT)
    Path("b1.in").write_text(str(SPLIT))
    assert real_knight("b[1].in") == SAMPLE_ANSWER


@windows
def test_patterns_in_file_names_are_expanded(knight):
    Path("other.in").write_text(str(SPLIT))
    assert knight("*.in").out.count("==>") == 2
    assert knight("explain", "b*.in").code == 0
    assert "stands for 2 files" in knight("explain", "*.in").err


@pytest.mark.parametrize(
    ("word", "quoted"),
    [(".\\a.exe", ".\\a.exe"), ("it's $x", "'it''s $x'"), ("a\nb", "('a'+[char]10+'b')")],
)
def test_quoting_for_powershell(word, quoted):
    assert powershell_word(word) == quoted


def test_powershell_calls_a_quoted_program():
    assert powershell_line(["C:\\My Files\\knight", "-h"]) == "& 'C:\\My Files\\knight' -h"
    assert powershell_line(["knight", "a b"]) == "knight 'a b'"


def test_no_example_in_the_help_redirects():
    commands = [cli.main, *cli.main.commands.values()]
    assert [command.name for command in commands if {"<", ">"} & set(command.epilog)] == []


@windows
def test_a_program_is_looked_for_on_the_path_first(knight, folder, monkeypatch):
    Path("bin").mkdir()
    Path("bin/python.bat").write_text("@echo Impossible\n")
    monkeypatch.setenv("PATH", f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert knight("stress", "--runs=1", "--", "python", "-c", "pass").code == 0


def test_advice_for_a_program_that_cannot_start():
    advice = start_failure("python3", FileNotFoundError(2, "missing")).partition(";")[2]
    assert "knight stress solution.py" in advice
    assert "python3" not in advice
    assert "%1" not in start_failure("a", OSError(8, "%1 is not a valid Win32 application"))


def test_a_crash_is_named():
    assert _ending(3221225725) == "a stack overflow (exit status 0xC00000FD)"


@windows
def test_standard_error_is_in_the_locales_code_page(knight):
    program = "import os; os.write(2, '\\xa7 1'.encode('mbcs')); os._exit(1)"
    report = knight("stress", "--max-size=2", "--", *PYTHON, "-c", program).out
    assert section(report, "The end of its standard error") == "\xa7 1\n"


def test_a_child_ends_with_the_program_that_started_it(knight):
    child = "import time; time.sleep(1); open('survived', 'w')"
    start = f"subprocess.Popen([sys.executable, '-c', {child!r}])"
    program = f"import subprocess, sys; {start}; print('Impossible')"
    assert knight("stress", "--runs=1", "--", *PYTHON, "-c", program).code == 0
    time.sleep(2)
    assert not Path("survived").exists()
