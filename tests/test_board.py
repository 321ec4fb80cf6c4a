import itertools
import pickle

import pytest
import reference
from boards import SAMPLE, SAMPLE_ROWS, SAMPLE_TEXT

import solver
from solver import Board, BoardError, check_answer, parse_board, solve, to_svg


def test_a_board_knows_its_parts():
    assert (SAMPLE.size, SAMPLE.start, SAMPLE.goal) == (5, (0, 0), (0, 3))
    assert SAMPLE.rows == tuple(SAMPLE_ROWS)
    assert SAMPLE.cuts == {(1, 2), (1, 3)}
    assert str(SAMPLE) == SAMPLE_TEXT


def test_a_board_is_a_value():
    twin = Board.from_cells(5, (0, 0), (0, 3), iter([(1, 2), (1, 3)]))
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
    assert SAMPLE.with_ends((1, 4), (0, 3)).start == (1, 4)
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
        (lambda: SAMPLE.with_ends((0, 0), (1, 2)), r"\(1, 2\): it is cut; uncut opens it"),
        (lambda: SAMPLE.with_ends((2, 2), [2, 2]), "two different cells"),
        (lambda: SAMPLE.cut(1, 2), r"expected a \(row, col\) cell"),
        (lambda: SAMPLE.cut((1.5, 2)), r"expected a \(row, col\) cell"),
    ],
)
def test_an_invalid_board_cannot_be_made(make, message):
    with pytest.raises(BoardError, match=message):
        make()


def test_the_start_can_be_chosen_and_everything_follows_it():
    board = Board.from_cells(8, start=(0, 7), goal=(7, 0))
    turned = Board.from_cells(8, start=(7, 0), goal=(0, 7))
    assert turned == board.starting_at((7, 0)) == board.with_ends((7, 0), (0, 7))
    assert turned.with_ends((0, 7), (7, 0)) == board
    assert (board.start, turned.start, turned.goal) == ((0, 7), (7, 0), (0, 7))
    assert turned != board == parse_board(str(turned)) == turned.starting_at((0, 7))
    assert pickle.loads(pickle.dumps(turned.cut((1, 1)).uncut((1, 1)))) == turned
    solution = solve(turned)
    assert (solution.path[0], solution.distances) == (
        (7, 0),
        reference.search(board.rows, (7, 0))[0],
    )
    assert check_answer(turned, str(solution))
    assert "start (7, 0)" in to_svg(turned)
    with pytest.raises(BoardError, match="with_ends"):
        board.starting_at((3, 3))


def test_a_set_given_to_cut_is_told_how():
    with pytest.raises(BoardError, match=r"cut\(\*cells\)"):
        Board.from_cells(8, (0, 0), (7, 7)).cut({(1, 1), (2, 2)})


def test_the_package_offers_the_public_names_and_each_has_a_docstring():
    assert [name for name in dir(solver) if name[0] != "_"] == sorted(solver.__all__)
    public = [getattr(solver, name) for name in solver.__all__]
    public += [v for c in (Board, solver.Solution) for k, v in vars(c).items() if k[0] != "_"]
    assert [thing for thing in public if not thing.__doc__] == []
