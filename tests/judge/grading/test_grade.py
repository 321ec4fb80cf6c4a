import csv
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
import zoo
from boards import SAMPLE_TEXT, SPLIT, empty
from programs import (
    KNIGHT,
    as_built,
    default_signals,
    is_running,
    linux,
    run_zoo_in_process,
    source_with,
)

from solver.console.tables import sheet
from solver.judge.grading.grade import Grader, usual_groups
from solver.judge.running import trial
from solver.judge.running.program import Program
from solver.judge.running.run import Limits
from solver.problem.groups import Group, score
from solver.problem.verdicts import FullVerdict, VerdictKind

ONE_LIMITATION = ("impossible-boards", "long-paths", "large-boards")


def submit(sources):
    for name, text in sources.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)


def by_name(out):
    return {Path(row["file"]).name: row for row in map(json.loads, out.splitlines())}


@pytest.fixture
def boards(folder):
    for name, text in {"easy/a.in": SAMPLE_TEXT, "easy/more/b.in": SPLIT, "=c.in": SPLIT}.items():
        Path("tests", name).parent.mkdir(parents=True, exist_ok=True)
        Path("tests", name).write_text(str(text))
    return "--boards", "tests"


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize("bug", [*zoo.RIGHT, *zoo.WRONG])
def test_a_score_means_something(monkeypatch, bug):
    run_zoo_in_process(monkeypatch)
    build = as_built(Program([bug]))
    score = Grader(usual_groups(), Limits(5, 0))._grade_build(build).score
    if bug in zoo.RIGHT:
        assert score == 100
    elif bug in ("always-impossible", "echoes-the-board"):
        assert score == 0
    elif zoo.WRONG[bug][1] in ONE_LIMITATION or bug in ("lower-case", "queue-drops-cells"):
        assert 60 <= score <= 90
    else:
        assert score <= 40


def test_rounding_never_hides_a_failure():
    groups = [Group(str(number), 1, {}) for number in range(300)]
    assert score(groups, {group.name: group.name != "7" for group in groups}) == 99


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@A1", " =1", "\uff1d1"])
def test_what_starts_like_a_formula_stays_text(text):
    assert sheet([[text, "a=1"]]).decode("utf-8-sig") == f'"\'{text}","a=1"\r\n'


def test_a_class_is_marked_whatever_its_programs_do(knight):
    submit(
        {
            "right.py": source_with("plain"),
            "year 2/exits.py": source_with("exit-1-if-impossible"),
            "broken.py": "def",
            "notes.txt": "",
            ".git/hook.py": "",
        }
    )
    code, out, err = knight("grade", "class", "class/right.py", "--json")
    rows = by_name(out)
    assert (code, len(out.splitlines())) == (0, 3), err
    assert {name: (r["score"], r["verdict"], r["cause"]) for name, r in rows.items()} == {
        "broken.py": (0, "build failed", None),
        "right.py": (100, "ok", None),
        "exits.py": (85, "crash", "impossible-boards"),
    }
    groups = {"small": True, "impossible": False, "large": True, "long": True}
    assert (rows["exits.py"]["groups"], rows["right.py"]["reason"]) == (groups, None)
    assert (rows["exits.py"]["board"], rows["right.py"]["board"]) == ("2\n@.\n.@\n", None)
    assert "SyntaxError" in rows["broken.py"]["reason"]
    assert [Path(line.split()[1]).name for line in err.splitlines()] == [".git:", "notes.txt:"]


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        ("while True: print('y' * 99999)", "flood"),
        ("log = open(__file__ + '.log', 'w')\nwhile True: log.write('y' * 99999)", "flood"),
        ("for n in range(10**6): open(str(n), 'w').write('y' * 999999)", "flood"),
        ("while True: pass", "time-out"),
    ],
)
def test_a_program_that_never_stops_is_stopped(knight, program, verdict):
    submit({"a.py": program})
    limit = 0.1 if verdict == "time-out" else 60
    code, out, _ = knight("grade", "class", "--boards", "board.in", "--json", "--timeout", limit)
    assert (code, json.loads(out)["score"], json.loads(out)["verdict"]) == (0, 0, verdict)


