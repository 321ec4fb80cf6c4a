import copy
import dataclasses
import inspect
import pickle

import networkx as nx
import pytest
import reference
from boards import DETOUR, EXAMPLES, SAMPLE, SAMPLE_ANSWER, SPLIT, boards
from hypothesis import given

from solver import Board, Solution, move_graph, read_board, solve, to_svg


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


def test_a_solution_is_a_value():
    assert len({solve(SAMPLE), solve(SAMPLE), solve(SAMPLE, editorial=True)}) == 2


def facts(solution):
    paths = sorted(solution.paths())
    return str(solution), solution.moves, solution.path_count, paths, solution.random_path(1)


def test_nothing_depends_on_what_a_caller_does_to_the_results():
    solution, untouched = solve(SAMPLE), solve(SAMPLE)
    solution.path.pop(0)
    solution.distances.clear()
    assert solution.traffic == untouched.traffic
    solution.traffic.clear()
    assert facts(solution) == facts(untouched)
    for twin in (copy.copy(solution), pickle.loads(pickle.dumps(solution))):
        assert solution == twin == untouched
        assert (twin.path, twin.distances) == (untouched.path, untouched.distances)


def test_a_callers_path_may_be_too_long_but_counts_come_from_the_board():
    path = list(DETOUR)
    solution = Solution(board=SAMPLE, path=path)
    path.clear()
    assert (solution.moves, solution.path) == (7, DETOUR)
    assert str(solution) == reference.marked(SAMPLE.rows, DETOUR)
    for given_path in (solution, dataclasses.replace(solution, path=None)):
        assert facts(given_path)[2:] == facts(solve(SAMPLE))[2:]
        assert given_path.cuts_to_open == frozenset()


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ([], "to lead from"),
        (DETOUR[1:], "to lead from"),
        (DETOUR[:-1], "to lead from"),
        ([(0, 0), (0, 3)], "not a knight's move"),
        ([(0, 0), (1, 2), (2, 4), (0, 3)], r"\(1, 2\) is cut"),
        ([(0, 0), (-1, 2), (0, 3)], "off the 5 x 5 board"),
    ],
)
def test_an_illegal_path_is_refused(path, message):
    with pytest.raises(ValueError, match=message):
        Solution(SAMPLE, path)


def test_a_path_may_lead_from_the_goal_to_the_start():
    path = nx.shortest_path(move_graph(SAMPLE), SAMPLE.goal, SAMPLE.start)
    solution = Solution(SAMPLE, path)
    assert (solution.path, solution.moves, solution.path_count) == (path, 5, 11)
    assert str(solution) == reference.marked(SAMPLE.rows, path)
    assert "Shortest path: 5 moves" in to_svg(solution, animate=True)


@dataclasses.dataclass(frozen=True)
class Named(Solution):
    name: str = ""


def test_a_subclass_keeps_its_own_fields_in_a_pickle():
    mine = Named(SAMPLE, list(DETOUR), "mine")
    twin = pickle.loads(pickle.dumps(mine))
    assert (type(twin), twin.name, twin.moves, twin.path_count) == (Named, "mine", 7, 11)
    assert len({mine, twin, dataclasses.replace(mine, name="yours")}) == 2
    mine.path.clear()
    assert str(mine) == reference.marked(SAMPLE.rows, DETOUR)


def test_the_signature_has_no_back_door():
    assert list(inspect.signature(Solution).parameters) == ["board", "path"]
