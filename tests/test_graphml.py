import math
import sys
import xml.etree.ElementTree as ET

import igraph
import networkx as nx
import pytest
import reference
from boards import SAMPLE, SPLIT, boards, empty
from hypothesis import given, settings

from solver import solve, write_graphml
from solver.formats.graphml import to_graphml


def node(cell):
    return f"r{cell[0]}c{cell[1]}"


@pytest.fixture(params=["lxml", "no lxml"])
def file(request, tmp_path, monkeypatch):
    """A file name, once for each of networkx's two writers."""
    if request.param == "no lxml":
        monkeypatch.setitem(sys.modules, "lxml.etree", None)
    return tmp_path / "board.graphml"


@settings(max_examples=50)
@given(boards(9))
def test_the_export_is_the_annotated_move_graph(board):
    graph = nx.parse_graphml(to_graphml(board).decode())
    cells = reference.cells_with(board.rows, ".@")
    distances = reference.search(board.rows, board.start)[0]
    path = solve(board).path or []
    assert type(graph) is nx.Graph
    assert set(graph) == set(map(node, cells))
    for cell in cells:
        data = graph.nodes[node(cell)]
        ends = {board.start: "start", board.goal: "goal"}
        assert set(graph[node(cell)]) == set(map(node, reference.neighbours(board.rows, cell)))
        assert (data["row"], data["col"]) == cell == (-data["y"] / 50, data["x"] / 50)
        assert data["role"] == ends.get(cell, "path" if cell in path else "open")
        assert data.get("distance") == distances.get(cell)
        assert data.get("step") == (path.index(cell) if cell in path else None)
    on_path = {frozenset(ends) for *ends, data in graph.edges(data=True) if data["on_path"]}
    assert on_path == {frozenset(map(node, move)) for move in nx.utils.pairwise(path)}


def test_igraph_reads_it_with_values_of_mixed_types(file):
    write_graphml(SAMPLE, file, values={(0, 0): 1, (0, 1): 0.5})
    graph = igraph.Graph.Read_GraphML(str(file))
    start, goal = (graph.vs.find(role=role) for role in ("start", "goal"))
    assert (graph.is_directed(), graph.vcount(), sum(graph.es["on_path"])) == (False, 23, 5)
    assert graph.distances(start, goal) == [[goal["distance"]]] == [[5]]
    assert (start["id"], start["value"], graph.vs.find(id="r0c1")["value"]) == ("r0c0", 1, 0.5)
    assert math.isnan(goal["value"])


def test_it_is_arranged_for_gephi_and_cytoscape(file):
    write_graphml(SAMPLE, file)
    root, graph = ET.parse(file).getroot(), nx.read_graphml(file)
    keys = sorted(key.get("id") for key in root.findall("{*}key"))
    assert " ".join(keys) == "col color distance label on_path role row size step x y"
    assert root.findall("{*}graph/{*}data") == root.findall(".//{*}default") == []
    assert len({size for _, size in graph.nodes(data="size")}) == 1
    assert len({colour for _, colour in graph.nodes(data="color")}) == 4
    for edge in root.iterfind(".//{*}edge"):
        source, target = edge.get("source"), edge.get("target")
        assert graph[source][target]["on_path"] == (graph.nodes[source]["role"] != "open")


def test_a_solution_keeps_its_own_path(file):
    solution = solve(SAMPLE, editorial=True)
    write_graphml(solution, file)
    steps = nx.get_node_attributes(nx.read_graphml(file), "step")
    assert sorted(steps, key=steps.get) == list(map(node, solution.path))


def test_an_impossible_board_has_a_colour_for_each_region(file):
    write_graphml(SPLIT, file)
    colour = nx.get_node_attributes(nx.read_graphml(file), "color")
    assert colour["r1c2"] == colour["r2c0"] != colour["r1c0"] == colour["r0c2"] != colour["r1c1"]


def test_a_refusal_leaves_the_old_file(file):
    file.write_text("old")
    with pytest.raises(ValueError, match="nan"):
        write_graphml(SAMPLE, file, values={(0, 0): math.nan})
    with pytest.raises(ValueError, match="300"):
        write_graphml(empty(301), file)
    assert file.read_text() == "old"


def test_export(knight):
    assert knight("export", "board.in") == (0, to_graphml(SAMPLE).decode(), "")
