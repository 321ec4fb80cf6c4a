from itertools import combinations

import reference
from boards import EXAMPLES, boards
from hypothesis import example, given, settings

from solver import Board, read_board, solve


def moves_with(board, opened):
    grid = [list(row) for row in board.rows]
    for r, c in opened:
        grid[r][c] = "."
    return reference.fewest_moves(grid)


@settings(max_examples=200)
@given(boards(5))
# One cut and a long way round must beat two cuts and the direct way.
@example(Board(["..###", "#..#.", "##.##", "#.#.#", "@.#@#"]))
@example(Board(["@####", "#####", "#####", "#####", "####@"]))
def test_the_cuts_to_open_are_the_fewest_and_then_the_quickest(board):
    found, cuts = solve(board).cuts_to_open, reference.cells_with(board.rows, "#")
    if moves_with(board, cuts) is None:
        assert found is None
        return
    options = (
        (count, moves)
        for count in range(len(found) + 1)
        for opened in combinations(cuts, count)
        if (moves := moves_with(board, opened))
    )
    assert type(found) is frozenset
    assert (len(found), moves_with(board, found)) == min(options)


def test_one_cut_beats_two_however_long_the_way_round():
    maze = read_board(EXAMPLES / "maze.in")
    board = maze.cut(solve(maze).path[400])
    assert moves_with(board, []) is None
    [cut] = solve(board).cuts_to_open
    assert moves_with(board, [cut])


@given(boards(9))
def test_the_cuts_to_open_are_the_same_from_either_end(board):
    assert solve(board.starting_at(board.goal)).cuts_to_open == solve(board).cuts_to_open
