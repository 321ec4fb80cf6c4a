"""`check_answer`, `knight check`, and the stand-alone checker that must agree with them."""

import os
import subprocess
import sys
import xml.etree.ElementTree as ET
from itertools import combinations
from pathlib import Path

import pytest
import reference
from boards import EXAMPLES, SAMPLE, SAMPLE_ANSWER, SAMPLE_ROWS, SAMPLE_TEXT, SPLIT, boards
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, Verdict, check_answer, solve
from solver.problem.check import judge
from solver.problem.programs.checker import judge as standalone_judge
from solver.problem.verdicts import VerdictKind

CHECKER = EXAMPLES / "checker.py"


def code_from_both(board, output):
    """The testlib code for an output, once both checkers are seen to agree on it."""
    data = output.encode() if isinstance(output, str) else output
    verdict = check_answer(board, output)
    code = list(VerdictKind).index(judge(solve(board), output).kind)
    assert type(verdict) is Verdict
    assert verdict.ok == (code == 0)
    assert standalone_judge(board.rows, data)[0] == code
    assert bool(verdict) == verdict.ok
    assert verdict.reason.isprintable()
    assert len(verdict.reason) < 250
    return code


def assert_accepts_exactly_the_shortest_paths(board):
    free = reference.cells_with(board.rows, ".#" if board.size < 4 else ".")
    markings = [cells for k in range(len(free) + 1) for cells in combinations(free, k)]
    outputs = ["Impossible\n", *(reference.marked(board.rows, cells) for cells in markings)]
    right = {reference.marked(board.rows, path) for path in reference.shortest_paths(board.rows)}
    accepted = {output for output in outputs if code_from_both(board, output) == 0}
    assert accepted == (right or {"Impossible\n"})


@settings(max_examples=60)
@given(boards(4).filter(lambda board: str(board).count(".") <= 10))
def test_against_every_marking_of_a_small_board(board):
    assert_accepts_exactly_the_shortest_paths(board)


@pytest.mark.parametrize("rows", ["@..@ .... .#.. ....", "@#.#. #.#.# #..## .#.#. #.#.@"])
def test_against_every_marking_of_a_board_with_many_paths(rows):
    assert_accepts_exactly_the_shortest_paths(Board(rows.split()))


def test_all_eleven_answers_to_the_sample():
    paths = reference.shortest_paths(SAMPLE_ROWS)
    assert [code_from_both(SAMPLE, reference.marked(SAMPLE_ROWS, p)) for p in paths] == [0] * 11


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \t\n"])
def test_what_is_forgiven(encoding, end):
    for board, answer in ((SAMPLE, SAMPLE_ANSWER), (SPLIT, "Impossible\n")):
        for text in (answer, answer + "\n \n", answer.rstrip()):
            assert code_from_both(board, text.replace("\n", end).encode(encoding)) == 0


def lines(text):
    return text.replace(" ", "\n")


