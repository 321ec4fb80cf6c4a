import pickle
import re
import xml.etree.ElementTree as ET
from decimal import Decimal
from itertools import pairwise

import pandas as pd
import pytest
import reference
from boards import DETOUR, EXAMPLES, SAMPLE, SPLIT, boards, empty
from hypothesis import given, settings

from solver import Solution, generate_board, move_graph, read_board, solve, to_svg
from solver.formats.palette import GOAL_TINT, PATH_COLOUR, START_TINT


class Seen:
    """What a picture shows, read back from its geometry."""

    def __init__(self, subject, values=None, **options):
        self.board = getattr(subject, "board", subject)
        self.root = ET.fromstring(to_svg(subject, values=values, **options))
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


def size_of(picture):
    root = ET.fromstring(picture)
    zoom = float(root.get("width")) / float(root.get("viewBox").split()[2])
    return float(root.get("width")), float(root.get("height")), zoom


@pytest.mark.parametrize("size", [2, 5, 6, 8, 20, 50, 300])
def test_a_picture_fits_a_notebook_with_its_words_unshrunk(size):
    apart = solve(generate_board(size, kind="impossible", density=0.6, seed=1))
    full = to_svg(apart, animate=True, title="A title that is too long for one line of the key")
    for shown in (apart.board, solve(empty(size)), full):
        width, height, zoom = size_of(shown._repr_svg_())
        assert (width <= 930, height <= 580, zoom) == (True, True, 1)
    assert size < 20 or size_of(full)[0] > 900


@pytest.mark.parametrize("size", [5, 50])
@pytest.mark.parametrize("width", [100, 300, 2000])
def test_a_width_holds_in_a_file_and_in_a_notebook(size, width):
    picture = to_svg(empty(size), width=width)
    assert size_of(picture)[0] == size_of(picture._repr_svg_())[0] == width
    assert width != 300 or size_of(picture)[2] == 1


def test_a_picture_can_be_pickled():
    picture = to_svg(empty(20))
    assert pickle.loads(pickle.dumps(picture))._repr_svg_() == picture._repr_svg_()


def test_a_large_picture_has_a_line_through_its_path():
    solution = solve(empty(100))
    seen = Seen(solution)
    [line] = [path for path in seen.all("path") if path.get("stroke") == PATH_COLOUR]
    assert [seen.cell_at(*p.split(",")) for p in line.get("d")[1:].split()] == solution.path


def test_a_long_paths_colour_shows_its_progress():
    seen = Seen(solve(read_board(EXAMPLES / "maze.in")))
    stretches = [(g.get("fill"), len(g)) for g in seen.all("g") if g.get("fill")]
    assert (len(dict(stretches)), sum(count for _, count in stretches)) == (32, 803)
    assert seen.caption()[-3:] == ["moves along the path", "0", "803"]


def test_only_a_shortest_path_is_called_that():
    assert Seen(Solution(SAMPLE, DETOUR)).caption()[0] == "Path: 7 moves, where 5 would do"
    assert Seen(solve(SAMPLE), path=DETOUR).caption()[0] == "Path: 7 moves"
    assert "Impossible" not in to_svg(Solution(SAMPLE, None))


def test_a_callers_changes_do_not_reach_the_picture():
    solution = solve(SAMPLE)
    solution.path.pop()
    solution.distances.clear()
    assert to_svg(solution, animate=True) == to_svg(solve(SAMPLE), animate=True)


def test_a_callers_walk_replaces_the_path():
    words = Seen(solve(SAMPLE), path=iter([(4, 4), (2, 3), (0, 2)])).words()
    assert words == {(0, 0): "S", (0, 3): "G", (4, 4): "0", (2, 3): "1", (0, 2): "2"}


def rings(seen):
    unfilled = [circle for circle in seen.all("circle") if circle.get("fill") == "none"]
    cells = {seen.cell_at(circle.get("cx"), circle.get("cy")) for circle in unfilled}
    return {cell for cell in cells if max(cell) < seen.board.size}


def test_marks_and_the_cuts_to_open_are_ringed():
    assert rings(Seen(SAMPLE, marks=[(1, 2), (4, 4)])) == {(1, 2), (4, 4)}
    assert rings(Seen(solve(SPLIT))) == solve(SPLIT).cuts_to_open != set()
    assert rings(Seen(SPLIT)) == rings(Seen(solve(SPLIT), marks=[])) == set()


def test_edges_are_lines():
    edges = move_graph(SAMPLE).edges
    seen = Seen(SAMPLE, edges=edges)
    [data] = [path.get("d") for path in seen.all("path") if path.get("fill") == "none"]
    lines = [[point.split(",") for point in line.split()] for line in data.split("M")[1:]]
    assert [(seen.cell_at(*a), seen.cell_at(*b)) for a, b in lines] == list(edges)


def test_a_title_stays_text():
    seen = Seen(SAMPLE, title="<script>&\x1b\udcff")
    assert seen.caption()[0] == seen.all("title")[0].text == "<script>&\\x1b\\xff"


