"""Real results of networkx, with every cell and line drawn, or refused."""

import itertools
import math
import re
import tracemalloc
from collections import Counter
from inspect import signature
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import reference
from boards import SAMPLE, empty
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pictures import Seen, frame, lines, rings

from solver import Board, move_graph, solve, to_svg
from solver.formats.graphml import to_graphml
from solver.formats.svg.scene import make_scene

GRAPH, START, GOAL = nx.freeze(move_graph(SAMPLE)), SAMPLE.start, SAMPLE.goal
TREE = list(nx.bfs_edges(GRAPH, START))


def drawn(seen):
    return {frozenset(ends) for ends, _ in lines(seen)}


def loops(seen):
    return {seen.cell_at(loop.get("cx"), loop.get("cy")) for loop in seen.all("ellipse")}


def of_walks(walks):
    return [move for walk in walks for move in pairwise(walk)]


def of_lists(result):
    return [(cell, other) for cell, others in dict(result).items() for other in others]


def of_parents(result):
    return [(cell, parent) for cell, parent in result.items() if parent not in (cell, None)]


def joined(lists):
    return [pair for pairs in lists for pair in pairs]


def of_triples(triples):
    return [(a, b) for a, b, *_ in triples if a != b]


@pytest.mark.parametrize(
    ("result", "pairs_of"),
    [
        (lambda: nx.all_shortest_paths(GRAPH, START, GOAL), of_walks),
        (lambda: solve(SAMPLE).paths(), of_walks),
        (lambda: nx.node_disjoint_paths(GRAPH, (2, 2), (2, 1)), of_walks),
        (lambda: nx.all_simple_paths(GRAPH, START, GOAL, 7), of_walks),
        (lambda: nx.cycle_basis(GRAPH, START)[:3], of_walks),
        (lambda: nx.chain_decomposition(GRAPH), joined),
        (lambda: nx.biconnected_component_edges(GRAPH), joined),
        (lambda: nx.dfs_predecessors(GRAPH, START), of_parents),
        (lambda: nx.bipartite.maximum_matching(GRAPH), of_parents),
        (lambda: nx.goldberg_radzik(GRAPH, START)[0], of_parents),
        (lambda: nx.immediate_dominators(GRAPH.to_directed(), START) | {GOAL: GOAL}, of_parents),
        (lambda: nx.single_source_shortest_path(GRAPH, START), lambda r: of_walks(r.values())),
        (lambda: nx.shortest_path(GRAPH, target=GOAL), lambda r: of_walks(r.values())),
        (lambda: nx.predecessor(GRAPH, START), of_lists),
        (lambda: nx.bfs_successors(GRAPH, START), of_lists),
        (lambda: nx.dfs_labeled_edges(GRAPH, START), of_triples),
        (lambda: nx.find_cycle(GRAPH, START, orientation="ignore"), of_triples),
        (lambda: nx.max_weight_matching(GRAPH), list),
        (lambda: [{(0, 0), (0, 1)}, [(1, 2), (4, 4)]], list),
    ],
)
def test_every_line_of_a_result_is_drawn_and_no_other(result, pairs_of):
    seen = Seen(SAMPLE, edges=result())
    assert drawn(seen) == set(map(frozenset, pairs_of(result()))) != set()


def test_the_shortest_paths_are_those_of_a_plain_search_and_share_their_moves():
    seen = Seen(SAMPLE, edges=nx.all_shortest_paths(GRAPH, START, GOAL))
    moves = set(of_walks(reference.shortest_paths(SAMPLE.rows)))
    assert sorted(ends for ends, _ in lines(seen)) == sorted(moves)


