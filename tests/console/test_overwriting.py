"""An output replaces only an empty file, or one of its own kind."""

import bz2
import gzip
import os
import stat
from pathlib import Path

import pytest
from boards import SAMPLE, SAMPLE_ANSWER, SAMPLE_TEXT, SPLIT
from classes import RIGHT, WRONG, save, zipped
from hypothesis import given
from hypothesis import strategies as st
from programs import PYTHON, posix

import cli
from solver import to_svg
from solver.console.overwriting import _is_line_of_words
from solver.formats.graphml import to_graphml
from solver.problem.check import check_answer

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
        "line 1: found 3 cells, expected 5\n",
        '<?xml version="1.0" encoding="windows-1251"?><result outcome = "fail">x</result>\n',
    ],
    "sheet": ['\ufeff"file","score","small"\r\n', "student;id;file;score;small\nann;;a.py;100;1\n"],
    "other": [
        *(SAMPLE_ANSWER, "Impossible\n", "-1\n", "@.. ..@ ...", "@..\n..@\n...\n", "\n"),
        *(f"5\n{SAMPLE_ANSWER}", f"My best board\n{SAMPLE_TEXT}", f"{SAMPLE_TEXT}Do not lose"),
        *(RIGHT, "name,mark\n", "two lines\nof words", "<html>\n<svg></svg>", b"\0 a b \xff"),
        *(gzip.compress(to_svg(SAMPLE).encode()), gzip.compress(GRAPHML)[:12] + b"?" * 99),
        zipped({"a.py": RIGHT}),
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
            assert "something other than" in err
            assert "choose another name for the output, or delete" in err
            assert Path("out").read_bytes() == before


@pytest.mark.parametrize("command", WRITERS)
def test_a_command_can_be_run_twice(writing, command):
    first = writing(command)
    assert (writing(command).code, first.code) in [(0, 0), (1, 1)]
    assert sorted(os.listdir()) == ["a.py", "answer", "board.in", "out"]


@given(st.text("@.#5 \n\0é", max_size=40) | st.sampled_from(["Impossible", SAMPLE_ANSWER]))
def test_whatever_the_verdict_a_report_is_known_again(answer):
    assert _is_line_of_words(check_answer(SAMPLE, answer).reason)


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
def test_a_kept_sheet_is_as_private_as_it_was(writing):
    save({"out": "file,score,"})
    os.chmod("out", 0o600)
    writing("grade")
    assert stat.S_IMODE(os.stat("out.1").st_mode) == 0o600