@pytest.mark.parametrize(
    ("board", "output", "code", "reason"),
    [
        (SAMPLE, lines("@..@. ..@#. ..... ..... ....."), 1, "a mark on the cut cell (1, 2)"),
        (SAMPLE, lines("@..@. ...#. .@..@ ..@.. @...."), 1, "(1, 2) changed from '#' to '.'"),
        (SAMPLE, lines("@.#@. ..##. .@..@ ..@.. @...."), 1, "(0, 2) changed from '.' to '#'"),
        (SAMPLE, lines("@.... ..##. .@..@ ..@.. @...."), 1, "the goal (0, 3) lost its mark"),
        (SAMPLE, lines("@..@. ..##. .@..@ ..... @...."), 1, "do not join the start to the goal"),
        (SAMPLE, lines("@..@. ..##. .@..@ ..... @...."), 1, "they stop at (4, 0)"),
        (SAMPLE, SAMPLE_TEXT[2:], 1, "no mark is a move from the start"),
        (SAMPLE, lines("@..@. ..##. .@..@ ..@.. @...@"), 1, "1 stray mark beside a path of 5"),
        (Board(["@.@", "...", "..."]), lines("@@@ @.@ @.@"), 1, "6 moves where 2"),
        (SAMPLE, "Impossible", 1, "there is a path of 5 moves"),
        (SPLIT, lines("@#. ... .#@"), 1, 'the answer is "Impossible"'),
        (SPLIT, "impossible", 2, 'found "impossible", expected the rows or exactly "Impossible"'),
        (SPLIT, "Impossible.", 2, 'or exactly "Impossible"'),
        (SPLIT, "Imp\u043essible", 2, "U+043E (CYRILLIC SMALL LETTER O)"),
        (SPLIT, "Impossible\nImpossible", 2, 'more output follows "Impossible"'),
        (SAMPLE, "5\n" + SAMPLE_ANSWER, 2, "starts with the size line"),
        (SAMPLE, " \n", 2, "no output"),
        (SAMPLE, "@ . . @ .\n" * 5, 2, 'line 1, column 2 of "@ . . @ .": found a space'),
        (SAMPLE, "\n" + SAMPLE_ANSWER, 2, "line 1: found 0 cells, expected 5"),
        (SAMPLE, SAMPLE_ANSWER.replace("\n", ""), 2, "line 1: found 25 cells, expected 5"),
        (SAMPLE, SAMPLE_ANSWER[:-6], 2, "found 4 rows, expected 5"),
        (SAMPLE, SAMPLE_ANSWER + "\ndone", 2, 'more output follows the 5 rows: "done"'),
        (SAMPLE, b"@.\xff\x1b[2J", 2, "byte 0xFF"),
    ],
)
def test_a_rejection_says_why(board, output, code, reason):
    assert code_from_both(board, output) == code
    assert reason in check_answer(board, output).reason


def test_output_past_the_limit_is_the_contestants_fault():
    assert code_from_both(SPLIT, b"Impossible".ljust(16 * 2**20 + 1)) == 2


@settings(max_examples=300)
@given(
    boards(8),
    st.integers(0, 72),
    st.binary(max_size=1) | st.sampled_from([b"@", b".", b"#", b" ", b"\n"]),
)
def test_both_checkers_agree_on_a_damaged_answer(board, position, patch):
    answer = str(solve(board)).encode()
    at = position % len(answer)
    damaged = answer[:at] + patch + answer[at + 1 :]
    if code_from_both(board, damaged) == 0:
        assert damaged.count(b"@") == answer.count(b"@")


@pytest.fixture
def outputs(folder):
    for name, text in {"right": SAMPLE_ANSWER, "wrong": "Impossible\n", "junk": "?"}.items():
        Path(name).write_text(text)


def standalone(*args, stdin=b"", env=()):
    command = [sys.executable, "-I", "-S", CHECKER, *args]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | dict(env))


@pytest.mark.usefixtures("outputs")
@pytest.mark.parametrize(
    ("args", "code", "prefix"),
    [
        ("board.in right", 0, "ok "),
        ("board.in right right", 0, "ok "),
        ("board.in wrong right", 1, "wrong answer "),
        ("board.in junk", 2, "wrong output format "),
        ("board.in missing", 2, "wrong output format "),
        ("board.in right wrong", 3, "FAIL "),
        ("board.in right missing", 3, "FAIL "),
        ("junk right", 3, "FAIL "),
        ("missing right", 3, "FAIL "),
        ("board.in", 3, "FAIL "),
        ("board.in right right right", 3, "FAIL "),
        ("--testset tests --group 2 board.in wrong right", 1, "wrong answer "),
        ("board.in right right --group 2", 0, "ok "),
        ("--what board.in right", 3, "FAIL "),
        ("- -", 3, "FAIL "),
    ],
)
def test_testlibs_protocol(knight, args, code, prefix):
    ours, theirs = knight("check", *args.split()), standalone(*args.split())
    assert (ours.code, theirs.returncode, ours.out) == (code, code, "")
    assert code == 3 or theirs.stdout == theirs.stderr.rstrip()  # DMOJ shows only standard output.
    assert ours.err.startswith(prefix)
    assert theirs.stderr.decode().startswith(prefix)