@pytest.mark.parametrize(
    ("option", "result", "message"),
    [
        ("edges", lambda: nx.connected_components(GRAPH), "belong in values="),
        ("edges", lambda: [{(0, 0), (2, 1), (4, 0)}], "belong in values="),
        ("edges", lambda: nx.voronoi_cells(GRAPH, {START, GOAL}), "as values="),
        ("edges", lambda: nx.bfs_layers(GRAPH, START), "not a knight's move"),
        ("edges", lambda: [[*solve(SAMPLE).path, (0, 4)]], r"\(0, 3\) to \(0, 4\) is not"),
        ("edges", lambda: nx.shortest_path(GRAPH, START, GOAL), "path="),
        ("edges", lambda: nx.all_pairs_shortest_path(GRAPH), "pick one"),
        ("edges", lambda: GRAPH.degree, "values="),
        ("edges", lambda: [nx.path_graph(solve(SAMPLE).path)], "pick one"),
        ("edges", lambda: {(START, (2, 1)): (4, 0)}, "pairs alone"),
        ("edges", lambda: [(START, (2, 1), 1, [GOAL])], "pairs alone"),
        ("edges", lambda: [(START, (2, 1), [GOAL], 1)], "pairs alone"),
        ("edges", lambda: {(START, (2, 1)): {GOAL: 1}}, "pairs alone"),
        ("values", lambda: {"load": dict.fromkeys(TREE, 1)}, "pick one"),
        ("values", lambda: {"parts": [frozenset("abc")]}, "as a set"),
        ("edges", lambda: [(START, GOAL, 1), (START, GOAL, 2)], "two values"),
        ("values", lambda: [(START, 1), (START, 2)], "two values"),
        ("values", lambda: nx.predecessor(GRAPH, START), "edges="),
        ("values", lambda: nx.all_pairs_shortest_path_length(GRAPH), "pick one"),
        ("values", lambda: [dict(GRAPH.degree)], "pick one"),
        ("values", lambda: [GRAPH[GOAL]], "pick one"),
        ("values", lambda: [[list(START), {"a": 1}]], "pick one"),
        ("animate", lambda: "False", "a collection of cells"),
        ("values", lambda: nx.community.girvan_newman(GRAPH), "pick one"),
        ("values", lambda: nx.stoer_wagner(GRAPH), "tuple of 2 results; pick one"),
        ("animate", lambda: nx.dfs_successors(GRAPH, START), "leave out cells"),
        *(
            (option, lambda: nx.single_source_dijkstra(GRAPH, START), "2 results; pick one")
            for option in ("values", "edges", "marks", "path", "animate")
        ),
    ],
)
def test_what_cannot_be_drawn_whole_is_refused_with_a_remedy(option, result, message):
    with pytest.raises(ValueError, match=f"^{option}: .*{message}"):
        to_svg(SAMPLE, **{option: result()})


def test_graphml_follows_the_same_rule():
    with pytest.raises(ValueError, match=r"^attributes: 'a': .* pick one"):
        to_graphml(SAMPLE, attributes={"a": nx.single_source_dijkstra(GRAPH, START)})
    graph = nx.parse_graphml(to_graphml(SAMPLE, attributes={"a": {"x": {GOAL}}}).decode())
    assert nx.get_node_attributes(graph, "a") == {"r0c3": "x"}


@pytest.mark.parametrize(("option", "item"), [("values", (START, 2)), ("edges", (START, GOAL, 2))])
def test_a_value_may_be_given_twice_if_the_two_agree(option, item):
    assert to_svg(SAMPLE, **{option: [item, item]}) == to_svg(SAMPLE, **{option: [item]})


def test_one_generator_cannot_serve_two_options():
    tree = iter(TREE)
    with pytest.raises(ValueError, match="give a list"):
        to_svg(SAMPLE, edges=tree, animate=tree)


def test_regions_are_named_by_their_keys():
    graph = GRAPH.copy()
    graph.remove_edge((2, 3), (0, 4))
    regions = nx.voronoi_cells(graph, {(4, 0), (4, 4)})
    seen = Seen(SAMPLE, regions)
    shown = [{seen.colours()[cell] for cell in cells} for cells in regions.values()]
    assert [len(colours) for colours in shown] == [1, 1, 1]
    assert len(set.union(*shown)) == 3
    assert f"(4, 0) ({len(regions[4, 0])} cells)" in seen.caption()
    assert "unreachable (1 cell)" in seen.caption()


def test_a_tuple_of_sets_is_categories_and_a_mapping_gives_its_keys_as_steps():
    halves = nx.bipartite.sets(GRAPH)
    assert to_svg(SAMPLE, values=halves) == to_svg(SAMPLE, values=list(halves))
    parents = {START: None} | nx.dfs_predecessors(GRAPH, START)
    assert to_svg(SAMPLE, animate=parents) == to_svg(SAMPLE, animate=list(parents))


