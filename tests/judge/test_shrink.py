import reference
from boards import boards
from hypothesis import assume, given, settings

from solver import Board, generate_board
from solver.judge import shrink as shrinking
from solver.judge.diagnose import survey


def shrink(board, fails, has_time):
    """The last board that failed."""
    return [board, *shrinking.shrink(board, lambda b: b if fails(b) else None, has_time)][-1]


def forever():
    return True


@settings(max_examples=30)
@given(boards())
def test_a_fault_that_needs_a_long_path_ends_on_a_small_board(board):
    def fails(candidate):
        return (reference.fewest_moves(candidate.rows) or 0) >= 4

    assume(fails(board))
    small = shrink(board, fails, forever)
    assert fails(small)
    assert small.size <= 6


def test_a_fault_that_needs_a_size_keeps_just_that():
    small = shrink(generate_board(50, seed=1), lambda board: board.size >= 33, forever)
    assert (small.size, small.cuts) == (33, frozenset())


def test_only_the_cut_that_matters_is_kept():
    board = Board(["@####", "#####", "#####", "#####", "####@"])
    assert shrink(board, lambda b: b.size == 5 and (2, 3) in b.cuts, forever).cuts == {(2, 3)}


def test_no_attempt_starts_once_time_is_up():
    attempts = []
    board = generate_board(50, seed=1)
    assert shrink(board, attempts.append, lambda: len(attempts) < 3) == board
    assert len(attempts) == 3


@settings(max_examples=30)
@given(boards(9))
def test_a_simpler_board_starts_where_a_program_would_take_it_to(board):
    assert [simpler for simpler in shrinking._simpler(board) if simpler.start > simpler.goal] == []


def test_so_does_every_board_of_the_survey():
    assert [board for board in survey._boards(50) if board.start > board.goal] == []
