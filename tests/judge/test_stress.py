import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE

import pytest
import zoo
from boards import EXAMPLES, SAMPLE_TEXT, SPLIT, empty
from programs import (
    FLAG,
    KNIGHT,
    PYTHON,
    ZOO,
    default_signals,
    is_running,
    linux,
    posix,
    run_zoo_in_process,
    section,
    source_with,
)

from solver import check_answer, parse_board, read_board
from solver.console.shell import posix_word
from solver.judge.diagnose.survey import Survey
from solver.judge.running import trial
from solver.judge.running.processes import no_orphans
from solver.judge.running.run import Run
from solver.problem.cases import corner_cases
from solver.problem.verdicts import FullVerdict, VerdictKind

COMPLETE = Survey.complete
CORNER_CASES = [str(board) for board in corner_cases(0).values()]


pytestmark = pytest.mark.usefixtures("no_survey")


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("missing-move-1", "Wrong answer"),
        ("echoes-size", "Bad format"),
        ("reads-before-bounds-check", "Crash"),
        ("loops-if-unreachable", "Time-out"),
    ],
)
def test_a_report_has_the_verdict_the_cause_a_small_board_and_an_answer(
    knight, monkeypatch, name, title
):
    monkeypatch.setattr(Survey, "complete", COMPLETE)
    run_zoo_in_process(monkeypatch)
    code, report, _ = knight("stress", "--", name)
    board = parse_board(section(report, "Board"))
    assert (code, report.partition(":")[0]) == (1, title)
    assert "Failed on the corner case" in report
    assert f"Likely cause ({zoo.WRONG[name][1]}):" in report
    assert board.size <= 4
    assert check_answer(board, section(report, "One correct answer")).ok


@pytest.mark.parametrize("name", zoo.RIGHT)
def test_every_right_solution_passes(knight, name):
    code, report, _ = knight("stress", "--runs", len(CORNER_CASES), "--", *ZOO, name)
    assert code == 0
    assert re.fullmatch(r"Passed 62 boards, up to 50 x 50\. The slowest took [\d.]+ s .*\n", report)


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
    Path("large.in").write_text(str(corner_cases(0)["large-two-regions"]))
    code, report, _ = knight("stress", "--boards", ".", "--save", "small.txt", *program)
    assert code == 1
    assert "large.in (50 x 50)" in report
    assert read_board("small.txt") == parse_board(section(report, "Board"))
    assert read_board("small.txt").size == 2
    assert " ".join(["stress --boards small.txt", *FLAG, "-- "]) in section(report, "Replay")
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


def test_the_minute_limits_only_the_random_boards(knight, monkeypatch):
    inputs = run_zoo_in_process(monkeypatch)
    monkeypatch.setattr("solver.judge.stress.USUAL_SECONDS", -1)
    assert "Stopped after a minute" in knight("stress", "--", "plain").out
    assert inputs == CORNER_CASES
    assert knight("stress", "--runs", 70, "--", "plain").out.count("\n") == 1


def test_a_cap_on_runs_says_what_it_left_out(knight, monkeypatch):
    run_zoo_in_process(monkeypatch)
    assert "left out 22 corner cases" in knight("stress", "--runs", 40, "--", "plain").out
    assert json.loads(knight("stress", "--json", "--runs", 3, "--", "plain").out) == {
        "verdict": "ok",
        "reason": None,
        "cause": None,
        "board": None,
        "passed": 3,
    }


def test_the_seed_and_the_largest_size_choose_the_boards(knight, monkeypatch):
    def tried(*options):
        inputs = run_zoo_in_process(monkeypatch)
        knight("stress", "--runs", 70, *options, "--", "plain")
        return inputs

    first, second = tried("--max-size", 9), tried("--max-size", 9, "--seed", 1)
    assert max(parse_board(text).size for text in first) == 9
    assert first[:50] != second[:50]
    assert first[-10:] != second[-10:]
    assert first == tried("--max-size", 9)