@pytest.mark.parametrize("option", ["edges", "values", "marks", "path", "animate"])
@pytest.mark.parametrize("nested", [False, True])
def test_an_endless_result_is_refused_in_little_memory(monkeypatch, option, nested):
    monkeypatch.setattr("solver.formats.reader.MOST_PARTS", 20_000)
    cells = ((2 * (n % 2), n % 2) for n in itertools.count())
    if option in ("edges", "values"):
        cells = [cells] if nested else solve(empty(40)).paths()
    tracemalloc.start()
    with pytest.raises(ValueError, match=r"limit of 20,000 .* graph=solution.shortest_paths_graph"):
        to_svg(empty(40), **{option: cells})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 900_000  # A tuple for each cell that was read would be over a megabyte.


def test_the_limit_is_exact(monkeypatch):
    monkeypatch.setattr("solver.formats.reader.MOST_PARTS", 1 + 4 * len(TREE))
    assert len(drawn(Seen(SAMPLE, edges=TREE))) == len(TREE)
    monkeypatch.setattr("solver.formats.reader.MOST_PARTS", 4 * len(TREE))
    with pytest.raises(ValueError, match="limit"):
        to_svg(SAMPLE, edges=TREE)


def test_booleans_ring_the_true_cells_and_other_mappings_their_keys():
    degrees = pd.Series(dict(GRAPH.degree))
    busy = {cell for cell in GRAPH if len(reference.neighbours(SAMPLE.rows, cell)) > 4}
    flags = {cell: cell in busy for cell in GRAPH}
    for marks in (degrees > 4, dict(degrees > 4), flags, flags | {START: None}):
        assert rings(Seen(SAMPLE, marks=marks)) == busy
    assert rings(Seen(SAMPLE, marks={START: 0, GOAL: 2})) == {START, GOAL}
    assert rings(Seen(SAMPLE, marks=pd.Series([START, GOAL]))) == {START, GOAL}


def test_a_weight_in_an_edges_data_is_its_number():
    graph = nx.Graph((a, b, {"weight": n, "name": "x"}) for n, (a, b) in enumerate(TREE))
    picture = to_svg(SAMPLE, edges=graph.edges(data=True))
    assert picture == to_svg(SAMPLE, edges=graph.edges(data="weight"))
    assert picture != to_svg(SAMPLE, edges=graph.edges)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_a_cell_that_is_joined_to_itself_has_a_loop(kind):
    graph = kind([((4, 4), (4, 4)), ((4, 4), (3, 2))])
    assert loops(Seen(SAMPLE, graph=graph)) == loops(Seen(SAMPLE, edges=graph.edges)) == {(4, 4)}
    assert len(Seen(SAMPLE, graph=graph, path=[(4, 4), (4, 4), (3, 2)]).all("ellipse")) == 2
    assert loops(Seen(SAMPLE, edges={(4, 4): (4, 4)})) == set()


def test_a_walk_may_follow_the_edges_of_ones_own_graph():
    graph = GRAPH.copy()
    nx.add_path(graph, [START, (1, 2), GOAL])
    path = nx.shortest_path(graph, START, GOAL)
    assert Seen(SAMPLE, graph=graph, path=path).words()[1, 2] == "1"
    assert to_svg(SAMPLE, graph=graph, edges=[path]) == to_svg(
        SAMPLE, graph=graph, edges=pairwise(path)
    )
    with pytest.raises(ValueError, match=r"^path: cell \(1, 2\) is cut"):
        to_svg(SAMPLE, graph=GRAPH, path=path)
    with pytest.raises(ValueError, match="or an edge of the graph"):
        to_svg(SAMPLE, graph=graph, path=[START, GOAL])


@pytest.mark.parametrize("step", [0, 1, 5])
def test_a_line_appears_once_both_of_its_cells_are_reached(step):
    seen = frame(Seen(SAMPLE, animate=TREE[:8], edges=TREE), 0.8 * step + 0.1)
    assert drawn(seen) == set(map(frozenset, TREE[: step + 1]))
    assert len(drawn(Seen(SAMPLE, animate=TREE[:8], edges=TREE))) == len(TREE)
    assert len(drawn(frame(Seen(SAMPLE, animate=True, graph=GRAPH), 0))) == len(GRAPH.edges)


