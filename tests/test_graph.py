import copy
import pickle
from collections.abc import Iterable, Mapping

import networkx as nx
import pytest
import reference
from boards import SAMPLE, SPLIT, boards, empty
from hypothesis import given

from solver import Board, check_answer, move_graph, solve, to_svg, write_graphml
from solver.graph import _Neighbours, search_graph


@pytest.mark.parametrize("n", [2, 3, 8, 50])
def test_an_empty_board_has_the_published_number_of_edges(n):
    assert move_graph(empty(n)).number_of_edges() == 4 * (n - 1) * (n - 2)  # OEIS A033996


@given(boards(12))
def test_nodes_are_the_uncut_cells_and_edges_the_moves_in_chess_order(board):
    def in_order(cells):
        return sorted(cells, key=lambda cell: (-cell[0], cell[1]))

    graph = move_graph(board)
    assert list(graph) == in_order(reference.cells_with(board.rows, ".@"))
    for cell in graph:
        assert list(graph[cell]) == in_order(reference.neighbours(board.rows, cell))


def test_the_move_graph_is_ordinary_and_mutable():
    graph = move_graph(SAMPLE)
    graph.nodes[0, 0]["colour"] = "red"
    graph.edges[(0, 0), (2, 1)]["weight"] = 2
    graph.remove_node((4, 4))
    assert type(graph) is nx.Graph
    assert graph.nodes[0, 1] == graph.edges[(0, 1), (2, 0)] == {}
    assert (4, 4) in move_graph(SAMPLE)


@given(boards(25))
def test_solve_finds_the_very_path_that_networkx_finds_on_the_move_graph(board):
    stored = move_graph(board)
    joined = nx.has_path(stored, board.start, board.goal)
    path = nx.shortest_path(stored, board.start, board.goal) if joined else None
    assert solve(board).path == path
    assert len(search_graph(board)) == len(stored)


@pytest.mark.parametrize("key", [1 * 7 + 2, -49, 5, 5 * 7, 999, (0, 0), None])
def test_the_search_graph_lacks_what_is_not_an_uncut_cell(key):
    assert key not in search_graph(SAMPLE)


def test_the_search_graph_is_frozen():
    graph = search_graph(SAMPLE)
    for edit in (
        lambda: graph.add_edge(0, 3),
        lambda: nx.set_edge_attributes(graph, 2, "weight"),
        lambda: graph.nodes[0].update(colour="red"),
    ):
        with pytest.raises(nx.NetworkXError, match="Frozen"):
            edit()


# Each is called with the graph, then with the graph and the start, then with the goal as well.
READERS = {
    0: """number_of_nodes number_of_edges density degree_histogram degree is_empty is_weighted
        isolates selfloop_edges non_edges is_bipartite is_connected is_forest is_eulerian
        connected_components biconnected_components articulation_points bridges cycle_basis
        triangles clustering square_clustering core_number k_core greedy_color find_cliques
        degree_centrality closeness_centrality betweenness_centrality edge_betweenness_centrality
        harmonic_centrality diameter center eccentricity wiener_index all_pairs_shortest_path
        all_pairs_dijkstra_path_length floyd_warshall minimum_spanning_tree maximal_matching
        max_weight_matching complement line_graph to_dict_of_dicts to_dict_of_lists to_edgelist
        node_link_data generate_graphml to_directed to_undirected Graph DiGraph MultiGraph
        convert_node_labels_to_integers is_planar edge_connectivity dominating_set""",
    1: """neighbors non_neighbors descendants bfs_tree bfs_layers dfs_edges dfs_postorder_nodes
        edge_dfs ego_graph single_source_dijkstra predecessor node_connected_component""",
    2: """has_path shortest_path all_shortest_paths dijkstra_path bidirectional_dijkstra astar_path
        bellman_ford_path minimum_node_cut minimum_edge_cut node_connectivity common_neighbors
        edge_disjoint_paths contracted_nodes""",
}
CALLS = {
    name: lambda g, *ends, name=name, count=count: getattr(nx, name)(g, *ends[:count])
    for count, names in READERS.items()
    for name in names.split()
} | {
    "copy": lambda g, *_: (g.copy(), g.copy(as_view=True), g.to_directed(), copy.deepcopy(g)),
    "pickle": lambda g, *_: pickle.loads(pickle.dumps(g)),
    "subgraph": lambda g, *_: (g.subgraph(range(20)), g.edge_subgraph(list(g.edges)[::2])),
    "views": lambda g, a, _: (g.nodes(data=True), g.edges(a), g.adj, g[a], g.size("weight")),
    "has_edge": lambda g, *_: [g.has_edge(a, b) for a in range(-50, 70) for b in range(-9, 60)],
    "a cut": lambda g, *_: g[9],
    "no number": lambda g, a, _: (g.has_edge("a", a), g.get_edge_data((0, 0), a), [] in g),
}


def plain(result):
    """A result of networkx in a form that can be compared."""
    if isinstance(result, nx.Graph):
        return result.is_directed(), plain(result.nodes), plain(result.adj)
    if isinstance(result, Mapping):
        return {key: plain(value) for key, value in result.items()}
    if isinstance(result, Iterable) and not isinstance(result, str | set):
        return list(map(plain, result))
    return result


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("name", CALLS)
def test_networkx_reads_the_search_graph_as_it_reads_the_move_graph(name):
    def outcome(graph, *ends):
        try:
            return plain(CALLS[name](graph, *ends))
        except (nx.NetworkXException, KeyError) as error:
            return type(error)

    for board in (SAMPLE, SPLIT):
        graph, cells = search_graph(board), move_graph(board)
        stored = nx.relabel_nodes(cells, graph.grid.number)
        assert outcome(graph, graph.start, graph.goal) == outcome(stored, graph.start, graph.goal)


@pytest.mark.parametrize(
    "work",
    [
        solve,
        lambda board: solve(board, editorial=True),
        lambda board: solve(board).path_count,
        lambda board: solve(board).traffic,
        lambda board: check_answer(board, str(solve(board))),
    ],
    ids=["solve", "editorial", "path_count", "traffic", "check"],
)
def test_a_near_goal_on_a_large_board_costs_few_look_ups(work, monkeypatch):
    looked_up, look_up = [], _Neighbours.__getitem__
    monkeypatch.setattr(
        _Neighbours, "__getitem__", lambda self, cell: looked_up.append(cell) or look_up(self, cell)
    )
    work(Board.from_cells(400, (200, 200), (206, 206)))
    # The goal is 4 moves away, and 4 moves stay inside 17 x 17 of the 160,000 cells.
    assert 0 < len(looked_up) < 2 * 17**2


@pytest.mark.parametrize(
    "call",
    [solve, move_graph, to_svg, lambda g: write_graphml(g, ""), lambda g: check_answer(g, "")],
)
def test_a_graph_is_not_taken_for_a_board(call):
    with pytest.raises(TypeError, match="found Graph, expected a Board"):
        call(move_graph(SAMPLE))
