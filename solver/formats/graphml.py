"""The move graph as GraphML, annotated so that Gephi lays it out as the board."""

from __future__ import annotations

import io
from collections.abc import Mapping

import networkx as nx

from solver.board import Board, Cell
from solver.files import FileName, write_file
from solver.formats import cells
from solver.graph import move_graph
from solver.regions import regions
from solver.solution import Solution, solve

# Gephi stretches unequal sizes, so all nodes have one.
_SPACING, _NODE_SIZE = 50.0, 10.0
_ROLE_COLOURS = {
    "start": cells.START_COLOUR,
    "goal": cells.GOAL_COLOUR,
    "path": "#e69f00",  # The picture's yellow would vanish on Gephi's white page.
    "open": "#c8c8c8",
}


def write_graphml(
    board_or_solution: Board | Solution,
    file: FileName,
    /,
    *,
    values: Mapping[Cell, float] | None = None,
) -> None:
    """Write the annotated move graph. `values` becomes the node attribute `value`."""
    write_file(file, to_graphml(board_or_solution, values))


def to_graphml(subject: Board | Solution, values: Mapping[Cell, float] | None = None) -> bytes:
    board = subject if isinstance(subject, Board) else subject.board
    cells.check_shown_size(board)
    values = cells.checked_values(board, values)
    solution = solve(board) if isinstance(subject, Board) else subject
    document = io.BytesIO()
    # Older versions of Gephi take the key id "d3" for the label.
    nx.write_graphml(_annotated_graph(solution, values), document, named_key_ids=True)
    return document.getvalue()


def _annotated_graph(solution: Solution, values: Mapping[Cell, float]) -> nx.Graph[str]:
    board, moves = solution.board, move_graph(solution.board)
    steps = {cell: step for step, cell in enumerate(solution.path or [])}
    roles = dict.fromkeys(steps, "path") | {board.start: "start", board.goal: "goal"}
    tints = _tints(solution)
    # Gephi paints an edge like its source, which is the end that is written first. With the
    # path's cells last, only the path's own edges take its colour.
    ids = {cell: f"r{cell[0]}c{cell[1]}" for cell in sorted(sorted(moves), key=roles.__contains__)}

    graph: nx.Graph[str] = nx.Graph()
    for cell, node in ids.items():
        row, col = cell
        role = roles.get(cell, "open")
        attributes = {
            "row": row,
            "col": col,
            "label": str(cell),
            "x": col * _SPACING,
            "y": -row * _SPACING,  # Gephi's y axis points up.
            "size": _NODE_SIZE,
            "color": tints.get(cell, _ROLE_COLOURS[role]),
            "role": role,
            "distance": solution.distances.get(cell),
            "step": steps.get(cell),
            "value": values.get(cell),
        }
        graph.add_node(node, **{name: x for name, x in attributes.items() if x is not None})
    # A shortest path has no short cuts, so any move between two of its cells is one of its own.
    for cell, other in moves.edges:
        graph.add_edge(ids[cell], ids[other], on_path=cell in steps and other in steps)
    return graph


def _tints(solution: Solution) -> dict[Cell, str]:
    """On an impossible board, the colour of each cell that an endpoint reaches."""
    if solution.path is not None:
        return {}
    near_start, near_goal = regions(solution.board)
    tints = dict.fromkeys(near_start, cells.START_TINT) | dict.fromkeys(near_goal, cells.GOAL_TINT)
    del tints[solution.board.start], tints[solution.board.goal]
    return tints
