import math
import pickle
import re
import xml.etree.ElementTree as ET
from decimal import Decimal
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import reference
from boards import DETOUR, EXAMPLES, SAMPLE, SPLIT, boards, empty
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures import Seen, frame, lines, rings

from solver import Solution, generate_board, move_graph, read_board, solve, to_svg
from solver.formats.palette import GOAL_TINT, PATH_COLOUR, START_TINT
from solver.formats.svg.route import PROGRESS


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
        (1234.5, 123456789, ["1,234", "123,456,789"]),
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
        ({(0, 1): (1, 2, 3)}, r"found \(1, 2, 3\) for \(0, 1\), expected a number or a string"),
        ({(0, 1), (0, 2)}, "marks="),
        (move_graph(SAMPLE), "graph="),
        (list(move_graph(SAMPLE).edges), "edges="),
        (dict.fromkeys(move_graph(SAMPLE).edges, 1), "edges="),
        ({(0, 1): 10**5000}, "huge integer"),
        ({(0, 1): "a", (0, 2): 1}, "both numbers and strings"),
        ({(0, 5): 1}, "off the 5 x 5 board"),
        ({(1, 2): 1}, "is cut"),
        ({"r0c1": 1}, r"expected a \(row, col\) cell"),
        ([1, 2], "^values: found 1, expected a cell"),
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
        assert width <= 930
        assert height <= 580
        assert zoom == 1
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


def test_marks_and_the_cuts_to_open_are_ringed():
    assert rings(Seen(SAMPLE, marks=[(1, 2), (4, 4)])) == {(1, 2), (4, 4)}
    assert rings(Seen(solve(SPLIT))) == solve(SPLIT).cuts_to_open != set()
    assert rings(Seen(SPLIT)) == rings(Seen(solve(SPLIT), marks=[])) == set()


def test_edges_are_lines_that_show_over_cuts():
    edges = move_graph(SAMPLE).edges
    seen = Seen(SAMPLE, edges=edges)
    assert [ends for ends, _ in lines(seen)] == list(edges)
    [ink] = [path.get("stroke") for path in seen.all("path") if path.get("fill") == "none"]
    assert brightness(seen.colours()[1, 2]) - brightness(ink) > 120


def test_an_edge_with_a_larger_number_is_thicker():
    centrality = nx.edge_betweenness_centrality(move_graph(SAMPLE))
    widths = dict(lines(Seen(SAMPLE, edges=centrality)))
    ordered = [widths[edge] for edge in sorted(centrality, key=centrality.get)]
    assert ordered == sorted(ordered)
    assert ordered[-1] > 3 * ordered[0]
    triples = ((a, b, number) for (a, b), number in centrality.items())
    assert to_svg(SAMPLE, edges=triples) == to_svg(SAMPLE, edges=centrality)


def test_a_graph_has_a_dot_for_each_node_and_edges_stand_out_on_it():
    graph = move_graph(SAMPLE)
    graph.remove_node((2, 2))
    graph.add_edge((4, 4), (1, 2))
    tree = nx.minimum_spanning_tree(graph).edges
    seen = Seen(SAMPLE, graph=graph, edges=nx.minimum_spanning_edges(graph))
    dots = {seen.cell_at(dot.get("cx"), dot.get("cy")) for dot in seen.all("circle")}
    assert {dot for dot in dots if max(dot) < 5} == set(graph)
    widths = {frozenset(ends): width for ends, width in lines(seen)}
    assert widths.keys() == set(map(frozenset, graph.edges))
    assert {e for e in widths if widths[e] > min(widths.values())} == set(map(frozenset, tree))


def test_a_directed_graph_has_arrows_and_is_drawn_as_it_was_given():
    tree = nx.bfs_tree(move_graph(SAMPLE), (4, 4))
    edges, picture = list(tree.edges), to_svg(SAMPLE, graph=tree)
    seen = Seen(SAMPLE, graph=tree)
    data = seen.all("path")[-1].get("d")
    outlines = [[p.split(",") for p in arrow.strip("z").split()] for arrow in data.split("M")[1:]]
    assert [(seen.cell_at(*points[0]), seen.cell_at(*points[3])) for points in outlines] == edges
    tree.clear()
    assert picture._repr_svg_() == picture


