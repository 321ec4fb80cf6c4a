"""Real results of networkx, each drawn whole or refused."""

import itertools
import math
import tracemalloc
from itertools import pairwise

import networkx as nx
import pandas as pd
import pytest
import reference
from boards import SAMPLE, empty
from pictures import Seen, frame, lines, rings

from solver import move_graph, solve, to_svg
from solver.formats.graphml import to_graphml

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
        ("edges", lambda: [(START, GOAL, 1), (START, GOAL, 2)], "two values"),
        ("values", lambda: [(START, 1), (START, 2)], "two values"),
        ("values", lambda: nx.predecessor(GRAPH, START), "edges="),
        ("values", lambda: nx.all_pairs_shortest_path_length(GRAPH), "pick one"),
        ("values", lambda: [dict(GRAPH.degree)], "pick one"),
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


def test_what_was_drawn_whole_before_still_is():
    halves = nx.bipartite.sets(GRAPH)
    assert to_svg(SAMPLE, values=halves) == to_svg(SAMPLE, values=list(halves))
    assert to_svg(SAMPLE, values=[GRAPH[GOAL]]) == to_svg(SAMPLE, values=[set(GRAPH[GOAL])])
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
    assert rings(Seen(SAMPLE, marks={START: 0, GOAL: 1})) == {START, GOAL}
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


def test_our_own_words_are_ascii_and_a_users_stay_as_they_are():
    assert to_svg(SAMPLE, values={START: math.inf}).isascii()
    assert Seen(SAMPLE).caption()[0] == "5 \xd7 5 board"
    assert "&#215;" in to_svg(SAMPLE, legend="кінь")
    for words in ("кінь", "2 \xd7 3"):
        assert words in to_svg(SAMPLE, title=words)
        assert words in to_svg(SAMPLE, values={(4, 4): words})
