"""An output replaces only an empty file, or one of its own kind."""

import bz2
import errno
import gzip
import os
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from boards import SAMPLE, SAMPLE_ANSWER, SAMPLE_TEXT, SPLIT, boards
from classes import RIGHT, WRONG, save, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from programs import FLAG, KNIGHT, PYTHON, posix

import cli
from solver import solve, to_svg
from solver.console.check import check_files
from solver.console.overwriting import Kind, check_output
from solver.files import MAX_BYTES
from solver.formats.graphml import to_graphml
from solver.wording import InputError

pytestmark = pytest.mark.usefixtures("no_survey")
# Each command's kind of output, and its words, among which OUT is the output.
WRITERS = {
    "draw": ("picture", ["board.in", "-o", "OUT"]),
    "export": ("graphml", ["board.in", "-o", "OUT"]),
    "generate": ("board", ["--seed=1", "-o", "OUT"]),
    "stress": ("board", ["--runs=1", "--save", "OUT", "--", *PYTHON, "-c", "print()"]),
    "check": ("report", ["board.in", "answer", "answer", "OUT"]),
    "grade": ("sheet", ["a.py", "--boards", "board.in", "-o", "OUT"]),
}
REPLACE_NOTHING = {"solve", "explain", "validate", "suite"}
GRAPHML = to_graphml(SPLIT)
FILES = {
    "empty": [""],
    "picture": [to_svg(SPLIT), to_svg(SPLIT).encode("utf-16"), '<svg a="b c d e"/>'],
    "graphml": [GRAPHML, gzip.compress(GRAPHML), bz2.compress(GRAPHML)],
    "board": [str(SPLIT), "\ufeff" + SAMPLE_TEXT.replace("\n", "\r\n"), "3 @.. ..@ ..."],
    "report": [
        "no output",
        "line 1: found 3 cells, expected 5",
        '<?xml version="1.0" encoding="windows-1251"?><result outcome = "fail">x</result>\n',
    ],
    "sheet": ['\ufeff"file","score","small"\r\n', "student;id;file;score;small\nann;;a.py;100;1\n"],
    "other": [
        *(SAMPLE_ANSWER, "Impossible\n", "-1\n", "@.. ..@ ...", "@..\n..@\n...\n", "\n"),
        *(f"5\n{SAMPLE_ANSWER}", f"My best board\n{SAMPLE_TEXT}", f"{SAMPLE_TEXT}Do not lose"),
        *(RIGHT, "name,mark\n", "two lines\nof words", "<html>\n<svg></svg>", b"\0 a b \xff"),
        *(gzip.compress(to_svg(SAMPLE).encode()), gzip.compress(GRAPHML)[:12] + b"?" * 99),
        zipped({"a.py": RIGHT}),
        *("<!-- Mine -->\n<svg/>", "student,note,id,file,score,", "file\tscore\tsmall\n"),
        *("No path found", "No path found\n", "Error: no path", "Ask Ann about test 7"),
        *("no output\n", "there is no path\r", "there is no path to the goal", "found no path"),
        *("line 3 is wrong", "cell (1, 2) is the goal", "a path of 5 moves", "Permission denied"),
    ],
}


@pytest.fixture
def writing(knight):
    save({"answer": SAMPLE_ANSWER, "a.py": RIGHT})

    def run(command, output="out"):
        return knight(command, *(output if w == "OUT" else w for w in WRITERS[command][1]))

    return run


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("command", sorted(cli.main.commands.keys() - REPLACE_NOTHING))
def test_every_command_against_every_kind_of_file(writing, command, kind):
    for content in FILES[kind]:
        save({"out": content})
        before = Path("out").read_bytes()
        code, out, err = writing(command)
        if kind in ("empty", WRITERS[command][0]):
            assert Path("out").read_bytes() != before, err
        else:
            assert (code, out) == (3 if command == "check" else 2, "")
            assert "we do not recognise this file as" in err
            assert err.endswith("; choose another name for the output, or move the file away\n")
            assert Path("out").read_bytes() == before


@pytest.mark.parametrize("command", WRITERS)
def test_a_command_can_be_run_twice(writing, command):
    first = writing(command)
    assert (writing(command).code, first.code) in [(0, 0), (1, 1)]
    assert sorted(os.listdir()) == ["a.py", "answer", "board.in", "out"]


@pytest.mark.usefixtures("folder")
def test_the_file_on_standard_input_is_an_input_too():
    with open("board.in", "rb") as board:
        command = [*KNIGHT, "stress", "--boards=-", "--save=board.in", "--", *PYTHON, "-c", "0"]
        done = subprocess.run(command, stdin=board, capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"board.in: this is an input too" in done.stderr


@st.composite
def spoilt(draw, text):
    """The text, with up to three slips."""
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(text)))
        slip = draw(st.sampled_from(["", "@", "@", ".", ".", "#", "\n", "\0", "é", '"', " "]))
        text = text[:place] + slip + text[place + draw(st.sampled_from([1, 1, 1, 0, 99])) :]
    return text


def check_is_replaceable(*files):
    Path("report").unlink(missing_ok=True)
    with suppress(InputError, OSError, MemoryError, ZeroDivisionError):
        check_files(*files, "report", as_xml=False)
    assert Path("report").read_bytes()
    check_output("report", Kind.REPORT)


