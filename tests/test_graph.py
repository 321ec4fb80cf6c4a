import networkx as nx
import pytest
import reference
from boards import SAMPLE, boards, empty
from hypothesis import given

from solver import Board, check_answer, move_graph, solve, to_svg, write_graphml
from solver.graph import SearchGraph, _Neighbours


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
    assert len(SearchGraph(board)) == len(stored)


@pytest.mark.parametrize("key", [1 * 7 + 2, -49, 5, 5 * 7, 999, (0, 0), None])
def test_the_search_graph_lacks_what_is_not_an_uncut_cell(key):
    assert key not in SearchGraph(SAMPLE)


def test_the_search_graph_is_frozen():
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        SearchGraph(SAMPLE).add_edge(0, 3)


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
