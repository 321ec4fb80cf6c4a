import re
import xml.etree.ElementTree as ET
from decimal import Decimal
from itertools import pairwise

import pytest
import reference
from boards import EXAMPLES, SAMPLE, SPLIT, boards, empty
from hypothesis import given, settings

from solver import read_board, solve, to_svg
from solver.formats.cells import GOAL_TINT, PATH_COLOUR, START_TINT


class Seen:
    """What a picture shows, read back from its geometry."""

    def __init__(self, subject, values=None):
        self.board = getattr(subject, "board", subject)
        self.root = ET.fromstring(to_svg(subject, values=values))
        self.left, self.top, side, _ = self.boxes(self.all("path")[0])[0]
        self.cell = side / self.board.size

    def all(self, name):
        return self.root.findall(f".//{{*}}{name}")

    def boxes(self, path):
        found = re.findall(r"M([\d.]+),([\d.]+)h([\d.]+)v([\d.]+)", path.get("d"))
        return [tuple(map(float, box)) for box in found]

    def cell_at(self, x, y):
        return (float(y) - self.top) // self.cell, (float(x) - self.left) // self.cell

    def colours(self):
        """The topmost colour at each cell's centre, for cells that are more than a chequer."""
        colours = {}
        for path in [path for path in self.all("path")[1:] if not path.get("fill-rule")]:
            for x, y, width, height in self.boxes(path):
                for index in range(round(width / height)):
                    centre = x + (index + 0.5) * height, y + height / 2
                    colours[self.cell_at(*centre)] = path.get("fill")
        return colours

    def words(self):
        """The topmost text on each cell."""
        placed = {}
        for text in self.all("text"):
            middle = float(text.get("y")) - float(text.get("font-size")) / 3
            placed[self.cell_at(text.get("x"), middle)] = text.text
        return {
            cell: w for cell, w in placed.items() if 0 <= min(cell) <= max(cell) < self.board.size
        }

    def caption(self):
        bottom = self.top + self.cell * self.board.size
        return [t.text for t in self.all("text") if float(t.get("y")) > bottom]


def brightness(colour):
    return sum(w * c for w, c in zip((0.21, 0.72, 0.07), bytes.fromhex(colour[1:]), strict=True))


@settings(max_examples=40)
@given(boards())
def test_a_puzzle_shows_its_holes_and_endpoints_and_no_more(board):
    seen = Seen(board)
    assert set(seen.colours()) == set(reference.cells_with(board.rows, "#"))
    assert seen.words() == {board.start: "S", board.goal: "G"}


def test_an_answer_numbers_its_moves_and_points_each_arrow_forward():
    solution = solve(SAMPLE)
    seen = Seen(solution)
    assert seen.words() == dict(zip(solution.path, "S1234G", strict=True))
    [arrows] = [group for group in seen.all("g") if group.get("fill") == PATH_COLOUR]
    for arrow, move in zip(arrows, pairwise(solution.path), strict=True):
        points = [point.split(",") for point in arrow.get("d").strip("Mz").split()]
        assert (seen.cell_at(*points[0]), seen.cell_at(*points[3])) == move


@pytest.mark.parametrize("board", [read_board(EXAMPLES / "maze.in"), empty(300)], ids=repr)
def test_a_crowded_path_numbers_some_of_its_steps(board):
    solution = solve(board)
    steps = {cell: int(w) for cell, w in Seen(solution).words().items() if w.isdigit()}
    assert 5 < len(steps) < 100
    assert all(solution.path[step] == cell for cell, step in steps.items())


def test_an_impossible_board_shows_both_regions():
    board = read_board(EXAMPLES / "impossible.in")
    colours = Seen(solve(board)).colours()
    for endpoint, tint in ((board.start, START_TINT), (board.goal, GOAL_TINT)):
        reached = reference.search(board.rows, endpoint)[0]
        assert {cell for cell in colours if colours[cell] == tint} == set(reached)


def test_a_heat_map_darkens_with_the_value_and_has_numbers_and_a_legend():
    values = {(4, col): 10 * col for col in range(5)}
    seen = Seen(SAMPLE, values)
    shades = [brightness(seen.colours()[cell]) for cell in values]
    assert all(a > b for a, b in pairwise(shades))
    assert [seen.words()[cell] for cell in values] == ["0", "10", "20", "30", "40"]
    assert seen.caption()[-2:] == ["0", "40"]


def test_numbers_are_left_out_where_they_do_not_fit():
    assert set(Seen(empty(100), {(5, 5): 1, (6, 6): 2}).words().values()) == {"S", "G"}


@pytest.mark.parametrize(
    ("low", "high", "ends"),
    [
        (3, 3, ["3", "3"]),
        (0, 0, ["0", "0"]),
        (-1.7e308, 1.7e308, ["-1.7e+308", "1.7e+308"]),
        (0, 5e-324, ["0", "4.94e-324"]),
        (1.00001, 1.00002, ["1.00001", "1.00002"]),
        (False, Decimal("0.25"), ["0", "0.25"]),
    ],
)
def test_awkward_values_give_a_sensible_scale(low, high, ends):
    seen = Seen(SAMPLE, {(4, 0): low, (4, 1): high})
    assert seen.caption()[-2:] == ends
    assert (seen.colours()[4, 0] == seen.colours()[4, 1]) == (low == high)


def test_no_values_is_no_heat_map():
    assert to_svg(SAMPLE, values={}) == to_svg(SAMPLE)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({(0, 1): float("nan")}, r"nan for \(0, 1\)"),
        ({(0, 1): float("inf")}, "finite"),
        ({(0, 1): 10**5000}, "huge integer"),
        ({(0, 1): "<b>"}, "finite"),
        ({(0, 5): 1}, "off the 5 x 5 board"),
        ({(1, 2): 1}, "is cut"),
        ({"r0c1": 1}, r"expected a \(row, col\) cell"),
        ([1, 2], "found list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_values_are_refused(values, message):
    with pytest.raises(ValueError, match=message):
        to_svg(SAMPLE, values=values)


@pytest.mark.parametrize("board", [SAMPLE, SPLIT])
def test_a_picture_has_nothing_that_a_notebook_or_a_converter_mishandles(board):
    solution = solve(board)
    picture = to_svg(solution, values=solution.distances)
    assert not re.search(r"\bid=|style|<use|marker|url\(|dominant-baseline", picture)


def test_things_draw_themselves_up_to_the_limit():
    for subject in (SAMPLE, solve(SAMPLE)):
        assert subject._repr_svg_() == to_svg(subject) == to_svg(subject)._repr_svg_()
    for subject in (empty(301), solve(empty(301))):
        assert subject._repr_svg_() is None
        assert len(repr(subject)) < 90
        with pytest.raises(ValueError, match=r"limit .* 300"):
            to_svg(subject)


def test_draw(knight):
    solution = solve(SAMPLE)
    assert knight("draw", "board.in") == (0, to_svg(solution), "")
    assert knight("draw", "board.in", "--no-path").out == to_svg(SAMPLE)
    distances = reference.search(SAMPLE.rows, SAMPLE.start)[0]
    assert knight("draw", "board.in", "--distances").out == to_svg(solution, values=distances)