def test_boards_are_found_in_subfolders(knight, monkeypatch):
    run_zoo_in_process(monkeypatch)
    Path("a/b").mkdir(parents=True)
    Path("a/b/deep.IN").write_text(str(SPLIT))
    assert "deep.IN" in knight("stress", "--boards", ".", "--", "lower-case").out


def misbehaving(monkeypatch, when):
    """The right solution, but for a verdict or exit status that `when(run's number, size, limit)`
    may give."""
    inputs = run_zoo_in_process(monkeypatch)

    def run(program, given, limits, right=trial.run):
        result = right(program, given, limits)
        fault = when(len(inputs), int(given.split()[0]), limits.seconds)
        if not fault:
            return result
        return Run(b"", b"", "", 1, fault if isinstance(fault, FullVerdict) else None, 0.01, 0)

    monkeypatch.setattr(trial, "run", run)


HANG = FullVerdict(VerdictKind.TIME_OUT, "hung")


@pytest.mark.parametrize("fault", [1, HANG])
def test_a_failure_that_does_not_repeat_is_reported_as_that(knight, monkeypatch, fault):
    misbehaving(monkeypatch, lambda number, *_: number == 45 and fault)
    code, report, _ = knight("stress", "--save", "it.in", "--", "plain")
    assert code == 1
    assert "does not repeat" in report
    assert "Likely cause" not in report
    assert Path("it.in").read_text() == CORNER_CASES[44]


def test_a_slow_first_start_is_not_a_time_out(knight, monkeypatch):
    misbehaving(monkeypatch, lambda number, *_: number == 1 and HANG)
    assert knight("stress", "--runs", 5, "--", "plain").code == 0


def test_a_shrunk_time_out_must_hang_at_the_real_limit_too(knight, monkeypatch):
    # Every board from 8 a side is slow, but only those of 50 never end.
    misbehaving(monkeypatch, lambda _, size, limit: size >= (50 if limit == 5 else 8) and HANG)
    report = knight("stress", "--", "plain").out
    assert section(report, "Board").startswith("50 x 50, saved as")


def test_ctrl_c_while_shrinking_reports_and_saves_the_best_so_far(knight, monkeypatch):
    def when(number, size, limit):
        if 10 <= size < 30 and number > 3:
            raise KeyboardInterrupt
        return size >= 30

    misbehaving(monkeypatch, when)
    Path("large.in").write_text(str(empty(100)))
    code, report, _ = knight("stress", "--boards", "large.in", "--save", "best.in", "--", "plain")
    assert code == 130
    size = read_board("best.in").size
    assert section(report, "Board") == f"{size} x {size}, saved as best.in\n"
    assert 30 <= read_board("best.in").size < 100


@pytest.mark.parametrize("size", [10, 12, 13, 200])
def test_a_report_is_short_and_its_board_can_be_replayed(knight, monkeypatch, size):
    misbehaving(monkeypatch, lambda _, tried, __: tried >= size)
    monkeypatch.setattr("solver.judge.stress.SHRINK_SECONDS", 0)
    board = empty(size).with_ends((0, 0), (1, 2))
    Path("large.in").write_text(str(board))
    report = knight("stress", "--boards=large.in", "--", "plain").out
    replay = section(report, "Replay")
    assert report.count("\n") <= 45
    assert len(replay) < 500
    if size > 12:
        assert read_board(replay.split("--boards ")[1].split()[0].strip("'")) == board
    else:
        assert parse_board(section(report, "Board")) == board
    assert json.loads(knight("stress", "--json", "--boards=large.in", "--", "plain").out)[
        "board"
    ] == str(board)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS tells only when the run has ended")
def test_memory_is_limited_and_its_peak_reported(knight):
    program = [*PYTHON, "-c", "import time; x = b'x' * 2**27; time.sleep(0.2); print('Impossible')"]
    stress = ["stress", "--runs=1", "--max-size=2"]
    report = knight(*stress, "--memory", 100, "--", *program).out
    assert report.startswith("Too much memory: it took more than the limit of 100 MB")
    assert "--memory 100" in section(report, "Replay")
    report = knight(*stress, "--memory", 0, "--", *program).out
    assert 128 < int(re.search(r"peak memory was (\d+) MB", report)[1]) < 160


