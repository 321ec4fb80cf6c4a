"""A graph of cells as GraphML, annotated so that Gephi lays it out as the board."""

from __future__ import annotations

import bz2
import gzip
import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import IO, Any, Literal

import networkx as nx
from networkx.classes.reportviews import EdgeView
from networkx.readwrite import graphml

from solver.board import Board, Cell, is_cut
from solver.files import FileName, write_file
from solver.formats import palette
from solver.formats.advice import FOR_EXPORT
from solver.formats.attributes import Attribute, as_attributes, spelt
from solver.formats.results import Pair, Result, as_graph
from solver.formats.subject import shares, shown_board, shown_solution
from solver.graph import cells_and_moves, is_move
from solver.regions import goal_region
from solver.solution import Solution
from solver.wording import InputError, argument, shorten

_SPACING = 50.0
_NODE_SIZE = 10.0  # Gephi stretches unequal sizes, so all nodes have one.
_OF_THE_MOVE_GRAPH = "reachable", "distance", "share", "step", "value"
_ROLE_COLOURS = {
    "start": palette.START_COLOUR,
    "goal": palette.GOAL_COLOUR,
    "path": "#e69f00",  # The picture's yellow would vanish on Gephi's white page.
    "open": "#c8c8c8",
    "cut": "#363c46",
}
# Edges have r, g and b, since networkx would give the nodes' and the edges' `color` one id.
_PATH_EDGE = dict(zip("rgb", bytes.fromhex(_ROLE_COLOURS["path"][1:]), strict=True))


def write_graphml(
    board_or_solution: Board | Solution,
    file: FileName | IO[bytes],
    /,
    *,
    values: Result | None = None,
    attributes: Mapping[str, Result] | None = None,
    graph: nx.Graph[Cell] | None = None,
) -> None:
    """Write the move graph, or a `graph` of your own, for Gephi and others.

    values      cells mapped to numbers, written as the attribute `value`
    attributes  names, each mapped to the values of cells or of pairs of cells
    graph       a networkx graph of cells, with its own attributes

    Nodes have row, col, label, x, y, size, color, role and step, and edges have on_path, r, g and
    b. In the move graph, nodes also have reachable, distance and share (of the shortest paths).
    """
    if isinstance(file, io.TextIOBase):
        raise TypeError("found a text stream, expected a file name or a binary stream")
    document = to_graphml(board_or_solution, values, attributes, graph)
    if isinstance(file, str | bytes | os.PathLike):
        name = os.fsdecode(file)
        write_file(name, compressed_for(name, document))
    else:
        file.write(document)


def compressed_for(file: str, data: bytes) -> bytes:
    """The data as a file of this name promises to hold it."""
    match os.path.splitext(file)[1].lower():
        case ".gz" | ".gzip":
            return gzip.compress(data, compresslevel=6, mtime=0)
        case ".bz2":
            return bz2.compress(data)
    return data


def to_graphml(
    subject: Board | Solution,
    values: Result | None = None,
    attributes: Mapping[str, Result] | None = None,
    graph: nx.Graph[Cell] | None = None,
) -> bytes:
    board = shown_board(subject)
    if graph is not None:
        with argument("graph"):
            if as_graph(board, graph, FOR_EXPORT).is_multigraph():
                raise InputError("found a multigraph, expected a Graph or a DiGraph")
    if graph is None:
        extras = as_attributes(board, values, attributes, graph, _OF_THE_MOVE_GRAPH)
        solution = shown_solution(subject)
        written = _placed(_undirected(extras), board, *cells_and_moves(board), solution.path or ())
        _add_search(written, solution)
    else:
        path = shown_solution(subject).path if isinstance(subject, Solution) else None
        optional = []
        if path:
            optional.append("step")
        if values is not None:
            optional.append("value")
        extras = as_attributes(board, values, attributes, graph, optional)
        empty: nx.Graph[str] = nx.DiGraph() if graph.is_directed() else _undirected(extras)
        written = _placed(empty, board, graph, graph.edges, path or ())
    for key, attribute in extras.items():
        if attribute.scope == "node":
            _set_on_nodes(written, key, attribute.values)
        else:
            with argument(f"attributes: {shorten(repr(attribute.name))}"):
                _set_on_edges(written, board, key, attribute.values)
    return _document(written, extras)


def _undirected(extras: Mapping[str, Attribute]) -> nx.Graph[str]:
    """A caller's value on an edge may depend on which end is first, so then we turn no edge."""
    has_edge_values = any(attribute.scope == "edge" for attribute in extras.values())
    return nx.Graph() if has_edge_values else _TurnedGraph()