def test_empty_steps_pad_two_films_to_one_length():
    films = [[START, GOAL, [], []], [START, (2, 1), (4, 0), GOAL], [START, GOAL]]
    padded, full, short = (Seen(SAMPLE, animate=f).all("animate")[0].get("dur") for f in films)
    assert padded == full != short


def test_our_own_words_are_ascii_and_a_users_read_as_they_were_given():
    assert to_svg(SAMPLE, values={START: math.inf}).isascii()
    assert Seen(SAMPLE).caption()[0] == "5 \xd7 5 board"
    for words in ("кінь", "2 \xd7 3"):
        assert Seen(SAMPLE, title=words).caption()[0] == words


A, B = (0, 0), (1, 2)
OPEN = empty(5)
NO_VALUES = None, math.nan, np.float32("nan"), pd.NA
cells = st.sampled_from(reference.cells_with(OPEN.rows, ".@"))
moves = st.sampled_from(list(move_graph(OPEN).edges))
numbers = st.sampled_from([st.integers(-9, 9), st.floats(-9, 9), st.booleans()])


def output(option, result):
    if option == "attributes":
        return to_graphml(OPEN, attributes={"a": result})
    return to_svg(OPEN, **{option: result})


@st.composite
def mappings(draw):
    """An option, and a mapping to numbers of one type that it takes."""
    option, keys = draw(
        st.sampled_from(
            [("values", cells), ("edges", moves), ("attributes", cells), ("attributes", moves)]
        )
    )
    return option, draw(st.dictionaries(keys, draw(numbers), min_size=1, max_size=6))


@given(mappings())
def test_a_mapping_its_items_and_a_series_give_the_same_output(case):
    option, mapping = case
    series = pd.Series(mapping)
    nullable = series.astype({"i": "Int64", "f": "Float64", "b": "boolean"}[series.dtype.kind])
    expected = output(option, mapping)
    assert expected != output(option, {})
    for form in (mapping.items(), tuple(mapping.items()), series, series.items(), nullable):
        assert output(option, form) == expected


@settings(max_examples=50)
@given(mappings())
def test_every_spelling_of_no_value_gives_the_same_output(case):
    option, mapping = case
    gap, *_ = mapping
    rest = {key: value for key, value in mapping.items() if key != gap}
    # A pair with no value is still drawn.
    expected = output(option, [gap, *rest.items()] if option == "edges" else rest)
    for nothing in NO_VALUES:
        given = mapping | {gap: nothing}
        for form in (given, given.items(), pd.Series(given, dtype=object)):
            assert output(option, form) == expected


@given(st.dictionaries(cells, st.sampled_from([True, False, np.True_, np.False_, *NO_VALUES])))
def test_among_booleans_no_value_gets_no_ring(marks):
    booleans = {cell: value for cell, value in marks.items() if isinstance(value, bool | np.bool_)}
    assume(booleans)
    expected = {cell for cell in booleans if booleans[cell]}
    assert rings(Seen(OPEN, marks=marks)) == expected
    assert rings(Seen(OPEN, marks=pd.Series(marks, dtype="boolean"))) == expected


@pytest.mark.parametrize(
    "values",
    [(0, 1), (0, 0), (1.0, 0.0), (np.int8(0), True), (math.nan, math.nan), (pd.NA, pd.NA)]
    + [(7, nothing) for nothing in NO_VALUES],
)
def test_numbers_that_could_be_a_mask_are_refused_with_both_remedies(values):
    marks = dict(zip([A, B], values, strict=True))
    for form in (marks, pd.Series(marks)):
        with pytest.raises(ValueError, match=r"^marks: .* give booleans .* or its keys"):
            to_svg(OPEN, marks=form)
        assert rings(Seen(OPEN, marks=form.keys())) == {A, B}


@pytest.mark.parametrize("values", [(None, None), (1, 1), (0, 0.5), ("a", 0), (None, A), ([], [A])])
def test_a_mapping_that_is_no_mask_rings_its_keys(values):
    assert rings(Seen(OPEN, marks=dict(zip([A, B], values, strict=True)))) == {A, B}


