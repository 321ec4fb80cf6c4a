"""The move graph as GraphML, annotated so that Gephi lays it out as the board."""

from __future__ import annotations

import bz2
import gzip
import html
import io
import os
from collections.abc import Mapping
from itertools import pairwise
from typing import IO, Any

import networkx as nx

from solver.board import Board, Cell
from solver.files import FileName, write_file
from solver.formats import palette
from solver.formats.subject import Values, checked_values, shares, shown_board, shown_solution
from solver.graph import search_graph
from solver.regions import goal_region
from solver.solution import Solution
from solver.wording import InputError, shorten

Column = Mapping[Cell, Any]

# Gephi stretches unequal sizes, so all nodes have one.
_SPACING, _NODE_SIZE = 50.0, 10.0
_ROLE_COLOURS = {
    "start": palette.START_COLOUR,
    "goal": palette.GOAL_COLOUR,
    "path": "#e69f00",  # The picture's yellow would vanish on Gephi's white page.
    "open": "#c8c8c8",
}
# As `color` on an edge too would give two keys one id.
_PATH_EDGE = dict(zip("rgb", bytes.fromhex(_ROLE_COLOURS["path"][1:]), strict=True))
_OURS = "id row col label x y size color role reachable distance step share value on_path r g b"
_GEPHIS = "z xpos ypos zpos nodelabel"


def write_graphml(
    board_or_solution: Board | Solution,
    file: FileName | IO[bytes],
    /,
    *,
    values: Values | None = None,
    attributes: Mapping[str, Values] | None = None,
) -> None:
    """Write the annotated move graph. `values` becomes `value`; `attributes` keep their names."""
    if isinstance(file, io.TextIOBase):
        raise TypeError("found a text stream, expected a file name or a binary stream")
    document = to_graphml(board_or_solution, values, attributes)
    if isinstance(file, str | bytes | os.PathLike):
        write_file(file, compressed_for(file, document))
    else:
        file.write(document)


def compressed_for(file: FileName, data: bytes) -> bytes:
    """The data as a file of this name promises to hold it."""
    match os.path.splitext(os.fsdecode(file))[1].lower():
        case ".gz" | ".gzip":
            return gzip.compress(data, compresslevel=6, mtime=0)
        case ".bz2":
            return bz2.compress(data)
    return data


def to_graphml(
    subject: Board | Solution,
    values: Values | None = None,
    attributes: Mapping[str, Values] | None = None,
) -> bytes:
    board = shown_board(subject)
    named = _checked_attributes(board, {} if attributes is None else attributes)
    # A key's id may not hold spaces and the like, so a caller's names are put in afterwards.
    keys = {f"attribute{index}": name for index, name in enumerate(named)}
    columns = {"value": checked_values(board, values)} | {k: named[n] for k, n in keys.items()}
    stream = io.BytesIO()
    # Named ids, as older versions of Gephi take the id "d3" for the label.
    nx.write_graphml(_annotated_graph(shown_solution(subject), columns), stream, named_key_ids=True)
    # XML Schema, and so rustworkx, allows only lower-case booleans.
    document = stream.getvalue().replace(b">True<", b">true<").replace(b">False<", b">false<")
    for key, name in keys.items():
        old, new = (f'attr.name="{html.escape(text)}"'.encode() for text in (key, name))
        start = document.index(old, document.index(f'id="{key}"'.encode()))
        document = document[:start] + new + document[start + len(old) :]
    return document


def _checked_attributes(board: Board, attributes: Mapping[str, Values]) -> dict[str, Column]:
    if not hasattr(attributes, "items"):
        found = type(attributes).__name__
        raise InputError(f"attributes: found {found}, expected names mapped to values")
    taken = set(f"{_OURS} {_GEPHIS}".split())
    checked: dict[str, Column] = {}
    for name, values in attributes.items():
        shown = shorten(repr(name))
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"attributes: found the name {shown}, expected printable text")
        if (folded := name.strip().lower()) in taken:  # Gephi ignores case.
            raise InputError(f"attributes: the name {shown} is taken, by the export or by Gephi")
        taken.add(folded)
        if column := checked_values(board, values, f"attributes[{shown}]"):
            checked[name] = column
    return checked


def _annotated_graph(solution: Solution, columns: Mapping[str, Column]) -> nx.Graph[str]:
    board, path = solution.board, solution.path or []
    steps = {cell: step for step, cell in enumerate(path)}
    roles = dict.fromkeys(steps, "path") | {board.start: "start", board.goal: "goal"}
    tints, share = _tints(solution), shares(solution)
    columns = {"distance": solution.distances, "step": steps, **columns}
    moves = search_graph(board)
    cells = moves.grid.cell_of(moves)
    ids = {cell: f"r{cell[0]}c{cell[1]}" for cell in cells.values()}

    graph: nx.Graph[str] = nx.Graph()
    # Gephi paints an edge like its source, which is the end that is written first. With the
    # path's cells last, only the path's own edges take its colour.
    for cell in sorted(sorted(ids), key=roles.__contains__):
        row, col = cell
        role = roles.get(cell, "open")
        graph.add_node(
            ids[cell],
            row=row,
            col=col,
            label=str(cell),
            x=col * _SPACING,
            y=-row * _SPACING,  # Gephi's y axis points up.
            size=_NODE_SIZE,
            color=tints.get(cell, _ROLE_COLOURS[role]),
            role=role,
            reachable=cell in solution.distances,
            share=share.get(cell, 0.0),
            **{name: column[cell] for name, column in columns.items() if cell in column},
        )
    edges = ((ids[cells[a]], ids[cells[b]]) for a in cells for b in moves.adj[a])
    graph.add_edges_from(edges, on_path=False)
    graph.add_edges_from(pairwise(map(ids.__getitem__, path)), on_path=True, **_PATH_EDGE)
    return graph


def _tints(solution: Solution) -> dict[Cell, str]:
    """On an impossible board, the colour of each cell that an endpoint reaches."""
    board = solution.board
    if solution.path_count:
        return {}
    near_start, near_goal = solution.distances.keys(), goal_region(board)
    tints = dict.fromkeys(near_start - {board.start}, palette.START_TINT)
    return tints | dict.fromkeys(near_goal - {board.goal}, palette.GOAL_TINT)