@pytest.mark.usefixtures("no_survey")
def test_own_boards_the_table_and_the_sheet(knight, boards, monkeypatch):
    Path("=1+1.py").write_text("print('Impossible')")
    submit({"騎士.py": source_with("plain"), "z.pas": ""})
    monkeypatch.setenv("PATH", "")
    code, out, err = knight("grade", "=1+1.py", "class", *boards, "-o", "marks.csv", "--jobs", 1)
    knights, pascal = (os.path.join("class", name) for name in ("騎士.py", "z.pas"))
    assert code == 2
    assert "install Free Pascal" in err
    assert out.splitlines() == [
        "file           score  groups passed  verdict       likely cause",
        "=1+1.py           50  =c.in          wrong answer",
        f"{pascal}        -  -              not marked",
        f"  review: {pascal} got no score",
        f"{knights}    100  =c.in easy     ok",
        "",
        "To review: 1 of 3 files.",
    ]
    data = Path("marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row[:5] for row in csv.reader(data.decode("utf-8-sig").splitlines())] == [
        ["file", "score", "'=c.in", "easy", "verdict"],
        ["'=1+1.py", "50", "1", "0", "wrong answer"],
        [pascal, "", "", "", "not marked"],
        [knights, "100", "1", "1", "ok"],
    ]


@pytest.mark.usefixtures("no_survey")
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS tells only when the run has ended")
@pytest.mark.parametrize(("megabytes", "verdict"), [(100, "memory"), (300, "wrong answer")])
def test_memory_is_limited_as_asked(knight, megabytes, verdict):
    submit({"a.py": "import time; x = b'x' * 2**27; time.sleep(0.2); print('Impossible')"})
    out = knight("grade", "class", "--boards", "board.in", "--json", "--memory", megabytes).out
    assert json.loads(out)["verdict"] == verdict


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize(("size", "is_shown"), [(12, True), (13, False), (20, False)])
def test_the_sheet_has_a_board_of_12_a_side_or_less(knight, size, is_shown):
    submit({"a.py": "print('Impossible')", "a.in": str(empty(size))})
    knight("grade", "class/a.py", "--boards", "class/a.in", "-o", "marks.csv")
    [row] = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert row["board"].split() == str(empty(size)).split() * is_shown


def test_one_time_out_costs_no_mark(monkeypatch):
    inputs = run_zoo_in_process(monkeypatch)

    def run(program, given, limits, right=trial.run):
        result = right(program, given, limits)
        return (
            replace(result, overrun=FullVerdict(VerdictKind.TIME_OUT, ""))
            if len(inputs) == 9
            else result
        )

    monkeypatch.setattr(trial, "run", run)
    mark = Grader(usual_groups(), Limits(5, 0))._grade_build(as_built(Program([])))
    assert (mark.score, inputs[8]) == (100, inputs[9])


@linux
def test_a_killed_worker_costs_only_its_own_row(knight, boards, folder, monkeypatch):
    Path("tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder / "tmp"))
    submit({"a.py": "import os\nos.kill(os.getppid(), 9)", "b.py": source_with("plain")})
    code, out, _ = knight("grade", "class", *boards, "--json", "--no-sandbox")
    assert (code, [row["score"] for row in by_name(out).values()]) == (2, [None, 100])
    assert os.listdir("tmp") == []


@linux
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_ctrl_c_prints_the_rows_so_far_and_leaves_nothing(folder, boards, send):
    pid = folder / "pid"
    hang = f"import os, time\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\ntime.sleep(60)"
    submit({"a.py": source_with("plain"), "b.py": hang})
    Path("marks.csv").write_text("file,score,old")
    Path("tmp").mkdir()
    words = ["grade", "class", *boards, "--no-sandbox", "--jobs=1", "-o", "marks.csv"]
    with subprocess.Popen(
        [*KNIGHT, *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(folder / "tmp")},
        start_new_session=True,
        preexec_fn=default_signals,
    ) as process:
        while not (pid.exists() and pid.read_text()) and process.poll() is None:
            time.sleep(0.01)
        getattr(os, send)(process.pid, signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, out.split()[-5:-3]) == (-2, [b"class/a.py", b"100"])
    assert err == b"Stopped after marking 1 of 2 files; no sheet was written.\n"
    assert (Path("marks.csv").read_text(), os.listdir("tmp")) == ("file,score,old", [])
    assert not is_running(pid.read_text())


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing"], "missing: "),
        (["board.in"], "no source files"),
        (["class", "-o", "marks.xlsx"], "cannot write .xlsx"),
        (["class", "-o", "marks.ods"], "cannot write .ods"),
        (["class", "-o", "no/marks.csv"], "No such file"),
        (["class", "-o", "class/a.py"], "this is an input too"),
        (["class", "--boards", "class"], "no .in files"),
    ],
)
def test_bad_usage_is_refused_before_any_marking(knight, args, message):
    submit({"a.py": ""})
    code, out, err = knight("grade", *args)
    assert code == 2
    assert out == ""
    assert message in err