@given(st.sets(cells.filter(lambda cell: cell not in (OPEN.start, OPEN.goal)), max_size=3))
def test_rows_and_columns_are_never_taken_for_cells(chosen):
    mask = np.array([[(row, col) in chosen for col in range(5)] for row in range(5)])
    advice = r"a list of cells, or np\.argwhere\(mask\)"
    with pytest.raises(ValueError, match=advice):
        Board.from_cells(5, OPEN.start, OPEN.goal, np.where(mask))
    for option in ("marks", "path", "animate"):
        with pytest.raises(ValueError, match=f"^{option}: .*{advice}"):
            to_svg(OPEN, **{option: np.where(mask)})
    for form in (np.argwhere(mask), list(np.argwhere(mask)), tuple(chosen)):
        assert Board.from_cells(5, OPEN.start, OPEN.goal, form).cuts == chosen
        assert rings(Seen(OPEN, marks=form)) == chosen


def test_a_cell_cannot_be_both_true_and_false():
    with pytest.raises(ValueError, match=r"^marks: found two values for \(0, 0\)"):
        to_svg(OPEN, marks=pd.Series([True, False], index=[A, A]))


@pytest.mark.parametrize("nothing", NO_VALUES)
def test_a_cell_with_no_parent_has_no_line(nothing):
    assert drawn(Seen(OPEN, edges={A: nothing, B: A})) == {frozenset([A, B])}


@given(st.dictionaries(moves | moves.map(lambda move: move[::-1]), st.integers(0, 9)), st.data())
def test_no_number_is_lost_when_pairs_follow_a_graphs_arrows(flow, data):
    arrows = [pair[:: data.draw(st.sampled_from([1, -1]))] for pair in flow]
    flow |= {(b, a): 10 for a, b in list(flow)[::2]}
    shown = make_scene(OPEN, graph=nx.DiGraph(arrows), edges=flow).edges
    assert sorted(shown.values()) == sorted(flow.values())
    for (a, b), number in flow.items():
        is_turned = (b, a) not in flow and (a, b) not in arrows
        assert shown[(b, a) if is_turned else (a, b)] == number


def test_the_commonest_pairs_are_drawn_as_their_dict_is():
    top = Counter(nx.edge_betweenness_centrality(GRAPH)).most_common(5)
    assert to_svg(SAMPLE, edges=top) == to_svg(SAMPLE, edges=dict(top))
    assert drawn(Seen(SAMPLE, edges=top)) == {frozenset(pair) for pair, _ in top}


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_a_multigraphs_keys_are_no_weights(kind):
    graph = kind(nx.eulerize(GRAPH))
    assert drawn(Seen(SAMPLE, edges=graph.edges)) == set(map(frozenset, GRAPH.edges))
    for view in (graph.edges, graph.edges(list(graph), keys=True)):
        assert to_svg(SAMPLE, edges=view) == to_svg(SAMPLE, edges=graph.edges())
    graph = kind([(A, B, {"weight": 1}), (B, (0, 4), {"weight": 2})])
    for view in (graph.edges(data="weight"), graph.edges(data=True, keys=True)):
        assert to_svg(OPEN, edges=view) == to_svg(OPEN, edges={(A, B): 1, (B, (0, 4)): 2})


def test_one_generator_cannot_serve_two_columns():
    degrees = iter(GRAPH.degree)
    for values, attributes in [(None, {"a": degrees, "b": degrees}), (degrees, {"a": degrees})]:
        with pytest.raises(ValueError, match="give a list"):
            to_graphml(SAMPLE, values, attributes)


def test_an_endless_scale_is_refused():
    ends = iter(range(100))
    with pytest.raises(ValueError, match=r"^scale: .* expected finite"):
        to_svg(SAMPLE, values=GRAPH.degree, scale=ends)
    assert next(ends) == 3


def following(example, option, given, **names):
    """What the code in a refusal's advice gives."""
    with pytest.raises(ValueError, match=example) as refusal:
        output(option, given)
    return eval(re.search(example, str(refusal.value))[1], names)


DEGREES = [degree for _, degree in GRAPH.degree]
TABLE = np.arange(25).reshape(5, 5)
WITHOUT_CELLS = {
    **{shape.__name__: shape(DEGREES) for shape in (list, tuple, np.array, pd.Series)},
    "by index": dict(enumerate(DEGREES)),
    "by id": nx.parse_graphml(to_graphml(SAMPLE).decode()).degree,
    "table": TABLE,
    "by column": pd.DataFrame(TABLE).to_dict(),
    "by name": {"degree": dict(GRAPH.degree)},
    "sets by index": dict(enumerate(nx.connected_components(GRAPH))),
    "a whole table": pd.DataFrame({"degree": dict(GRAPH.degree)}),
}


