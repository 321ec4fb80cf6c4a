import networkx as nx
import pytest
import reference
from boards import SAMPLE, boards, empty
from hypothesis import given

from solver import move_graph, solve
from solver.graph import lazy_graph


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
def test_the_lazy_graph_matches_the_stored_one(board):
    stored, lazy = move_graph(board), lazy_graph(board)
    assert list(lazy) == list(lazy.adj) == list(stored)
    assert len(lazy) == len(lazy.adj) == len(stored)
    assert all(list(lazy[cell]) == list(stored[cell]) for cell in stored)
    joined = nx.has_path(stored, board.start, board.goal)
    path = nx.shortest_path(stored, board.start, board.goal) if joined else None
    assert solve(board).path == path


@pytest.mark.parametrize("key", [(1, 2), (-1, 0), (0, -3), (5, 0), (0, 9), (0,), "ab", None])
def test_the_lazy_graph_lacks_what_is_not_an_uncut_cell(key):
    graph = lazy_graph(SAMPLE)
    assert key not in graph
    for mapping in (graph.adj, graph.nodes):
        with pytest.raises(KeyError):
            mapping[key]


def test_the_lazy_graph_is_frozen():
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        lazy_graph(SAMPLE).add_edge((0, 0), (0, 3))
