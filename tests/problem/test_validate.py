import re
from pathlib import Path

import pytest
from boards import EXAMPLES, SAMPLE_ANSWER, SAMPLE_TEXT, boards, empty
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.problem.validate import first_fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "1:1: found the end of the file"),
        ("\ufeff" + SAMPLE_TEXT, "1:1: found U+FEFF (BYTE ORDER MARK)"),
        (SAMPLE_TEXT[2:], "1:1: found '@', expected a size from 2 to 50"),
        ("0" + SAMPLE_TEXT, "1:1: found size 05"),
        ("1\n@\n", "1:1: found size 1"),
        (str(empty(51)), "1:1: found size 51"),
        (SAMPLE_TEXT.replace("\n", "\r\n"), "1:2: found U+000D (CARRIAGE RETURN)"),
        (SAMPLE_TEXT.replace("##.", "##. "), "3:6: found a space"),
        (SAMPLE_TEXT.replace("##.", "##"), "3:5: found a line end"),
        (SAMPLE_TEXT[:-1], "6:6: found the end of the file, expected the end of the line"),
        (SAMPLE_TEXT + "\n", "7:1: found a line end, expected the end of the file"),
        ("2\n.@\n..\n", "2:2: found 1 mark"),
        ("5\n" + SAMPLE_ANSWER + "x", "4:2: found 6 marks"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_first_fault_is_named_with_its_place(text, fault):
    assert first_fault(text.encode(), "f").startswith(f"f:{fault}")


@settings(max_examples=300)
@given(boards(4), st.integers(0, 24), st.integers(0, 1), st.text(".#@\n\r 03", max_size=1))
def test_it_agrees_with_a_regular_expression(board, at, dropped, added):
    text = str(board)[:at] + added + str(board)[at + dropped :]
    forms = [rf"{n}\n([.#@]{{{n}}}\n){{{n}}}" for n in range(2, 51)]
    valid = text.count("@") == 2 and any(re.fullmatch(form, text) for form in forms)
    assert (first_fault(text.encode(), "f") is None) == valid


def test_the_examples_are_valid(knight):
    code, out, _ = knight("validate", *EXAMPLES.glob("*.in"))
    assert (code, out.count(": ok\n")) == (0, 6)


def test_each_file_is_reported_and_the_worst_sets_the_exit_code(knight):
    Path("bad.in").write_text("x")
    expected = "bad.in:1:1: found 'x', expected a size from 2 to 50\nboard.in: ok\n"
    assert knight("validate", "bad.in", "board.in") == (1, expected, "")
    assert knight("validate", "missing.in", "bad.in", "board.in")[:2] == (2, expected)