@pytest.mark.parametrize("option", ["values", "attributes"])
@pytest.mark.parametrize("shape", WITHOUT_CELLS)
def test_the_advice_for_values_without_cells_shows_no_code(option, shape):
    with pytest.raises(ValueError, match=r"; [a-z, ]*each value (must be )?keyed by its own cell$"):
        output(option, WITHOUT_CELLS[shape])


@pytest.mark.parametrize("option", ["edges", "attributes"])
def test_the_advice_for_a_flow_works(option):
    graph = move_graph(OPEN)
    nx.set_edge_attributes(graph, 1, "capacity")
    both = nx.maximum_flow(graph, OPEN.start, OPEN.goal)
    flow = following("such as (.*)", option, both, result=both)
    with pytest.raises(ValueError, match=r"; [a-z, ]*flatten it[a-z, ]*$"):
        output(option, flow)
    pairs = {(a, b): number for a in flow for b, number in flow[a].items()}
    assert pairs[A, B] == pairs[A, (2, 1)] == 1
    # An undirected graph has room for only one of a pair's two numbers.
    written = to_graphml(OPEN, attributes={"a": pairs}, graph=graph.to_directed())
    assert nx.parse_graphml(written.decode())["r0c0"]["r1c2"]["a"] == 1
    assert drawn(Seen(OPEN, edges=pairs)) == set(map(frozenset, graph.edges))


@pytest.mark.parametrize(
    "result",
    [{START: ["a", "b"]}, {"a": [START]}, [START, GOAL], TREE, [TREE], dict.fromkeys(TREE, 1)],
)
def test_advice_names_only_the_options_of_the_function_that_was_called(result):
    calls = [(to_svg, {"values": result}), (to_graphml, {"values": result})]
    calls += [(to_svg, {"graph": result}), (to_graphml, {"graph": result})]
    if result != dict.fromkeys(TREE, 1):
        calls += [(to_graphml, {"attributes": {"a": result}})]
    for function, options in calls:
        with pytest.raises(ValueError, match="; ") as refusal:
            function(SAMPLE, **options)
        assert set(re.findall(r"(\w+)=", str(refusal.value))) <= set(signature(function).parameters)


def test_the_exports_advice_for_bare_cells_and_pairs_works():
    cells = following(r"as (dict.*\)) does", "attributes", [A, B], cells=[A, B])
    pairs = following(r"as (dict.*\)) does", "attributes", [(A, B)], pairs=[(A, B)])
    graph = nx.parse_graphml(output("attributes", cells | pairs).decode())
    assert nx.get_node_attributes(graph, "a") == {"r0c0": True, "r1c2": True}
    assert list(nx.get_edge_attributes(graph, "a")) == [("r1c2", "r0c0")]


def test_the_advice_for_a_value_on_a_cut_works():
    gains = {cut: solve(SAMPLE.uncut(cut)).moves for cut in SAMPLE.cuts}
    with pytest.raises(ValueError, match=r"is cut.* another board, with other moves") as refusal:
        to_svg(SAMPLE, values=gains)
    board = eval(re.search(r"give (\S+) as the board", str(refusal.value))[1], {"board": SAMPLE})
    words = Seen(board, values=gains).words()
    assert {cut: int(words[cut]) for cut in gains} == gains


def test_the_advice_for_bare_triples_works():
    triples = list(nx.eulerize(GRAPH).edges)
    with pytest.raises(ValueError, match=r"two values .* drop any keys"):
        to_svg(SAMPLE, edges=triples)
    pairs = [(a, b) for a, b, _ in triples]
    assert drawn(Seen(SAMPLE, edges=pairs)) == set(map(frozenset, GRAPH.edges))


