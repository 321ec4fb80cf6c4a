import itertools
import pickle

import pytest
from boards import SAMPLE, SAMPLE_ROWS, SAMPLE_TEXT

from solver import Board, BoardError


def test_a_board_knows_its_parts():
    assert (SAMPLE.size, SAMPLE.start, SAMPLE.goal) == (5, (0, 0), (0, 3))
    assert SAMPLE.rows == tuple(SAMPLE_ROWS)
    assert SAMPLE.cuts == {(1, 2), (1, 3)}
    assert str(SAMPLE) == SAMPLE_TEXT


def test_a_board_is_a_value():
    twin = Board.from_cells(5, (0, 3), (0, 0), iter([(1, 2), (1, 3)]))
    assert {twin, pickle.loads(pickle.dumps(twin))} == {SAMPLE}
    for name in ("rows", "start", "cuts"):
        with pytest.raises(AttributeError):
            setattr(twin, name, ())


def test_cut_returns_an_edited_copy():
    assert SAMPLE.cut((4, 4), (1, 2)).cuts == {(1, 2), (1, 3), (4, 4)}
    assert SAMPLE.rows[4] == "....."


def test_uncut_and_with_ends_return_edited_copies():
    assert SAMPLE.uncut((1, 2), (4, 4), (0, 0)).rows[:2] == ("@..@.", "...#.")
    assert SAMPLE.with_ends((1, 4), (0, 3)).rows[:2] == ("...@.", "..##@")
    assert SAMPLE.with_ends((1, 4), (0, 3)).start == (0, 3)
    assert SAMPLE.rows == tuple(SAMPLE_ROWS)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Board(SAMPLE_TEXT), "parse_board"),
        (lambda: Board([]), "0 rows"),
        (lambda: Board(itertools.repeat("..")), "too many rows"),
        (lambda: Board([["@", "."], [".", "@"]]), "found list, expected str"),
        (lambda: Board(["@.", "@"]), "row 1: found 1 cell, expected 2"),
        (lambda: Board(["@.", "\x1b@"]), r"\(1, 0\): found U\+001B"),
        (lambda: Board(["@@", "@."]), "3 marks"),
        (lambda: Board.from_cells(10**9, (0, 0), (0, 1)), "2 to 1,000"),
        (lambda: Board.from_cells(2.5, (0, 0), (0, 1)), "size 2.5"),
        (lambda: Board.from_cells(3, (1, 1), (1, 1)), "two different cells"),
        (lambda: Board.from_cells(3, (0, 0), (3, 0)), "off the 3 x 3 board"),
        (lambda: SAMPLE.cut((-1, 0)), "off the 5 x 5 board"),
        (lambda: SAMPLE.cut((0, 3)), "it is the goal"),
        (lambda: SAMPLE.uncut((5, 0)), "off the 5 x 5 board"),
        (lambda: SAMPLE.with_ends((0, 0), (1, 2)), r"\(1, 2\): it is cut"),
        (lambda: SAMPLE.with_ends((2, 2), [2, 2]), "two different cells"),
        (lambda: SAMPLE.cut(1, 2), r"expected a \(row, col\) cell"),
        (lambda: SAMPLE.cut((1.5, 2)), r"expected a \(row, col\) cell"),
    ],
)
def test_an_invalid_board_cannot_be_made(make, message):
    with pytest.raises(BoardError, match=message):
        make()
