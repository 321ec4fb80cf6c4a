"""`knight solve`, and what all commands share."""

import json
from pathlib import Path

import pytest
import reference
from boards import SAMPLE_ANSWER, SAMPLE_ROWS, SAMPLE_TEXT, SPLIT

import cli
import solver


@pytest.mark.parametrize("args", [["board.in"], ["solve", "board.in"], [], ["-"], ["solve"]])
def test_solving_prints_the_answer_and_nothing_else(knight, args):
    assert knight(*args, stdin=SAMPLE_TEXT) == (0, SAMPLE_ANSWER, "")


def test_impossible_is_a_success(knight):
    assert knight(stdin=str(SPLIT)) == (0, "Impossible\n", "")


def test_an_option_may_come_first(knight):
    assert knight("--editorial", "board.in").out == reference.editorial_answer(SAMPLE_ROWS)


def test_a_bad_file_does_not_stop_the_others(knight):
    code, out, err = knight("board.in", "missing.in", "-", stdin=str(SPLIT))
    assert out == f"==> board.in <==\n{SAMPLE_ANSWER}\n==> <stdin> <==\nImpossible\n"
    assert (code, err) == (2, "knight: missing.in: No such file or directory\n")


def test_json_has_one_line_for_each_input(knight):
    Path("bad.in").write_text("2\n@x\n")
    code, out, _ = knight("--json", "board.in", "bad.in", "-", stdin=str(SPLIT))
    path = [[0, 0], [2, 1], [4, 0], [3, 2], [2, 4], [0, 3]]
    assert code == 2
    assert [json.loads(line) for line in out.splitlines()] == [
        {"file": "board.in", "size": 5, "start": [0, 0], "goal": [0, 3], "moves": 5, "path": path},
        {"file": "bad.in", "error": "bad.in:2:2: found 'x', expected . # or @"},
        {"file": "-", "size": 3, "start": [0, 0], "goal": [2, 2], "moves": None, "path": None},
    ]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["."], "knight: .: "),
        (["\x1b[2J.in"], "knight: \\x1b[2J.in: "),
        (["slove", "board.in"], "did you mean 'knight solve'?"),
        (["solved.in"], "No such file"),
        (["--jsno"], "--json"),
        (["--\x1b"], "\\x1b"),
        ([], "knight: <stdin>:1:1: found nothing"),
    ],
)
def test_a_mistake_gets_one_clean_line(knight, args, message):
    code, out, err = knight(*args)
    assert (code, out) == (2, "")
    assert message in err
    assert err.removesuffix("\n").isprintable()


def test_a_command_wins_over_a_file_and_a_file_over_a_guess(knight):
    for name in ("solve", "slove"):
        Path(name).write_text(str(SPLIT))
    assert knight("solve", stdin=SAMPLE_TEXT).out == SAMPLE_ANSWER
    assert knight("slove").out == "Impossible\n"


def test_version(knight):
    assert knight("--version") == (0, f"knight, version {solver.__version__}\n", "")


@pytest.mark.parametrize("command", cli.main.commands)
def test_each_commands_help_has_an_example(knight, command):
    code, out, _ = knight(command, "-h")
    assert code == 0
    assert f"knight {command} " in out.partition("Example:")[2]
    assert f"  {command} " in knight("-h").out


def test_help_is_a_word_too(knight):
    assert knight("help", "stress") == knight("stress", "-h")
    assert knight("help") == knight("-h")
    assert "No such command 'nothing'" in knight("help", "nothing").err


def test_a_fault_of_ours_does_not_pass_for_bad_input(knight, monkeypatch):
    monkeypatch.setattr("networkx.shortest_path", lambda *_: int("x"))
    code, _, err = knight("board.in")
    assert (code, err[:22]) == (70, "knight: internal error")
