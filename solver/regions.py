"""An impossible board: the goal's region, and the cuts to open that would give a path."""

import networkx as nx

from solver.board import Board, Cell
from solver.graph import search_graph


def goal_region(board: Board) -> set[Cell]:
    """The cells that the goal reaches, with itself. The start's are a solution's `distances`."""
    graph = search_graph(board)
    return set(graph.grid.cells(nx.node_connected_component(graph, graph.goal)))


def cuts_to_open(board: Board) -> frozenset[Cell] | None:
    """The fewest cuts that a path must land on, on the shortest such path. None if none exists."""
    ends = min(board.start, board.goal), max(board.start, board.goal)  # Either way, the same cuts.
    graph = search_graph(Board.from_cells(board.size, *ends))
    uncut = graph.grid.uncut(board)
    toll = board.size**2  # More than any number of moves, so that one cut fewer always wins.

    def cost(a: int, b: int, _: object) -> int:
        return 1 + toll * (2 - uncut[a] - uncut[b])

    try:
        path = nx.shortest_path(graph, graph.start, graph.goal, weight=cost)
    except nx.NetworkXNoPath:
        return None
    return frozenset(graph.grid.cells(cell for cell in path if not uncut[cell]))
