import csv
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
import zoo
from boards import SAMPLE_TEXT, SPLIT
from programs import KNIGHT, default_signals, is_running, linux, run_zoo_in_process, source_with

from solver.judge.grade import _mark_program, usual_groups
from solver.judge.running.program import Program
from solver.judge.running.run import Limits
from solver.judge.survey import Survey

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


@pytest.mark.parametrize("bug", [*zoo.RIGHT, *zoo.WRONG])
def test_a_score_means_something(monkeypatch, bug):
    run_zoo_in_process(monkeypatch)
    monkeypatch.setattr("solver.judge.grade.diagnose", lambda *_: None)
    monkeypatch.setattr(Survey, "complete", lambda *_: None)
    score = _mark_program("", Survey(Program([bug]), Limits(5, 0)), usual_groups()).score
    if bug in zoo.RIGHT:
        assert score == 100
    elif bug in ("always-impossible", "echoes-the-board"):
        assert score == 0
    elif zoo.WRONG[bug][1] in ONE_LIMITATION or bug in ("lower-case", "queue-drops-cells"):
        assert 60 <= score <= 90
    else:
        assert score <= 40


def test_a_class_is_marked_whatever_its_programs_do(knight):
    submit(
        {
            "right.py": source_with("plain"),
            "year 2/hangs.py": source_with("loops-if-unreachable"),
            "broken.py": "def",
            "floods.py": "while True: print('y' * 99999)",
            "notes.txt": "",
            ".git/hook.py": "",
        }
    )
    code, out, err = knight("grade", "class", "class/right.py", "--json", "--timeout", 1)
    rows = by_name(out)
    assert (code, len(out.splitlines())) == (0, 4), err
    assert {name: (r["score"], r["verdict"], r["cause"]) for name, r in rows.items()} == {
        "broken.py": (0, "build failed", None),
        "floods.py": (0, "flood", None),
        "right.py": (100, "ok", None),
        "hangs.py": (85, "time-out", "impossible-boards"),
    }
    groups = {"small": True, "impossible": False, "large": True, "long": True}
    assert (rows["hangs.py"]["groups"], rows["right.py"]["reason"]) == (groups, None)
    assert "SyntaxError" in rows["broken.py"]["reason"]
    assert [Path(line.split()[1]).name for line in err.splitlines()] == [".git:", "notes.txt:"]


def test_own_boards_the_table_and_the_sheet(knight, boards, monkeypatch):
    Path("=1+1.py").write_text("print('Impossible')")
    submit({"騎士.py": source_with("plain"), "z.pas": ""})
    monkeypatch.setenv("PATH", "")
    code, out, err = knight("grade", "=1+1.py", "class", *boards, "-o", "marks.csv", "--jobs", 1)
    knights, pascal = (os.path.join("class", name) for name in ("騎士.py", "z.pas"))
    assert (code, "install Free Pascal" in err) == (2, True)
    assert out.splitlines() == [
        "file           score  groups passed  verdict       likely cause",
        "=1+1.py           50  =c.in          wrong answer",
        f"{pascal}        -  -              not marked",
        f"{knights}    100  =c.in easy     ok",
    ]
    data = Path("marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row[:5] for row in csv.reader(data.decode("utf-8-sig").splitlines())] == [
        ["file", "score", "'=c.in", "easy", "verdict"],
        ["'=1+1.py", "50", "1", "0", "wrong answer"],
        [pascal, "", "", "", "not marked"],
        [knights, "100", "1", "1", "ok"],
    ]


def test_one_time_out_costs_no_mark(knight, boards, folder):
    flag = f"pathlib.Path({str(folder / 'flag')!r})"
    slow_once = f"import pathlib, time\nif not {flag}.exists():\n {flag}.touch(); time.sleep(60)\n"
    submit({"a.py": slow_once + source_with("plain")})
    out = knight("grade", "class", *boards, "--timeout", 1, "--json").out
    assert (by_name(out)["a.py"]["score"], Path("flag").exists()) == (100, True)


@linux
def test_a_killed_worker_costs_only_its_own_row(knight, boards, folder, monkeypatch):
    Path("tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder / "tmp"))
    submit({"a.py": "import os\nos.kill(os.getppid(), 9)", "b.py": source_with("plain")})
    code, out, _ = knight("grade", "class", *boards, "--json")
    assert (code, [row["score"] for row in by_name(out).values()]) == (2, [None, 100])
    assert os.listdir("tmp") == []


@linux
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_ctrl_c_prints_the_rows_so_far_and_leaves_nothing(folder, boards, send):
    pid = folder / "pid"
    hang = f"import os, time\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\ntime.sleep(60)"
    submit({"a.py": source_with("plain"), "b.py": hang})
    Path("marks.csv").write_text("old")
    Path("tmp").mkdir()
    words = ["grade", "class", *boards, "--jobs=1", "-o", "marks.csv"]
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
    assert (process.returncode, err, out.split()[-5:-3]) == (130, b"", [b"class/a.py", b"100"])
    assert (Path("marks.csv").read_text(), os.listdir("tmp")) == ("old", [])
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
    assert (code, out, message in err) == (2, "", True)