class _TurnedGraph(nx.Graph):  # type: ignore[type-arg]  # generic only in the stubs
    """Gephi paints an edge like its source, and only the path's own edges may take its colour.

    An undirected graph cannot hold which end is first, so we turn each as the writer asks for it.
    """

    def edges(self, data: Literal[True]) -> Iterator[tuple[str, str, Any]]:  # type: ignore[override]
        path = {node for node in self if self.nodes[node]["role"] in ("start", "goal", "path")}
        for a, b, values in EdgeView(self).data(data):
            if a in path and b not in path:
                yield b, a, values
            else:
                yield a, b, values


def _id(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def _placed(
    graph: nx.Graph[str],
    board: Board,
    cells: Iterable[Cell],
    edges: Iterable[Pair],
    path: Sequence[Cell],
) -> nx.Graph[str]:
    """The empty graph filled with these cells, each in its place, and with the path on them."""
    ids = {cell: _id(cell) for cell in cells}
    roles = dict.fromkeys(path, "path") | {board.start: "start", board.goal: "goal"}
    for cell in ids:
        row, col = map(int, cell)
        role = roles.get(cell, "cut" if is_cut(board, cell) else "open")
        graph.add_node(
            ids[cell],
            row=row,
            col=col,
            label=str((row, col)),
            x=col * _SPACING,
            y=-row * _SPACING,  # Gephi's y axis points up.
            size=_NODE_SIZE,
            color=_ROLE_COLOURS[role],
            role=role,
        )
    graph.add_edges_from(((ids[a], ids[b]) for a, b in edges), on_path=spelt(False))
    _set_on_nodes(graph, "step", {cell: step for step, cell in enumerate(path)})
    for key, value in ({"on_path": spelt(True)} | _PATH_EDGE).items():
        _set_on_edges(graph, board, key, dict.fromkeys(pairwise(path), value))
    return graph


def _add_search(graph: nx.Graph[str], solution: Solution) -> None:
    """What is true of the move graph alone."""
    board = solution.board
    nx.set_node_attributes(graph, spelt(False), "reachable")
    nx.set_node_attributes(graph, 0.0, "share")
    _set_on_nodes(graph, "reachable", dict.fromkeys(solution.distances, spelt(True)))
    _set_on_nodes(graph, "share", shares(solution))
    _set_on_nodes(graph, "distance", solution.distances)
    if not solution.path_count:
        tints = dict.fromkeys(solution.distances.keys() - {board.start}, palette.START_TINT)
        tints |= dict.fromkeys(goal_region(board) - {board.goal}, palette.GOAL_TINT)
        _set_on_nodes(graph, "color", tints)


def _set_on_nodes(graph: nx.Graph[str], key: str, values: Mapping[Cell, Any]) -> None:
    """Like networkx, this passes over the cells that the graph lacks."""
    nx.set_node_attributes(graph, {_id(cell): value for cell, value in values.items()}, key)


def _set_on_edges(graph: nx.Graph[str], board: Board, key: str, values: Mapping[Pair, Any]) -> None:
    """The value for (a, b) also goes to the edge from b to a, unless (b, a) has its own."""
    for (a, b), value in values.items():
        if graph.has_edge(_id(a), _id(b)):
            if not graph.is_directed() and values.get((b, a), value) != value:
                raise InputError(
                    f"found two values for the edge from {a} to {b}, one each way; "
                    "combine them, or give a directed graph=, such as graph.to_directed()"
                )
            graph[_id(a)][_id(b)][key] = value
        elif graph.has_edge(_id(b), _id(a)):
            graph[_id(b)][_id(a)].setdefault(key, value)
        elif not is_move(a, b) or is_cut(board, a) or is_cut(board, b):
            raise InputError(f"{a} to {b} is neither a move nor an edge of the graph")


def _document(graph: nx.Graph[str], extras: Mapping[str, Attribute]) -> bytes:
    """`nx.write_graphml` can neither name a key apart from its id nor spell a boolean rightly.

    So this drives its writers, which let us declare the keys and say what type each has.
    """
    stream = io.BytesIO()
    writer: Any
    # Named ids, as older versions of Gephi take the id "d3" for the label.
    try:
        writer = graphml.GraphMLWriterLxml(stream, named_key_ids=True)
        finish = writer.dump  # In networkx 3.2, this one takes no stream.
    except ImportError:
        writer = graphml.GraphMLWriter(named_key_ids=True)
        finish = partial(writer.dump, stream)
    kinds: dict[str, type] = {"reachable": bool, "on_path": bool}
    for key, attribute in extras.items():
        kinds[key] = attribute.kind
        writer.get_key(key, writer.get_xml_type(attribute.kind), attribute.scope, None)
        writer.xml[0].set("attr.name", attribute.name)
    writer.attr_type = lambda key, _, value: kinds.get(key) or type(value)
    writer.add_graph_element(graph)
    finish()
    return stream.getvalue()
