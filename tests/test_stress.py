import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import zoo
from boards import EXAMPLES, ROOT, SAMPLE_TEXT

import cli
from solver import check_answer, parse_board, read_board
from solver.judge.cases import corner_cases
from solver.judge.commands import posix_word, powershell_word

PYTHON = [sys.executable, "-I", "-S"]
ZOO = [*PYTHON, zoo.__file__]
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt orphans")


@pytest.fixture(autouse=True)
def _little_shrinking(monkeypatch):
    """Only faults that need a large board use all of the time, and they need none here."""
    monkeypatch.setattr("solver.judge.stress.SHRINK_SECONDS", 1)


def section(report, title):
    return re.search(rf"^{title}:\n((?:  .*\n)+)", report, re.MULTILINE)[1].replace("\n  ", "\n")[
        2:
    ]


@pytest.mark.parametrize("name", zoo.WRONG)
def test_every_wrong_solution_fails_on_the_suite_and_on_a_small_board_if_it_can(knight, name):
    kind, shows_small = zoo.WRONG[name]
    limit = ["--timeout", 1] if kind == "Time-out" else []
    code, report, _ = knight("stress", *limit, "--", *ZOO, name)
    board = parse_board(section(report, "Board"))
    assert (code, report.partition(":")[0]) == (1, kind)
    assert "Failed on the corner case" in report
    assert board.size <= 6 or not shows_small
    assert check_answer(board, section(report, "One correct answer")).ok


@pytest.mark.parametrize("name", zoo.RIGHT)
def test_every_right_solution_passes(knight, name):
    code, report, _ = knight("stress", "--runs", 80, "--", *ZOO, name)
    assert code == 0
    assert re.fullmatch(r"Passed 80 boards, up to 50 x 50\. The slowest took [\d.]+ s .*\n", report)


def test_the_right_solutions_break_ties_differently():
    answers = {
        subprocess.check_output([*ZOO, name], input=b"5 @.... ..... ..... ..... ....@")
        for name in zoo.RIGHT
    }
    assert len(answers) == len(zoo.RIGHT) == 3


def test_the_wrong_example_passes_the_samples():
    for file in EXAMPLES.glob("sample*.in"):
        output = subprocess.check_output([*PYTHON, EXAMPLES / "wrong.py"], input=file.read_bytes())
        assert check_answer(read_board(file), output).ok


def test_a_failure_on_a_large_board_is_shrunk_saved_and_replayed(knight):
    program = ["--", *ZOO, "exit-1-if-impossible"]
    Path("large.in").write_text(str(dict(corner_cases(0))["large-two-regions"]))
    code, report, _ = knight("stress", "--boards", ".", "--save", "small.txt", *program)
    assert code == 1
    assert "large.in (50 x 50)" in report
    assert read_board("small.txt") == parse_board(section(report, "Board"))
    assert read_board("small.txt").size == 2
    assert "stress --boards small.txt -- " in section(report, "Replay")
    assert knight("stress", "--boards", "small.txt", *program).code == 1
    assert knight("stress", "--boards", "small.txt", "--", *ZOO, "plain").out.startswith(
        "Passed 1 board,"
    )


def test_shrinking_keeps_to_one_kind_of_failure(knight):
    program = "import sys; sys.exit(1) if int(input()) >= 4 else print('junk')"
    report = knight("stress", "--boards", "board.in", "--", *PYTHON, "-c", program).out
    assert report.startswith("Crash")
    assert parse_board(section(report, "Board")).size == 4


def test_a_failed_save_still_shows_the_board(knight):
    code, report, err = knight("stress", "--save", "no/where", "--", *ZOO, "lower-case")
    assert (code, err) == (2, "knight: no/where: No such file or directory\n")
    assert "--boards - " in section(report, "Replay")


def test_the_default_run_stops_when_its_time_is_up(knight, monkeypatch):
    monkeypatch.setattr(cli, "DEFAULT_SECONDS", 0.2)
    assert "Stopped after a minute" in knight("stress", "--", *ZOO, "plain").out
    assert "Stopped" not in knight("stress", "--runs", 40, "--", *ZOO, "plain").out


@posix
def test_the_replay_command_works_as_printed(folder):
    program = [*PYTHON, "-c", "print('it\\'s $HOME')\n# \x1b!"]
    command = [sys.executable, ROOT / "cli.py", "stress", "--timeout", "9", "--", *program]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    replay = subprocess.run(
        ["bash", "-c", section(report, "Replay")], capture_output=True, text=True
    )
    assert "\x1b" not in report
    assert replay.stdout == report.replace("the corner case smallest", "<stdin>")


@posix
@pytest.mark.parametrize("word", ["", "a b", "$(x) `y` 'z'", "a\nb\\n'\x1b!", "é\udcff"])
def test_a_quoted_word_reaches_the_program_unchanged(word):
    echoed = subprocess.check_output(["bash", "-c", f"printf %s {posix_word(word)}"])
    assert echoed == os.fsencode(word)


