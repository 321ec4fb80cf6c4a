import os
from itertools import islice
from pathlib import Path

import pytest
import reference
import searches
from boards import EXAMPLES

from solver import check_answer, read_board
from solver.judge.grading.grade import usual_groups
from solver.problem.cases import corner_cases, random_boards

CASES = corner_cases(0)


def test_a_suite_is_valid_inputs_with_right_answers_and_a_table(knight):
    code, table, _ = knight("suite", "new/tests")
    inputs = sorted(Path("new/tests").glob("*.in"))
    assert code == knight("validate", *inputs).code == 0
    assert len(inputs) == len(os.listdir("new/tests")) / 2 == 62
    for file, line in zip(inputs, table.splitlines()[1:], strict=True):
        board = read_board(file)
        moves = reference.fewest_moves(board.rows) or "Impossible"
        assert check_answer(board, file.with_suffix(".out").read_bytes()).ok
        assert line.split()[:4] == [file.stem, *map(str, (board.size, len(board.cuts), moves))]


def test_the_seed_varies_the_suite(knight):
    assert (
        knight("suite", "a").out == knight("suite", "b").out != knight("suite", "c", "--seed=1").out
    )


def test_the_later_cases(knight):
    knight("suite", ".")
    assert read_board("50-first-sample.in") == read_board(EXAMPLES / "sample1.in")
    assert reference.fewest_moves(read_board("51-long-path.in").rows) > 1024
    groups = {group.name: group.boards for group in usual_groups()}
    for name in ("61-straight-line-estimate.in", "62-straight-line-estimate-backward.in"):
        assert read_board(name) in groups["large"].values()


def test_a_suite_never_overwrites_and_never_stops_half_way(knight):
    Path("25-sample.out").write_text("mine")
    code, out, err = knight("suite", ".")
    assert (code, out) == (2, "")
    assert "25-sample.out exists, so nothing was written" in err
    assert sorted(os.listdir()) == ["25-sample.out", "board.in"]
    assert Path("25-sample.out").read_text() == "mine"


@pytest.mark.parametrize("jump", reference.JUMPS)
def test_each_move_is_needed_on_the_board_named_for_it(jump):
    down, right = jump
    name = f"move-{'down' if down > 0 else 'up'}{abs(down)}"
    rows = CASES[f"{name}-{'right' if right > 0 else 'left'}{abs(right)}"].rows
    assert reference.fewest_moves(rows) == 3
    assert reference.fewest_moves(rows, [j for j in reference.JUMPS if j != jump]) is None


@pytest.mark.parametrize(
    ("name", "wrapped"),
    [("wrap-past-row-end", (2, -3)), ("wrap-past-top", (3, 1)), ("wrap-past-left", (1, 3))],
)
def test_wrapping_is_a_short_cut_on_the_boards_named_for_it(name, wrapped):
    # On 5 x 5 these are the moves (1, 2), (-2, 1) and (1, -2) after wrapping round.
    rows = CASES[name].rows
    assert reference.fewest_moves(rows, [*reference.JUMPS, wrapped]) < reference.fewest_moves(rows)


@pytest.mark.parametrize("largest", [2, 3, 4, 7, 60])
def test_generated_cases_start_small_and_keep_to_the_largest_size(largest):
    sizes = [board.size for board in corner_cases(1, largest).values()]
    assert sizes == sorted(sizes)
    assert sizes[-1] == max(b.size for b in islice(random_boards(1, largest), 100)) == largest


def test_the_corner_cases_catch_a_family_of_wrong_searches():
    left = dict(searches.wrong_searches())
    # The boards that were chosen for them catch the most, so they come before the other large ones.
    for _, board in sorted(CASES.items(), key=lambda c: c[1].size > 6 and "search" not in c[0]):
        moves = reference.fewest_moves(board.rows)
        left = {name: a for name, a in left.items() if searches.best_first(board.rows, *a) == moves}
    assert list(left) == []