def test_sets_and_strings_are_categories():
    parts = [{(4, 0), (4, 1)}, frozenset({(4, 2)}), [(3, 0), (4, 2)], ()]
    seen = Seen(SAMPLE, iter(parts), legend="<parts>")
    colours = seen.colours()
    assert colours[4, 0] == colours[4, 1] != colours[4, 2] != colours[3, 0] != colours[4, 0]
    assert seen.caption()[-4:] == ["<parts>", "0 (2 cells)", "1+2 (1 cell)", "2 (1 cell)"]
    assert Seen(SAMPLE, {(4, 0): "<b>", (4, 1): None}).words()[4, 0] == "<b>"


def test_every_category_has_its_own_colour_and_the_key_lists_ten():
    cells = [(row, col) for row in range(1, 6) for col in range(8)]
    seen = Seen(empty(8), [{cell} for cell in cells])
    assert len(set(seen.colours().values())) == 40
    assert seen.caption()[-2:] == ["9 (1 cell)", "and 30 more"]


def test_an_infinity_is_shown_and_none_is_no_value():
    given = [1, np.float32(2), -math.inf, None, math.nan]
    seen = Seen(SAMPLE, {(4, col): value for col, value in enumerate(given)})
    assert [seen.words().get((4, col)) for col in range(5)] == ["1", "2", "-∞", None, None]
    assert seen.caption()[-3:] == ["1", "2", "-∞"]
    assert Seen(SAMPLE, {(4, 0): math.inf}).caption()[-1] == "∞"


def test_a_graph_as_the_subject_is_sent_to_its_argument():
    with pytest.raises(TypeError, match="graph="):
        to_svg(move_graph(SAMPLE))


def test_a_step_is_not_written_again_as_its_distance():
    solution = solve(SAMPLE)
    seen = Seen(solution, solution.distances)
    places = [seen.cell_at(text.get("x"), text.get("y")) for text in seen.all("text")]
    assert [places.count(cell) for cell in solution.path[1:-1]] == [1, 1, 1, 1]


@pytest.mark.parametrize(("size", "width"), [(50, None), (20, 300), (5, 60)])
def test_no_number_is_too_small_to_read(size, width):
    values = {(2, col): 100 + col for col in range(size)}
    assert set(Seen(empty(size), values, width=width).words().values()) == {"S", "G"}


def test_a_long_paths_colours_keep_their_order_without_hue():
    assert all(brightness(a) > brightness(b) for a, b in pairwise(PROGRESS))


def test_a_title_stays_text():
    seen = Seen(SAMPLE, title="<script>&\x1b\udcff")
    assert seen.caption()[0] == seen.all("title")[0].text == "<script>&\\x1b\\xff"


