import hashlib
import math
from pathlib import Path

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from solver import generate_board, parse_board, solve
from solver.generate import KINDS

seeds = st.integers(0, 2**64)


@pytest.mark.parametrize("density", [0, 0.2, 0.7, 1])
def test_a_random_board_has_about_its_density(density):
    board = generate_board(50, density=density, seed=1)
    assert len(board.cuts) / 2498 == pytest.approx(density, abs=0.03)


def test_an_open_board_has_no_cuts_and_any_endpoints():
    made = {generate_board(2, kind="open", density=1, seed=seed).rows for seed in range(60)}
    assert made == {tuple(rows) for rows in reference.every_board(2) if "#" not in "".join(rows)}


@given(st.integers(3, 12), seeds)
def test_a_maze_is_a_tree_with_its_endpoints_farthest_apart(size, seed):
    board = generate_board(size, kind="maze", seed=seed)
    cells = reference.cells_with(board.rows, ".@")
    distances = reference.search(board.rows, board.start)[0]
    assert len(distances) == len(cells)
    assert sum(len(reference.neighbours(board.rows, c)) for c in cells) == 2 * (len(cells) - 1)
    assert distances[board.goal] == max(distances.values()) >= size


@pytest.mark.parametrize("seed", range(10))
def test_a_large_maze_is_long(seed):
    assert reference.fewest_moves(generate_board(50, kind="maze", seed=seed).rows) > 500


def test_a_path_longer_than_the_recursion_limit_can_be_listed():
    solution = solve(generate_board(100, kind="maze", seed=1))
    assert solution.moves > 1500
    assert list(solution.paths()) == [solution.path]


@given(st.integers(2, 5) | st.integers(2, 30), st.floats(0, 1), seeds)
def test_an_impossible_board_lets_both_ends_move(size, density, seed):
    board = generate_board(size, kind="impossible", density=density, seed=seed)
    assert reference.fewest_moves(board.rows) is None
    for endpoint in (board.start, board.goal):
        assert size == 2 or reference.neighbours(board.rows, endpoint)


def test_a_seed_gives_the_same_boards_on_every_python():
    # Not a right answer, only a fingerprint: it changes when the generator does.
    text = "".join(str(generate_board(20, kind=kind, seed=7)) for kind in KINDS)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "6c7105c5908b"


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (2, {"kind": "maze"}, "size 3 or more"),
        (1001, {}, "2 to 1,000"),
        (5, {"kind": "hard"}, "random, open, maze, impossible"),
        (5, {"density": 20}, "0 to 1"),
        (5, {"density": math.nan}, "0 to 1"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(size, options, message):
    with pytest.raises(ValueError, match=message):
        generate_board(size, **options)


def test_numpys_integers_are_sizes_and_seeds():
    assert generate_board(np.uint8(20), seed=np.int64(7)) == generate_board(20, seed=7)


def test_the_chosen_seed_is_printed_and_repeats_the_board(knight):
    _, board, told = knight("generate")
    assert knight("generate", "--seed", told.removeprefix("seed: "), "-o", "new.in") == (0, "", "")
    assert Path("new.in").read_text() == board != knight("generate").out


def test_the_options_reach_the_generator(knight):
    out = knight("generate", "--size=9", "--kind=impossible", "--density=0.5", "--seed=0").out
    assert parse_board(out) == generate_board(9, kind="impossible", density=0.5, seed=0)