@pytest.mark.usefixtures("folder")
def test_whatever_the_verdict_a_report_can_be_replaced():
    @settings(max_examples=500)
    @given(boards(6), st.data())
    def check(board, data):
        right, fault = str(solve(board)), data.draw(st.sampled_from(["out"] * 4 + ["in", "jury"]))
        files = {"in": str(board), "out": right, "jury": right}
        texts = [files[fault], right, str(board), "\n".join(board.rows), "Impossible\n"]
        save(files | {fault: data.draw(st.sampled_from(texts).flatmap(spoilt))})
        check_is_replaceable(*files)

    check()


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("slip", "@.#")
def test_so_can_the_report_of_any_one_slip_or_of_an_early_end(slip):
    for place in range(len(SAMPLE_ANSWER)):
        start, rest = SAMPLE_ANSWER[:place], SAMPLE_ANSWER[place + 1 :]
        for output in (start + slip + rest, start):
            save({"out": output})
            check_is_replaceable("board.in", "out", None)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("file", ["missing", "", ".", "huge", "long", "more", "rows", "-"])
def test_so_can_the_report_of_a_rare_fault(monkeypatch, file, place):
    monkeypatch.setattr(sys, "stdin", None)
    save({"answer": SAMPLE_ANSWER, "more": "Impossible\n1", "rows": SAMPLE_ANSWER * 2})
    save({"long": "@..@.\n..##.\n.@.@@\n.@...\n..@@.\n"})
    save({"huge": b"." * (MAX_BYTES + 1)} if file == "huge" else {})
    files = ["board.in", "answer", "answer"]
    files[place] = file
    check_is_replaceable(*files)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("error", [MemoryError, ZeroDivisionError])
def test_so_can_the_report_of_our_own_failure(monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr("solver.console.check.judge_for_jury", fail)
    check_is_replaceable("board.in", "board.in", None)


@posix
@pytest.mark.parametrize("command", WRITERS)
def test_a_stream_is_written_to_and_no_copy_is_kept(writing, command):
    writing(command)
    os.symlink("/dev/stdout", "link")
    os.write(1, b"before\n")
    out = writing(command, "link").out
    assert out.startswith("before\n" + Path("out").read_bytes().decode())
    assert writing(command, os.devnull).code < 2
    assert sorted(os.listdir()) == ["a.py", "answer", "board.in", "link", "out"]


def test_each_earlier_sheet_that_differs_is_kept(writing):
    writing("grade", "marks.csv")
    corrected = Path("marks.csv").read_bytes().replace(b",100,", b",95,").replace(b",", b";")
    save({"marks.csv": corrected, "marks.2.csv": "mine"})
    assert "kept as marks.1.csv" in writing("grade", "marks.csv").err
    second = Path("marks.csv").read_bytes()
    save({"a.py": WRONG})
    assert "kept as marks.3.csv" in writing("grade", "marks.csv").err
    kept = [Path(f"marks.{number}.csv").read_bytes() for number in (1, 2, 3)]
    assert kept == [corrected, b"mine", second]


@posix
def test_a_kept_sheet_is_as_private_as_it_was_even_while_it_is_written(writing, monkeypatch):
    save({"out": "file,score,"})
    os.chmod("out", 0o600)
    os.utime("out", (7, 7))
    modes = []
    monkeypatch.setattr(os, "fsync", lambda draft: modes.append(os.stat(draft).st_mode))
    writing("grade")
    assert [stat.S_IMODE(mode) for mode in (*modes, os.stat("out.1").st_mode)] == [0o600] * 3
    assert os.stat("out.1").st_mtime == 7


@pytest.mark.parametrize("failing", ["the copy", "the sheet"])
def test_a_failed_write_of_a_sheet_leaves_no_copy(writing, monkeypatch, failing):
    writes = iter(["the copy", "the sheet"])

    def fill_the_disk(draft):
        if next(writes) == failing:
            raise OSError(errno.ENOSPC, "No space left")

    save({"out": "file,score,"})
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    code, out, err = writing("grade")
    assert (code, "100" in out, "kept" in err, "No space left" in err) == (2, True, False, True)
    assert sorted(os.listdir()) == ["a.py", "answer", "board.in", "out"]
    assert Path("out").read_text() == "file,score,"


@posix
def test_a_limit_on_file_size_leaves_no_part_of_a_copy(folder):
    save({"a.py": RIGHT, "out": "file,score," * 10**5})
    command = [*KNIGHT, "grade", *FLAG, "a.py", "--boards", "board.in", "-o", "out"]
    limited = ["sh", "-c", 'ulimit -f 200; exec "$@"', "sh", *command]
    assert b"out.1: File too large" in subprocess.run(limited, capture_output=True).stderr
    assert sorted(os.listdir()) == ["a.py", "board.in", "out"]


@pytest.mark.parametrize("read_only", ["out", "."])
def test_a_sheet_that_cannot_be_written_is_refused_before_the_work(writing, monkeypatch, read_only):
    def access(path, mode, real=os.access):  # No mode stops root.
        return real(path, mode) and not (mode == os.W_OK and os.path.samefile(path, read_only))

    save({"out": "file,score,"})
    monkeypatch.setattr(os, "access", access)
    assert writing("grade") == (2, "", "knight: out: Permission denied\n")
    assert sorted(os.listdir()) == ["a.py", "answer", "board.in", "out"]
    assert [writing("grade", stream).code for stream in ("-", os.devnull)] == [0, 0]


@posix
@pytest.mark.parametrize("command", ["draw", "grade"])
def test_a_read_only_disk_is_named(writing, monkeypatch, folder, command):
    def access(path, mode, real=os.access):
        return real(path, mode) and not (mode == os.W_OK and folder.samefile(path))

    monkeypatch.setattr(os, "access", access)
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_RDONLY))
    assert writing(command) == (2, "", "knight: out: Read-only file system\n")