@pytest.mark.usefixtures("outputs")
@pytest.mark.parametrize(
    ("output", "code", "message"),
    [("right", 42, "ok"), ("wrong", 43, "wrong answer"), ("junk", 43, "wrong output format")],
)
def test_kattis_protocol(output, code, message):
    Path("feedback").mkdir()
    data = Path(output).read_bytes()
    assert standalone("board.in", "right", "feedback/", stdin=data).returncode == code
    assert Path("feedback/judgemessage.txt").read_text().startswith(message)
    assert standalone("board.in", "wrong", "feedback/", stdin=data).returncode == 3


@pytest.mark.usefixtures("outputs")
def test_kattis_may_give_an_empty_answer():
    Path("empty").touch()
    assert (
        standalone("board.in", "empty", ".", "a-flag", stdin=SAMPLE_ANSWER.encode()).returncode
        == 42
    )
    assert standalone("board.in", "empty", ".", stdin=b"Impossible").returncode == 43


@pytest.mark.usefixtures("outputs")
@pytest.mark.parametrize("order", [["wrong", "right"], ["right", "wrong"]])
def test_eolymps_variables_settle_the_order(order):
    env = {"EOLYMP": "1", "INPUT_FILE": "board.in", "OUTPUT_FILE": "wrong", "ANSWER_FILE": "right"}
    assert standalone("board.in", *order, env=env).returncode == 1


@pytest.mark.usefixtures("outputs")
@pytest.mark.parametrize(
    ("files", "code", "outcome", "reason"),
    [
        ("right right", 0, "accepted", "a shortest path"),
        ("wrong right", 1, "wrong-answer", "there is a path"),
        ("junk right", 2, "presentation-error", '"Impossible"'),
        ("right wrong", 3, "fail", "the jury's answer is wrong"),
    ],
)
def test_testlibs_report_file(knight, files, code, outcome, reason):
    Path("junk").write_bytes("<é&>".encode())
    for check in (lambda *a: knight("check", *a).code, lambda *a: standalone(*a).returncode):
        assert check("board.in", *files.split(), "report") == code
        assert reason in Path("report").read_text("utf-8")
        assert check("board.in", *files.split(), "report", "-appes") == code
        result = ET.parse("report").getroot()
        assert result.tag == "result"
        assert result.get("outcome") == outcome
        assert reason in result.text
        Path("report").unlink()


@pytest.mark.parametrize("other", [solve(SAMPLE), solve(SAMPLE).path, SAMPLE_ANSWER.split(), []])
def test_an_answer_that_is_no_text_is_a_type_error(other):
    with pytest.raises(TypeError, match=f"^found {type(other).__name__}, expected str or bytes"):
        check_answer(SAMPLE, other)


def test_an_answer_may_be_a_bytearray_or_a_subclass_of_str_but_not_none():
    class Text(str):
        pass

    assert check_answer(SAMPLE, bytearray(SAMPLE_ANSWER, "ascii"))
    assert check_answer(SAMPLE, Text(SAMPLE_ANSWER))
    with pytest.raises(TypeError, match="found NoneType, expected str or bytes"):
        check_answer(SAMPLE, None)


def test_the_output_may_be_piped(knight):
    result = knight("check", "board.in", "-", stdin=SAMPLE_ANSWER)
    assert result == (0, "", "ok a shortest path, 5 moves\n")


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, MemoryError])
def test_a_crash_of_ours_is_not_blamed_on_the_contestant(knight, monkeypatch, error):
    def crash(*args):
        raise error

    monkeypatch.setattr("networkx.shortest_path", crash)
    code, _, err = knight("check", "board.in", "-", stdin=SAMPLE_ANSWER)
    assert (code, err[:5]) == (3, "FAIL ")


def test_an_answer_of_the_wrong_type_is_refused_unsolved(monkeypatch):
    monkeypatch.delattr("networkx.shortest_path")
    with pytest.raises(TypeError, match="expected str or bytes"):
        check_answer(SAMPLE, ["Impossible"])
    with pytest.raises(TypeError, match="expected a Board"):
        check_answer("Impossible", SAMPLE)