def test_a_scale_fixes_the_colours():
    plain = Seen(SAMPLE, {(4, 0): 0, (4, 1): 5, (4, 2): 10}).colours()
    seen = Seen(SAMPLE, {(4, 0): -3, (4, 1): 5, (4, 2): 99}, scale=(0, 10))
    assert (seen.colours(), seen.caption()[-2:]) == (plain, ["≤ 0", "≥ 10"])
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
        ({"scale": (0, 1), "values": {(0, 0): "a"}}, "categories"),
        ({"edges": move_graph(SAMPLE)}, "^edges: .* graph="),
        ({"graph": move_graph(SAMPLE).edges}, "^graph: .* edges="),
        ({"graph": nx.path_graph(2)}, "^graph: found 0"),
        ({"animate": [(1, 2)]}, "^animate: .* is cut"),
        ({"marks": (1, 2)}, "^marks: found 1"),
        ({"width": 0}, "pixels"),
        ({"width": "50%"}, "pixels"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        to_svg(SAMPLE, **options)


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


def test_an_order_of_ones_own_is_played_without_our_arrows():
    steps = [(4, 4), {(3, 0), (3, 1)}, [], (4, 4), np.array([2, 2])]
    shown = [frame(Seen(SAMPLE, animate=iter(steps)), 0.8 * n + 0.1).colours() for n in range(5)]
    assert [len(colours.keys() - SAMPLE.cuts) for colours in shown] == [1, 3, 3, 3, 4]
    seen = Seen(SAMPLE, animate=steps)
    assert [path for path in seen.all("path") if path.get("opacity")] == []
    assert seen.words() == {
        (0, 0): "S",
        (0, 3): "G",
        (4, 4): "0",
        (3, 0): "1",
        (3, 1): "1",
        (2, 2): "4",
    }


def test_cells_beyond_the_goals_layer_keep_their_numbers():
    board = SAMPLE.with_ends((0, 0), (2, 1))
    assert Seen(board, move_graph(board).degree, animate=True).words()[4, 4] == "2"


def test_an_impossible_board_is_shown_to_be_so_only_after_the_search():
    first, last = frame(Seen(SPLIT, animate=True), 0.1), Seen(SPLIT, animate=True)
    assert GOAL_TINT not in first.colours().values()
    assert rings(first) == set()
    assert GOAL_TINT in last.colours().values()
    assert rings(last) == solve(SPLIT).cuts_to_open
    assert "none" not in [swatch.get("fill") for swatch in last.all("rect")]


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
    assert seen.caption()[-3:] == ["share of the shortest paths: 11 in all", "0", "1"]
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
    assert knight("draw", "board.in", "--graph").out == to_svg(solution, graph=move_graph(SAMPLE))


def test_a_scale_may_be_one_number():
    colours = Seen(SAMPLE, {(4, 0): 0, (4, 1): 1, (4, 2): 2}, scale=(1, 1)).colours()
    assert brightness(colours[4, 0]) > brightness(colours[4, 1]) > brightness(colours[4, 2])


@pytest.mark.parametrize(
    ("scale", "ends"),
    [
        ((1, 9), ["1", "9"]),
        ((0, 5), ["0", "≥ 5"]),
        ((2, 10), ["≤ 2", "10"]),
        ((5, 5), ["≤ 5", "≥ 5"]),
    ],
)
def test_the_key_marks_an_end_that_values_pass(scale, ends):
    values = {(2, 2): 1, (3, 3): 9}
    assert Seen(SAMPLE, values, scale=scale).caption()[-2:] == ends
    assert to_svg(SAMPLE, values=values, scale=scale).isascii()


@given(st.lists(st.sets(st.sampled_from([(4, col) for col in range(5)])), min_size=2, max_size=5))
def test_the_same_keys_give_the_same_colours_whatever_is_empty_or_shared(sets):
    groups = dict(zip("edcba", sets, strict=False))
    colours = Seen(SAMPLE, groups).colours()
    categories = set()
    for cell in set().union(*sets):
        alone = {name: cells & {cell} for name, cells in groups.items()}
        assert Seen(SAMPLE, alone).colours()[cell] == colours[cell]
        categories.add(tuple(map(bool, alone.values())))
    assert len({colours[cell] for cell in set().union(*sets)}) == len(categories)


def test_named_groups_take_their_colours_in_order_and_the_key_omits_the_empty():
    usual = Seen(SAMPLE, {(4, 0): "x", (4, 1): "y", (4, 2): "z"}).colours()
    seen = Seen(SAMPLE, {"done": set(), "queued": {(4, 1)}, "current": {(4, 2)}})
    assert [seen.colours()[4, col] for col in (1, 2)] == [usual[4, 1], usual[4, 2]]
    assert seen.caption()[-3:] == ["cut", "queued (1 cell)", "current (1 cell)"]
