import io
import math
import sys
import xml.etree.ElementTree as ET
from collections import Counter

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import reference
from boards import DETOUR, EXAMPLES, SAMPLE, SPLIT, boards, empty
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import Solution, move_graph, read_board, solve, write_graphml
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
        assert data["reachable"] is (cell in distances)
        assert data.get("step") == (path.index(cell) if cell in path else None)
    on_path = {frozenset(ends) for *ends, data in graph.edges(data=True) if data["on_path"]}
    assert on_path == {frozenset(map(node, move)) for move in nx.utils.pairwise(path)}


def shuffled(graph, kind, random):
    """Some of the moves, each from either end, with the nodes and the edges in any order."""
    moves, own = list(graph.to_directed().edges), kind()
    own.add_nodes_from(random.sample(list(graph), len(graph)))
    own.add_edges_from(random.sample(moves, len(moves) * 2 // 3))
    return own


def ends_in(file):
    edges = ET.parse(file).iterfind(".//{*}edge")
    return [(edge.get("source"), edge.get("target")) for edge in edges]


@pytest.mark.parametrize("kind", [None, nx.Graph, nx.DiGraph])
def test_the_file_and_its_reading_are_in_the_graphs_order(file, kind):
    @settings(max_examples=40)
    @given(boards(9), st.randoms(use_true_random=True))
    def check(board, random):
        own = kind and shuffled(move_graph(board), kind, random)
        write_graphml(solve(board), file, graph=own)
        graph, root, read = own or move_graph(board), ET.parse(file), nx.read_graphml(file)
        nodes, edges = list(map(node, graph)), [(node(a), node(b)) for a, b in graph.edges]
        assert [each.get("id") for each in root.iterfind(".//{*}node")] == list(read) == nodes
        assert list(read.edges) == edges
        written = ends_in(file)
        ends = tuple if graph.is_directed() else set
        assert list(map(ends, written)) == list(map(ends, edges))
        coloured = set(map(node, solve(board).path or (board.start, board.goal)))
        assert graph.is_directed() or all(b in coloured for a, b in written if a in coloured)

    check()


@pytest.mark.parametrize("place", ["the move graph", "beside a graph", "in a graph", "in a view"])
def test_one_value_on_an_edge_keeps_every_edge_as_its_graph_gives_it(file, place):
    @settings(max_examples=30)
    @given(boards(9), st.randoms(use_true_random=True), st.sampled_from([0, -1.5, False, "in"]))
    def check(board, random, value):
        graph = move_graph(board)
        if place != "the move graph":
            graph = shuffled(graph, nx.Graph, random)
        if place == "in a view":
            graph = graph.subgraph(random.sample(list(graph), random.randint(0, len(graph))))
        assume(graph.edges)
        column = {random.choice(list(graph.edges)): value}
        if place == "the move graph":
            write_graphml(solve(board), file, attributes={"a": column})
        elif place == "beside a graph":
            write_graphml(solve(board), file, attributes={"a": column}, graph=graph)
        else:
            nx.set_edge_attributes(graph, column, "a")
            write_graphml(solve(board), file, graph=graph)
        assert ends_in(file) == [(node(a), node(b)) for a, b in graph.edges]

    check()


@pytest.mark.parametrize("graph", [None, move_graph(SAMPLE)])
def test_values_of_cells_and_gaps_on_edges_leave_the_edges_turned(file, graph):
    write_graphml(solve(SAMPLE), file)
    turned = ends_in(file)
    attributes = {"cells": {(0, 0): 1}, "gaps": {((0, 0), (2, 1)): None}}
    write_graphml(solve(SAMPLE), file, values={(0, 0): 1}, attributes=attributes, graph=graph)
    assert ends_in(file) == turned != [(node(a), node(b)) for a, b in move_graph(SAMPLE).edges]


@pytest.mark.parametrize("graph", [None, move_graph(SAMPLE)])
@pytest.mark.parametrize("order", [1, -1])
def test_values_of_cells_turn_no_edge_beside_a_value_on_an_edge(file, graph, order):
    attributes = dict([("cells", {(0, 0): 1}), ("edges", {((0, 0), (2, 1)): 1})][::order])
    write_graphml(solve(SAMPLE), file, attributes=attributes, graph=graph)
    assert ends_in(file) == [(node(a), node(b)) for a, b in move_graph(SAMPLE).edges]


def test_a_directed_graph_keeps_the_direction_of_the_callers_pairs(file):
    graph = move_graph(SAMPLE)
    pairs = list(nx.bfs_edges(graph, SAMPLE.goal))
    write_graphml(
        SAMPLE, file, attributes={"a": dict.fromkeys(pairs, 1)}, graph=graph.to_directed()
    )
    written = nx.get_edge_attributes(nx.read_graphml(file), "a")
    assert set(written) == {(node(a), node(b)) for a, b in pairs}


def test_a_net_flow_is_conserved_in_rustworkx(file):
    import rustworkx

    board = read_board(EXAMPLES / "chessboard.in")
    graph = move_graph(board)
    nx.set_edge_attributes(graph, 1, "capacity")
    total, flow = nx.maximum_flow(graph, board.start, board.goal)
    net = {(a, b): flow[a][b] - flow[b][a] for a, b in graph.edges}
    write_graphml(board, file, attributes={"net": net})
    [read] = rustworkx.read_graphml(str(file))
    gains = Counter()
    for source, target, data in read.weighted_edge_list():
        gains[read[source]["id"]] -= data["net"]
        gains[read[target]["id"]] += data["net"]
    assert gains == Counter({node(board.start): -total, node(board.goal): total}) != Counter()


def test_igraphs_list_for_edges_is_in_the_order_that_networkx_reads(file):
    write_graphml(empty(8), file)
    read = nx.read_graphml(file)
    loads = dict(zip(read.edges, igraph.read(file).edge_betweenness(), strict=True))
    assert loads == pytest.approx(nx.edge_betweenness_centrality(read, normalized=False))


def test_igraphs_lists_are_in_the_order_of_the_move_graph(file):
    write_graphml(SAMPLE, file)
    degrees = dict(zip(move_graph(SAMPLE), igraph.read(file).degree(), strict=True))
    assert degrees == {cell: len(reference.neighbours(SAMPLE.rows, cell)) for cell in degrees}


def test_igraph_reads_it_with_values_of_mixed_types(file):
    write_graphml(SAMPLE, file, values={(0, 0): 1, (0, 1): 0.5})
    graph = igraph.Graph.Read_GraphML(str(file))
    start, goal = (graph.vs.find(role=role) for role in ("start", "goal"))
    assert not graph.is_directed()
    assert graph.vcount() == 23
    assert sum(graph.es["on_path"]) == 5
    assert graph.distances(start, goal) == [[goal["distance"]]] == [[5]]
    assert (start["id"], start["value"], graph.vs.find(id="r0c1")["value"]) == ("r0c0", 1, 0.5)
    assert math.isnan(goal["value"])


def test_it_is_arranged_for_gephi_and_cytoscape(file):
    write_graphml(SAMPLE, file)
    root, graph = ET.parse(file).getroot(), nx.read_graphml(file)
    keys = sorted(key.get("id") for key in root.findall("{*}key"))
    assert (
        " ".join(keys)
        == "b col color distance g label on_path r reachable role row share size step x y"
    )
    assert root.findall("{*}graph/{*}data") == root.findall(".//{*}default") == []
    assert len({size for _, size in graph.nodes(data="size")}) == 1
    assert {(data["role"], data["color"]) for _, data in graph.nodes(data=True)} == {
        ("start", "#0072b2"),
        ("goal", "#d55e00"),
        ("path", "#e69f00"),
        ("open", "#c8c8c8"),
    }
    for *_, data in graph.edges(data=True):
        assert data == (
            {"on_path": True, "r": 230, "g": 159, "b": 0} if data["on_path"] else {"on_path": False}
        )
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
    with pytest.raises(ValueError, match="attributes="):
        write_graphml(SAMPLE, file, values={(0, 0): "a category"})
    with pytest.raises(ValueError, match="300"):
        write_graphml(empty(301), file)
    assert file.read_text() == "old"


def test_export(knight):
    assert knight("export", "board.in") == (0, to_graphml(SAMPLE).decode(), "")


def test_rustworkx_reads_it(file):
    import rustworkx  # Here, as it does not load under Wine.

    write_graphml(SAMPLE, file, attributes={"my metric": {(0, 0): 2}})
    [graph] = rustworkx.read_graphml(str(file))
    assert (graph.num_nodes(), sum(edge["on_path"] for edge in graph.edges())) == (23, 5)
    assert [node["my metric"] for node in graph.nodes() if node.get("my metric")] == [2]


def test_share_is_that_of_the_shortest_paths(file):
    write_graphml(SAMPLE, file)
    paths = reference.shortest_paths(SAMPLE.rows)
    assert dict(nx.read_graphml(file).nodes(data="share")) == {
        node(cell): sum(cell in path for path in paths) / 11
        for cell in reference.cells_with(SAMPLE.rows, ".@")
    }


def test_a_long_path_has_only_its_own_moves(file):
    write_graphml(Solution(SAMPLE, DETOUR), file)
    assert sum(on for *_, on in nx.read_graphml(file).edges(data="on_path")) == 7


def test_a_callers_changes_do_not_reach_the_file():
    solution = solve(SAMPLE)
    for result in (solution.path, solution.distances, solution.traffic):
        result.clear()
    assert to_graphml(solution) == to_graphml(SAMPLE)


def test_attributes_keep_their_names_and_take_what_users_have(file):
    degree = move_graph(SAMPLE).degree
    names = ["attribute1", "<a> & \"b\" 'c' >True<", "степінь"]
    given = dict(zip(names, [degree, pd.Series(dict(degree)), dict(degree)], strict=True))
    write_graphml(SAMPLE, file, attributes=given | {"empty": {}})
    data = nx.read_graphml(file).nodes["r2c2"]
    assert [data[name] for name in names] == [8, 8, 8]


@pytest.mark.parametrize("name", ["value", "Color", " x", "z", "r", "id", "Mine", "", "a\0", 3])
def test_a_name_that_would_mislead_is_refused(name):
    with pytest.raises(ValueError, match="attributes: "):
        write_graphml(SAMPLE, io.BytesIO(), attributes={"mine": {}, name: {(0, 0): 1}})


def test_a_binary_stream_is_a_file():
    write_graphml(SAMPLE, stream := io.BytesIO())
    assert stream.getvalue() == to_graphml(SAMPLE)
    with pytest.raises(TypeError, match="binary"):
        write_graphml(SAMPLE, io.StringIO())


@pytest.mark.parametrize("suffix", [".gz", ".bz2"])
def test_a_name_asks_for_compression(knight, folder, suffix):
    write_graphml(SAMPLE, f"a.graphml{suffix}")
    knight("export", "board.in", "-o", f"b.graphml{suffix}")
    assert [len(nx.read_graphml(file)) for file in folder.glob("*.graphml*")] == [23, 23]


def in_networkx(file):
    graph = nx.read_graphml(file)
    return graph.is_directed(), graph.nodes["r0c0"], graph["r0c0"]["r2c1"]


def in_igraph(file):
    graph = igraph.Graph.Read_GraphML(str(file))
    a, b = (graph.vs.find(id=name) for name in ("r0c0", "r2c1"))
    return graph.is_directed(), a.attributes(), graph.es[graph.get_eid(a, b)].attributes()


def in_rustworkx(file):
    import rustworkx

    [graph] = rustworkx.read_graphml(str(file))
    a, b = (
        graph.filter_nodes(lambda n, name=name: n["id"] == name)[0] for name in ("r0c0", "r2c1")
    )
    return isinstance(graph, rustworkx.PyDiGraph), graph[a], graph.get_edge_data(a, b)


@pytest.mark.parametrize("read", [in_networkx, in_igraph, in_rustworkx])
def test_every_reader_gets_the_values_that_were_given(file, read):
    given = {"int": 3, "bool": np.True_, "text": "True", "a <b>": ">True<"}
    given |= {"infinite": -math.inf, "past 64 bits": 2**63, "long": 2**53 + 1}
    if read is not in_networkx:  # Its reader passes the names to `add_node` as keywords.
        given["node_for_adding"] = 1
    tree = nx.bfs_tree(move_graph(SAMPLE), SAMPLE.start)
    tree.nodes[0, 0]["weight"], tree.edges[(0, 0), (2, 1)]["weight"] = "heavy", 2
    attributes = {name: {(0, 0): v, ((2, 1), (0, 0)): v, (4, 4): None} for name, v in given.items()}
    write_graphml(SAMPLE, file, attributes=attributes, graph=tree)
    directed, start, edge = read(file)
    if read is in_igraph:
        given["long"] = 2**53  # It holds every number as a double.
    assert directed
    assert start["weight"] == "heavy"
    assert edge["weight"] == 2
    for data in (start, edge):
        assert {name: data[name] for name in given} == given
        assert data["bool"] is True
        assert read is in_igraph or (type(data["int"]), type(data["past 64 bits"])) == (int, float)


def test_a_column_has_one_type_and_values_is_a_double(file):
    columns = {"mixed": {(0, 0): 1, (0, 1): 0.5}, "parts": [{(0, 1)}, {(0, 0)}]}
    write_graphml(SAMPLE, file, values={(0, 0): 3, (0, 1): math.nan}, attributes=columns)
    nodes = nx.read_graphml(file).nodes
    assert [repr(nodes["r0c0"][name]) for name in ("mixed", "value", "parts")] == [
        "1.0",
        "3.0",
        "'1'",
    ]
    assert "value" not in nodes["r0c1"]


def test_edge_centrality_is_an_attribute_of_edges(file):
    centrality = nx.edge_betweenness_centrality(move_graph(SAMPLE))
    write_graphml(SAMPLE, file, attributes={"c": centrality})
    graph = nx.read_graphml(file)
    assert {(a, b): graph[node(a)][node(b)]["c"] for a, b in centrality} == centrality


def test_a_graph_of_ones_own_has_nothing_that_describes_another(file):
    solution = solve(SAMPLE)
    dag = solution.shortest_paths_graph()
    write_graphml(solution, file, graph=dag, values=solution.distances)
    graph = nx.read_graphml(file)
    assert set(graph.edges) == {(node(a), node(b)) for a, b in dag.edges}
    assert sum(on for *_, on in graph.edges(data="on_path")) == 5
    assert " ".join(sorted(graph.nodes["r0c3"])) == "col color label role row size step value x y"
    write_graphml(SAMPLE, file, graph=nx.from_edgelist([((0, 0), (1, 2)), ((0, 0), (2, 1))]))
    roles = dict(nx.read_graphml(file).nodes(data="role"))
    assert roles == {"r0c0": "start", "r1c2": "cut", "r2c1": "open"}


def with_data(**data):
    return {"graph": nx.from_edgelist([((0, 0), (2, 1), data)])}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (with_data(color="red"), "^graph: the name 'color' is taken"),
        (with_data(pos=(1, 2)), r"^graph: 'pos': found \(1, 2\)"),
        (with_data(a=1, A=2), "^graph: 'A': edges have this name"),
        (with_data(note="\x1b"), "'note': found U.001B"),
        ({"graph": nx.MultiGraph()}, "multigraph"),
        ({"attributes": {"a": {(0, 0): 1, (0, 1): "x"}}}, "'a': found both"),
        ({"attributes": {"a": {((0, 0), (0, 1)): 1}}}, "'a': .* neither a move"),
        (
            {"attributes": {"a": {((0, 0), (2, 1)): 1, ((2, 1), (0, 0)): 2}}},
            "two.* directed graph=",
        ),
        ({"attributes": {"x": {}, "a": {}, "Y": {}}}, "names 'x' and 'Y' are taken"),
    ],
)
def test_what_cannot_be_written_truly_is_refused_by_name(options, message):
    with pytest.raises(ValueError, match=message):
        to_graphml(SAMPLE, **options)