def test_a_scale_fixes_the_colours():
    plain = Seen(SAMPLE, {(4, 0): 0, (4, 1): 5, (4, 2): 10}).colours()
    seen = Seen(SAMPLE, {(4, 0): -3, (4, 1): 5, (4, 2): 99}, scale=(0, 10))
    assert (seen.colours(), seen.caption()[-2:]) == (plain, ["0", "10"])
    assert brightness(seen.all("path")[0].get("fill")) - brightness(plain[4, 0]) > 25


def test_values_may_be_degrees_or_a_series():
    degree = move_graph(SAMPLE).degree
    pictures = [to_svg(SAMPLE, values=v) for v in (degree, pd.Series(dict(degree)), dict(degree))]
    assert pictures[0] == pictures[1] == pictures[2] != to_svg(SAMPLE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": [(0, 0), (0, 1)]}, "not a knight's move"),
        ({"marks": [(9, 9)]}, "off the 5 x 5 board"),
        ({"edges": [(0, 1)]}, "a pair of cells"),
        ({"scale": (2, 1)}, "low, high"),
        ({"scale": 3}, "low, high"),
        ({"width": 0}, "pixels"),
        ({"width": "50%"}, "pixels"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        to_svg(SAMPLE, **options)


def frame(seen, second):
    """What the animation shows at a moment: the parts whose time has not come are removed."""
    for group in list(seen.root):
        if (timing := group.find("{*}animate")) is not None:
            assert timing.get("values") == "0;1"
            if float(timing.get("keyTimes")[2:]) * float(timing.get("dur")[:-1]) > second:
                seen.root.remove(group)
    return seen


def test_the_search_spreads_and_then_the_path_is_traced_back():
    solution, distances = solve(SAMPLE), reference.search(SAMPLE.rows, SAMPLE.start)[0]
    last = Seen(solution, animate=True).colours()
    for layer in range(6):
        colours = frame(Seen(solution, animate=True), 0.8 * layer + 0.1).colours()
        reached = {cell for cell in distances if distances[cell] <= layer}
        assert colours == {cell: last[cell] for cell in reached | SAMPLE.cuts}
    seen = frame(Seen(solution, animate=True), 5.5)
    discs = [c for c in seen.all("circle") if c.get("fill") == PATH_COLOUR]
    assert [seen.cell_at(c.get("cx"), c.get("cy")) for c in discs] == solution.path[-2:-4:-1]


@pytest.mark.parametrize("editorial", [False, True])
def test_each_cell_points_to_a_parent_and_the_path_follows_them(editorial):
    solution = solve(SAMPLE, editorial=editorial)
    seen, parents = Seen(solution, animate=True), {}
    for path in [path for path in seen.all("path") if path.get("opacity")]:
        for arrow in path.get("d").split("M")[1:]:
            points = [point.split(",") for point in arrow.strip("z").split()]
            parents[seen.cell_at(*points[0])] = seen.cell_at(*points[3])
    expected = reference.search(SAMPLE.rows, SAMPLE.start)[1]
    assert [parents[cell] for cell in solution.path[1:]] == solution.path[:-1]
    assert not editorial or parents | {SAMPLE.start: None} == expected


def test_a_long_search_plays_quickly_and_its_file_grows_with_the_cells():
    small, large = (generate_board(size, kind="maze", seed=1) for size in (60, 120))
    films = [to_svg(board, animate=True) for board in (small, large)]
    assert solve(small).moves > 1000
    assert {float(s) < 20 for film in films for s in re.findall(r'dur="(.*?)s"', film)} == {True}
    assert len(films[1]) < 4 * len(films[0])


def test_all_paths(knight):
    paths = reference.shortest_paths(SAMPLE.rows)
    shares = {cell: sum(cell in p for p in paths) / 11 for path in paths for cell in path}
    seen = Seen(SAMPLE)
    seen.root = ET.fromstring(knight("draw", "board.in", "--all-paths").out)
    assert seen.colours() == Seen(SAMPLE, shares, scale=(0, 1)).colours()
    assert seen.caption()[-3:] == ["share of the shortest paths", "0", "1"]
    assert knight("draw", "board.in", "--all-paths", "--distances").code == 2


def test_draw(knight):
    solution = solve(SAMPLE)
    assert knight("draw", "board.in") == (0, to_svg(solution), "")
    assert knight("draw", "board.in", "--no-path").out == to_svg(SAMPLE)
    distances = reference.search(SAMPLE.rows, SAMPLE.start)[0]
    seen = Seen(SAMPLE)
    seen.root = ET.fromstring(knight("draw", "board.in", "--distances").out)
    assert seen.colours() == Seen(SAMPLE, distances).colours()
    assert "moves from the start" in seen.caption()
    assert knight("draw", "board.in", "--animate").out == to_svg(solution, animate=True)
    assert PATH_COLOUR not in knight("draw", "board.in", "--animate", "--no-path").out