@linux
def test_the_peak_is_the_programs_own_and_counts_its_children(knight):
    stress = ["stress", "--runs=1", "--max-size=2", "--memory=100", "--", "sh", "-c"]
    assert re.search(r"memory was \d MB", knight(*stress, "sleep 0.1; echo Impossible").out)
    hoarder = f"{sys.executable} -c \"import time; x = b'x' * 2**27; time.sleep(60)\"; true"
    assert knight(*stress, hoarder).out.startswith("Too much memory")


@posix
def test_the_replay_command_works_as_printed(folder):
    program = [*PYTHON, "-c", "print('it\\'s $HOME')\n# \x1b!"]
    command = [*KNIGHT, "stress", "--timeout", "9", "--max-size=2", "--", *program]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    replay = subprocess.run(
        ["bash", "-c", section(report, "Replay")], capture_output=True, text=True
    )
    assert "\x1b" not in report
    same = "Board", "The program's output", "Replay"
    assert [section(replay.stdout, part) for part in same] == [section(report, p) for p in same]
    assert replay.stdout.splitlines()[0] == report.splitlines()[0]


@posix
def test_a_report_with_no_cause_ends_with_a_step_that_works_as_printed(folder):
    command = [*KNIGHT, "stress", "--max-size=3", "--", *PYTHON, "-c", "print('Impossible')"]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    step = section(report, "Next step").splitlines()[-1]
    assert report.endswith(f"{step}\n")
    explain = [*KNIGHT, "explain", "--distances"]
    expected = subprocess.check_output(explain, input=section(report, "Board"), text=True)
    assert subprocess.check_output(["bash", "-c", step], text=True) == expected


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize(
    ("program", "step"),
    [
        ("print('Impossible'); exit(1)", "after it prints the answer"),
        ("1 / 0", "just before it stops"),
        ("print(7)", "prints only the rows"),
        ("print('@@\\n@@')", "with its distance"),
        ("print('@@\\n@@')", "agree, look at the test for the goal, and at the walk back"),
    ],
)
def test_the_next_step_fits_the_failure(knight, program, step):
    report = knight("stress", "--runs=1", "--", sys.executable, "-c", program).out
    assert step in " ".join(section(report, "Next step").split())


@posix
@pytest.mark.parametrize("word", ["", "a b", "$(x) `y` 'z'", "a\nb\\n'\x1b!", "é\udcff"])
def test_a_quoted_word_reaches_the_program_unchanged(word):
    echoed = subprocess.check_output(["bash", "-c", f"printf %s {posix_word(word)}"])
    assert echoed == os.fsencode(word)


@pytest.mark.parametrize(
    ("program", "told"),
    [
        ("pass", ["Bad format: no output", "--files INPUT.TXT OUTPUT.TXT"]),
        ("open('INPUT.TXT')", ["Crash: exit status 1", "FileNotFoundError", "--files INPUT.TXT"]),
        ("os.write(1, b'@\\xff\\x1b[2J\\x07')", ["Bad format", "@\\xff\\x1b[2J\\x07"]),
        ("os.write(2, b'x\\n' * 9999 + b'\\x1blast'); os._exit(3)", ["status 3", "  \\x1blast\n"]),
        (
            "while True: os.write(1, b'y\\n' * 9999)",
            ["Flood of", "to standard output", "[and more]"],
        ),
        ("while True: os.write(2, b'y' * 9999)", ["Flood of output", "16 MiB to standard error"]),
        ("1 / 0", ["Crash: exit status 1: ZeroDivisionError: division by zero\n"]),
        (
            "print('Impossible'); os._exit(os.sys.stdout.flush() or 7)",
            ["answer was right", "status 7"],
        ),
        pytest.param("os.kill(os.getpid(), 9)", ["Crash: killed by signal 9"], marks=posix),
    ],
)
def test_a_misbehaving_program(knight, program, told):
    code, report, _ = knight("stress", "--max-size=2", "--", *PYTHON, "-c", f"import os\n{program}")
    assert code == 1
    assert [words for words in told if words not in report] == []
    assert ("--files" in report) == any("--files" in words for words in told)
    assert report.replace("\n", "").isprintable()
    assert len(report) < 2000