@pytest.mark.parametrize("name", ["distance", "reachable", "share", "step", "value"])
def test_a_name_that_this_export_does_not_write_is_free(name):
    graph = nx.Graph([((0, 0), (2, 1))])
    graph.nodes[0, 0][name] = 7
    assert nx.parse_graphml(to_graphml(SAMPLE, graph=graph).decode()).nodes["r0c0"][name] == 7
    with pytest.raises(ValueError, match="is taken"):
        to_graphml(SAMPLE, attributes={name: {(0, 0): 7}})
    if name in ("step", "value"):
        with pytest.raises(ValueError, match="is taken"):
            to_graphml(solve(SAMPLE), values={(0, 0): 1}, graph=graph)


@pytest.mark.parametrize("order", [1, -1])
def test_an_edges_own_value_wins_over_that_of_the_reversed_pair(order):
    values = dict([(((0, 0), (2, 1)), 1), (((2, 1), (0, 0)), 2)][::order])
    document = to_graphml(SAMPLE, attributes={"a": values}, graph=nx.DiGraph([((0, 0), (2, 1))]))
    assert nx.parse_graphml(document.decode())["r0c0"]["r2c1"]["a"] == 1


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_an_export_that_was_read_back_is_refused_once_with_a_remedy_that_works(kind):
    solution = solve(SAMPLE.cut((2, 3), (3, 2)))  # So (4, 4) has no edge.
    document = to_graphml(solution, graph=kind(move_graph(solution.board)))
    read = nx.parse_graphml(document.decode())
    graph = nx.relabel_nodes(read, {n: (d["row"], d["col"]) for n, d in read.nodes.items()})
    with pytest.raises(ValueError, match="a copy without data: ") as refusal:
        to_graphml(solution, graph=graph)
    message, _, code = str(refusal.value).partition("without data: ")
    taken = "row col label x y size color role step on_path r g b"
    assert sorted(message.split("'")[1::2]) == sorted(taken.split())
    exec(code, names := {"nx": nx, "graph": graph})
    again = nx.parse_graphml(to_graphml(solution, graph=names["copy"]).decode())
    assert nx.utils.graphs_equal(again, read)


def test_a_name_may_be_bytes(folder):
    write_graphml(SAMPLE, b"a.graphml.gz")
    assert len(nx.read_graphml("a.graphml.gz")) == 23