@pytest.mark.parametrize(
    ("word", "quoted"),
    [(".\\a.exe", ".\\a.exe"), ("it's $x", "'it''s $x'"), ("a\nb", "('a'+[char]10+'b')")],
)
def test_quoting_for_powershell(word, quoted):
    assert powershell_word(word) == quoted


@pytest.mark.parametrize(
    ("program", "told"),
    [
        ("pass", ["Bad format: no output", "--files INPUT.TXT OUTPUT.TXT"]),
        ("open('INPUT.TXT')", ["Crash: exit status 1", "FileNotFoundError", "--files INPUT.TXT"]),
        ("os.write(1, b'@\\xff\\x1b[2J\\x07')", ["Bad format", "@\\xff\\x1b[2J\\x07"]),
        ("os.write(2, b'x\\n' * 9999 + b'\\x1blast'); os._exit(3)", ["status 3", "  \\x1blast\n"]),
        ("while True: os.write(1, b'y\\n' * 9999)", ["Flood of output", "16 MiB", "[and more]"]),
        ("while True: os.write(2, b'y' * 9999)", ["Flood of output"]),
        pytest.param("os.kill(os.getpid(), 9)", ["Crash: killed by signal 9"], marks=posix),
    ],
)
def test_a_misbehaving_program(knight, program, told):
    code, report, _ = knight("stress", "--", *PYTHON, "-c", f"import os\n{program}")
    assert code == 1
    assert [words for words in told if words not in report] == []
    assert report.replace("\n", "").isprintable()
    assert len(report) < 2000


def test_a_program_need_not_read_even_a_large_input(knight):
    Path("large.in").write_text("400\n@.#" + "#" * (400**2 - 4) + "@")
    assert (
        knight("stress", "--boards", "large.in", "--", *PYTHON, "-c", "print('Impossible')").code
        == 0
    )


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


@linux
@pytest.mark.parametrize("child", ["sleep 60", "setsid sleep 60"])
@pytest.mark.parametrize(("ending", "code"), [("echo Impossible", 0), ("wait", 1)])
def test_no_child_is_left_behind(knight, child, ending, code):
    script = f"{child} & echo $! >> pids; sleep 0.05; {ending}"
    assert knight("stress", "--runs", 1, "--timeout", 0.5, "--", "sh", "-c", script).code == code
    assert [is_running(pid) for pid in Path("pids").read_text().split()] == [False]


@linux
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_nothing_is_left_behind_on_a_signal(folder, number, code):
    script = "setsid sleep 60 & echo $$ $! > draft; mv draft pids; wait"
    command = [sys.executable, ROOT / "cli.py", "stress", "--", "sh", "-c", script]
    env = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=env) as process:
        while not Path("pids").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (code, b"")
    assert [is_running(pid) for pid in Path("pids").read_text().split()] == [False, False]
    assert sorted(os.listdir()) == ["board.in", "pids"]


@pytest.mark.parametrize("how", [["solution.py"], ["-m", "solution"]])
def test_files_are_served_in_a_scratch_folder(knight, how):
    program = "import sys\nsys.stdin, sys.stdout = open('IN'), open('OUT', 'w')\n"
    Path("solution.py").write_text(f"{program}{Path(zoo.__file__).read_text()}")
    for name in ("IN", "OUT"):
        Path(name).write_text("mine")
    command = ["--runs", 8, "--", sys.executable, *how, "plain"]
    assert knight("stress", "--files", "IN", "OUT", *command).code == 0
    report = knight("stress", "--files", "IN", "OTHER", *command).out
    assert report.startswith("Bad format: no output: the file does not exist")
    assert "--files IN OTHER" in section(report, "Replay")
    assert Path("IN").read_text() == Path("OUT").read_text() == "mine"


@posix
def test_with_files_a_relative_program_runs_and_its_file_arguments_stay(knight):
    Path("solution").write_text('#!/bin/sh\necho Impossible > "$1"\n')
    Path("solution").chmod(0o755)
    Path("OUT").write_text("mine")
    assert knight("stress", "--runs=2", "--files", "IN", "OUT", "--", "./solution", "OUT").code == 0
    assert Path("OUT").read_text() == "mine"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--", "sol.cpp"], "g++ -O2 -o solution sol.cpp"),
        (["--", "./sol.py"], " ./sol.py\n"),
        (["--", "board.in"], "knight stress -- ./board.in"),
        (["--", "python3 sol.py"], "there is no shell"),
        (["--", "no-such-program"], "cannot start 'no-such-program'"),
        ([], "Missing argument"),
        (["--timeout", "nan", "x"], "expected seconds above 0"),
        (["--files", "../in", "out", "x"], "no folder"),
        (["--files", "a", "a", "x"], "two different names"),
        (["--boards", "empty", "x"], "no .in files"),
        (["--boards", "board.in", "--save", "board.in", "x"], "this is an input too"),
        (["--save", "board.in", "x", "board.in"], "this is an input too"),
    ],
)
def test_bad_usage(knight, args, message):
    Path("empty").mkdir()
    code, out, err = knight("stress", *args)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert Path("board.in").read_text() == SAMPLE_TEXT