def test_a_program_need_not_read_even_a_large_input(knight):
    Path("large.in").write_text("400\n@.#" + "#" * (400**2 - 4) + "@")
    assert (
        knight("stress", "--boards", "large.in", "--", *PYTHON, "-c", "print('Impossible')").code
        == 0
    )


@linux
@pytest.mark.parametrize("child", ["sleep 60", "setsid sleep 60"])
@pytest.mark.parametrize(("ending", "code"), [("echo Impossible", 0), ("echo >&2; wait", 1)])
@pytest.mark.usefixtures("hang_on_cue")
def test_no_child_is_left_behind(knight, child, ending, code):
    script = f"{child} & echo $! >> pids; sleep 0.05; {ending}"
    options = ["--runs=1", "--max-size=2"]
    assert knight("stress", *options, "--", "sh", "-c", script).code == code
    assert {is_running(pid) for pid in Path("pids").read_text().split()} == {False}


@linux
def test_an_earlier_child_is_spared_even_if_it_leaves_our_session_meanwhile():
    code = "import os; input(); os.setsid(); print(flush=True); os._exit(int(input()))"
    with subprocess.Popen([*PYTHON, "-c", code], stdin=PIPE, stdout=PIPE, bufsize=0) as job:
        with no_orphans():
            job.stdin.write(b"\n")
            job.stdout.readline()
        job.communicate(b"7\n")
    assert job.returncode == 7


@linux
@pytest.mark.parametrize(("name", "code"), [("SIGINT", -2), ("SIGQUIT", 131), ("SIGTERM", 143)])
def test_nothing_is_left_behind_on_a_signal(folder, name, code):
    script = "setsid sleep 60 & echo $$ $! > draft; mv draft pids; wait"
    command = [*KNIGHT, "stress", "--", "sh", "-c", script]
    env = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, env=env, preexec_fn=default_signals
    ) as process:
        while not Path("pids").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
        assert (process.wait(), process.stderr.read()) == (code, b"")
    first, second = Path("pids").read_text().split()
    assert not is_running(first)
    assert not is_running(second)
    assert sorted(os.listdir()) == ["board.in", "pids"]


@pytest.mark.parametrize("how", [["solution.py"], ["-m", "solution"]])
def test_files_are_served_in_a_scratch_folder(knight, how):
    program = "import sys\nsys.stdin, sys.stdout = open('IN'), open('OUT', 'w')\n"
    Path("solution.py").write_text(program + source_with("plain"))
    Path("solution").touch()  # Say, a compiled one.
    for name in ("IN", "OUT"):
        Path(name).write_text("mine")
    command = ["--runs", 4, "--max-size", 3, "--", sys.executable, *how]
    assert knight("stress", "--files", "IN", "OUT", *command).code == 0
    report = knight("stress", "--files", "IN", "OTHER", *command).out
    assert report.startswith("Bad format: no output: the file does not exist")
    assert "must be the program's own" in report
    assert "--files IN OTHER" in section(report, "Replay")
    assert Path("IN").read_text() == Path("OUT").read_text() == "mine"


def test_with_files_what_went_to_standard_output_is_shown(knight, monkeypatch):
    monkeypatch.setattr(Survey, "complete", COMPLETE)
    program = "print('Impossible', file=None if open('IN').read(1) == '2' else open('OUT', 'w'))"
    options = ["--max-size=3", "--files", "IN", "OUT"]
    report = knight("stress", *options, "--", *PYTHON, "-c", program).out
    assert section(report, "Its standard output, which is not OUT") == "Impossible\n"
    assert "must be the program's own" not in report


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
        (["sol.cpp"], "there is no such file"),
        (["--", "./sol.rb"], "knight stress -- ruby ./sol.rb\n"),
        (["--files", "INPUT.TXT", "--", "./a"], "found --, expected a file name"),
        (["--save", "--", "./a"], "found --, expected a file name"),
        (["--memory", "-1", "x"], "--memory"),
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
