import pytest
import reference
from boards import EXAMPLES, SAMPLE, SAMPLE_ANSWER, SPLIT, boards, empty
from hypothesis import given

from solver import Board, read_board, solve


def assert_agrees_with_the_reference(board):
    solution = solve(board)
    assert solution.moves == reference.fewest_moves(board.rows)
    assert str(solve(board, editorial=True)) == reference.editorial_answer(board.rows)
    if solution.moves is not None:
        assert reference.is_legal(board.rows, solution.path)
        assert str(solution) == reference.marked(board.rows, solution.path)


@pytest.mark.parametrize(("n", "count"), [(2, 6 * 2**2), (3, 36 * 2**7)])
def test_every_tiny_board(n, count):
    tiny = {Board(rows) for rows in reference.every_board(n)}
    assert len(tiny) == count
    for board in tiny:
        assert_agrees_with_the_reference(board)


@given(boards())
def test_random_boards(board):
    assert_agrees_with_the_reference(board)
    assert solve(board).distances == reference.search(board.rows, board.start)[0]


def test_the_statements_answer():
    assert str(solve(SAMPLE)) == SAMPLE_ANSWER


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("sample1.in", ".....\n.@@..\n...@.\n.@...\n.....\n"),
        ("sample2.in", "@..@.\n..##.\n.@@..\n...@.\n.@...\n"),
        ("sample3.in", "Impossible\n"),
    ],
)
def test_the_editorials_answers(name, published):
    assert str(solve(read_board(EXAMPLES / name), editorial=True)) == published


def test_impossible_is_a_result():
    solution = solve(SPLIT)
    assert (solution.path, solution.moves, solution.path_count) == (None, None, 0)
    assert list(solution.paths()) == []
    assert str(solution) == "Impossible\n"


def test_the_published_path_counts():
    counts = [solve(empty(n)).path_count for n in range(2, 13)]
    assert counts == [0, 2, 2, 8, 4, 6, 108, 40, 20, 858, 252]  # OEIS A120399
    assert solve(empty(50)).path_count == 1_004_794_266_060
    assert solve(SAMPLE).path_count == 11


@given(boards(6))
def test_paths_are_exactly_the_shortest_ones(board):
    solution, expected = solve(board), reference.shortest_paths(board.rows)
    assert sorted(solution.paths()) == sorted(expected)
    assert solution.path_count == len(expected)


def test_paths_are_lazy():
    board = empty(50)
    assert reference.is_legal(board.rows, next(solve(board).paths()))


def test_a_solution_is_a_value():
    assert len({solve(SAMPLE), solve(SAMPLE), solve(SAMPLE, editorial=True)}) == 2