@pytest.mark.parametrize("option", ["values", "edges"])
@pytest.mark.parametrize(
    ("a", "b", "differ"),
    [
        (0.3, 0.1 + 0.2, False),
        (-1, -1 - 9e-13, False),
        (1, 1 + 2e-12, True),
        (1e-20, 2e-20, True),
        (10**15, 10**15 + 1, True),
        (np.int64(10**15), np.int64(10**15 + 1), True),
    ],
)
def test_floats_that_differ_only_by_rounding_are_drawn_as_equal(option, a, b, differ):
    first, second = ((2, 2), (3, 3)) if option == "values" else ((A, B), (B, (3, 3)))
    pictures = {output(option, {first: x, second: y}) for x, y in [(a, b), (b, a)]}
    assert len(pictures) == 1 + differ


def test_rounding_is_not_drawn_beside_an_infinity_but_is_exported():
    values = {(2, 2): 0.3, (3, 3): 0.1 + 0.2, (1, 1): math.inf}
    colours = Seen(OPEN, values).colours()
    assert colours[2, 2] == colours[3, 3] != colours[1, 1]
    assert nx.parse_graphml(to_graphml(OPEN, values).decode()).nodes["r3c3"]["value"] == 0.1 + 0.2


@pytest.mark.parametrize("kind", [list, tuple, set, iter, lambda pairs: nx.Graph(pairs).edges])
@pytest.mark.parametrize("form", [dict, dict.items])
def test_the_advice_for_named_pairs_works(kind, form):
    pairs = [(A, B), (B, (3, 3))]
    advice = r"map each pair to its name .* as (dict.*\)) does"
    names = following(advice, "attributes", form({"tree": kind(pairs)}), pairs=pairs, name="tree")
    graph = nx.parse_graphml(output("attributes", names).decode())
    assert list(nx.get_edge_attributes(graph, "a").values()) == ["tree", "tree"]
    with pytest.raises(ValueError, match=r"give them as edges=$"):
        output("values", form({"tree": kind(pairs)}))
    assert "tree (2 lines)" in output("edges", form({"tree": kind(pairs)}))


WEIGHTED = nx.freeze(nx.Graph([(A, B, {"weight": 3, "name": "x"}), (B, (3, 3), {"weight": 4})]))


def test_the_exports_advice_for_an_edges_data_works():
    weights = following(r"as (graph.*) does", "attributes", WEIGHTED.edges.data(), graph=WEIGHTED)
    graph = nx.parse_graphml(output("attributes", weights).decode())
    assert (graph["r0c0"]["r1c2"]["a"], graph["r1c2"]["r3c3"]["a"]) == (3, 4)


@pytest.mark.parametrize("form", [dict, list])
def test_the_advice_for_numbered_paths_works(form):
    paths = list(solve(OPEN).paths())[:2]
    with pytest.raises(ValueError, match=r"^edges: found 0, .* give names that are strings$"):
        output("edges", form(enumerate(paths)))
    seen = Seen(OPEN, edges=form((str(number), path) for number, path in enumerate(paths)))
    assert drawn(seen) == set(map(frozenset, of_walks(paths)))


def test_the_advice_for_a_column_of_pairs_works():
    table = pd.DataFrame({"edge": [(A, B), (B, (3, 3))]})
    with pytest.raises(ValueError, match=r"^edges: found 0, .*; give a list of the values alone"):
        output("edges", table.edge)
    seen = Seen(OPEN, edges=list(table.edge))
    assert drawn(seen) == {frozenset([A, B]), frozenset([B, (3, 3)])}
    assert seen.caption() == Seen(OPEN).caption()  # The key names no category.


def test_the_advice_for_a_named_graph_works():
    tree = nx.minimum_spanning_tree(WEIGHTED)
    with pytest.raises(ValueError, match=r"^edges: 'mst': found a graph; give its \.edges$"):
        output("edges", {"mst": tree})
    assert "mst (2 lines)" in output("edges", {"mst": tree.edges})


def test_the_advice_for_a_whole_table_works():
    table = nx.to_pandas_edgelist(WEIGHTED)
    by_pair = table.set_index(["source", "target"])
    for whole in (table, by_pair):
        with pytest.raises(ValueError, match="DataFrame; give one column, keyed by its pairs"):
            output("edges", whole)
    assert output("edges", by_pair["weight"]) == output("edges", {(A, B): 3, (B, (3, 3)): 4})
    parents = pd.DataFrame({"tree": pd.Series({B: A})})
    assert output("edges", parents) == output("edges", {"tree": [(B, A)]})
